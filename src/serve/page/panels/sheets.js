// Making an object of a picture that is dropped on the page: one sprite with its states, ground tiles, or props.

import { call, refusal } from '../core/api.js';
import { button, checkBox, choice, field, stepper, textBox } from '../core/controls.js';
import { h } from '../core/dom.js';
import { showError, showStatus } from '../core/notice.js';
import { state, update } from '../core/store.js';
import { enqueue, refresh } from '../core/sync.js';
import { prose } from '../core/text.js';
import { anchorOf, areaOf, cutter } from './cutter.js';
import { dialog, fillDialog, openDialog } from './dialog.js';

/** @import { Examined, Upload } from '../core/types.js' */
/** @typedef {{ name: string, frames: number[], isUsual: boolean }} Row Usually ground is walkable, and a prop solid. */

/**
 * @typedef {object} Sheet
 * @property {Upload} upload
 * @property {Examined} found
 * @property {CanvasRenderingContext2D} art
 * @property {string} name
 * @property {keyof typeof ADVICE} kind
 * @property {{ width: number, height: number, margin: number, spacing: number, ms: number, high: number }} cut
 * @property {number[] | null} crop
 * @property {number[] | null} anchor Of ground tiles, once the user has set it.
 * @property {Row[]} states
 * @property {number} current The state that clicks add cells to.
 */

const TITLE = 'New object';
/** In base64, this is just under the limit for a request. */
const LARGEST_FILE = 3_000_000;
const USUAL_MS = 200;

const ADVICE = {
  'one sprite':
    'click cells in order to make them a state. With no states, all play in a loop. A route turns a walker by ' +
    'states such as `walk-right`, and mirrors those that are missing.',
  'ground tiles':
    'move the anchor until the outline lies round the top of a tile. Click the cells that you want, or none for all.',
  props: 'each cell becomes a sprite that stands on its lowest row. Click the cells that you want, or none for all.',
};

/**
 * Whether each state is a thing of its own in the library.
 * @param {Sheet} sheet
 */
const isSet = ({ kind, found }) => kind !== 'one sprite' && found.frames === 1;
/** @param {Sheet} sheet */
const isOneCell = (sheet) => `${areaOf(sheet).slice(2)}` === `${[sheet.cut.width, sheet.cut.height]}`;
/** @type {(name: string, frames?: number[]) => Row} */
const newRow = (name, frames = []) => ({ name, frames, isUsual: true });

/** @param {Sheet} sheet */
function paramsOf(sheet) {
  const { name, kind, found, crop } = sheet;
  const { width, height, margin, spacing, ms, high } = sheet.cut;
  const used = sheet.states.filter(({ frames }) => frames.length);
  const isCut = found.frames === 1 && (!isOneCell(sheet) || used.length > 0);
  const unusual = used.filter(({ isUsual }) => !isUsual).map(({ name }) => name);
  return {
    name,
    crop,
    states: used.map(({ name, frames }) => `${name}=${frames}`),
    ...(isCut && { cell: [width, height], margin: margin || null, spacing: spacing || null }),
    ...(isCut && !isSet(sheet) && { ms }),
    ...(kind === 'ground tiles'
      ? { block: [1, 1, high], anchor: anchorOf(sheet), not_walkable: unusual }
      : { anchor: found.has_pivot && !isCut && !crop ? null : 'feet', not_solid: unusual }),
  };
}

/** @param {Sheet} sheet */
async function make(sheet) {
  const { summary } = await enqueue(() => call('import', { ...sheet.upload, params: paramsOf(sheet) }));
  dialog.close();
  showStatus(summary);
  update({ panel: 'library' });
  refresh();
}

/**
 * A file's tags are its first states. A sheet of many things that is not cut yet gets cells as wide as a tile.
 * @param {Sheet} sheet
 * @param {Sheet['kind']} kind
 */
function setKind(sheet, kind) {
  const [{ tags, tile }, frame] = [sheet.found, areaOf(sheet).slice(2)];
  const tagged = tags.map(([tag, frames]) => newRow(tag.replaceAll(/[^\p{L}\p{N}_-]+/gu, '-'), [...frames]));
  Object.assign(sheet, { kind, current: 0 });
  sheet.states = isSet(sheet) ? [] : tagged.length ? tagged : [newRow('idle')];
  if (!isSet(sheet) || !isOneCell(sheet) || frame[0] % tile[0]) return;
  const height = frame[0] === tile[0] ? undefined : tile.find((side) => frame[1] % side === 0);
  Object.assign(sheet.cut, { width: tile[0], height: height ?? frame[1] });
}

/**
 * A picture that is not cut up stays one cell.
 * @param {Sheet} sheet
 * @param {number[] | null} crop
 */
function setCrop(sheet, crop) {
  const wasOneCell = isOneCell(sheet);
  sheet.crop = crop;
  const [, , width, height] = areaOf(sheet);
  if (wasOneCell || width < sheet.cut.width || height < sheet.cut.height) Object.assign(sheet.cut, { width, height });
}

/**
 * Suggests the next of the states that a route looks for.
 * @param {Sheet} sheet
 */
function addState(sheet) {
  const ways = sheet.found.has_diamonds
    ? ['down-right', 'up-right', 'down-left', 'up-left']
    : ['right', 'down', 'up', 'left'];
  const walks = isSet(sheet) ? [] : ways.map((way) => `walk-${way}`);
  const name = walks.find((name) => sheet.states.every((row) => row.name !== name));
  sheet.current = sheet.states.push(newRow(name ?? `state-${sheet.states.length + 1}`)) - 1;
}

/**
 * @param {Sheet} sheet
 * @param {number} cell
 */
function chooseCell(sheet, cell) {
  const { states, current } = sheet;
  if (!isSet(sheet)) return states[current].frames.push(cell);
  const others = states.filter(({ frames }) => !frames.includes(cell));
  sheet.states = others.length < states.length ? others : [...states, newRow(`${cell}`, [cell])];
}

/** @param {string} text */
const numbersIn = (text) => text.match(/\d+/g)?.map(Number) ?? [];

/** @typedef {(change: () => unknown) => void} Apply Makes a change, and draws the dialog again. */

/**
 * @param {Sheet} sheet
 * @param {Apply} apply
 */
function numbers(sheet, apply) {
  const { cut, found, kind } = sheet;
  /** @type {(label: string, key: keyof Sheet['cut'], min: number) => HTMLElement} */
  const number = (label, key, min) =>
    stepper(label, cut[key], (change) => apply(() => (cut[key] = change(cut[key]))), { min });
  const axis = (/** @type {string} */ label, /** @type {number} */ index) => {
    const anchor = anchorOf(sheet);
    return stepper(label, anchor[index], (by) => apply(() => (sheet.anchor = anchor.with(index, by(anchor[index])))));
  };
  const rows = [
    found.frames === 1 && [number('Cell width', 'width', 1), number('Cell height', 'height', 1)],
    found.frames === 1 && [
      number('Margin', 'margin', 0),
      number('Spacing', 'spacing', 0),
      !isSet(sheet) && number('Frame, ms', 'ms', 1),
    ],
    kind === 'ground tiles' && [...['Anchor x', 'Anchor y'].map(axis), number('Levels high', 'high', 0)],
  ];
  return rows.map((row, index) => row && h('div.steppers', { key: index }, row));
}

/**
 * @param {Sheet} sheet
 * @param {Apply} apply
 */
function stateRows(sheet, apply) {
  const usual = sheet.kind === 'ground tiles' ? 'Walkable' : 'Solid';
  const row = (/** @type {Row} */ own, /** @type {number} */ index) => {
    const setCells = (/** @type {string} */ text) => apply(() => (own.frames = numbersIn(text)));
    return h(
      'div.cluster',
      { 'data-current': !isSet(sheet) && index === sheet.current, onclick: () => pickRow(index) },
      textBox(`Name of state ${index + 1}`, own.name, (name) => apply(() => (own.name = name))),
      textBox(`Cells of state ${index + 1}`, own.frames.join(', '), setCells, 'cells'),
      isSet(sheet) && checkBox(`${usual}: ${own.name}`, usual, own.isUsual, (is) => apply(() => (own.isUsual = is))),
    );
  };
  const pickRow = (/** @type {number} */ index) => isSet(sheet) || apply(() => (sheet.current = index));
  return h('div.states', {}, sheet.states.map(row));
}

/** @param {string} label Of a text box in the dialog. */
function focusOn(label) {
  /** @type {HTMLElement | null} */ (dialog.querySelector(`[aria-label="${label}"]`))?.focus();
}

/** @param {Sheet} sheet */
function draw(sheet) {
  /** @type {Apply} */
  const apply = (change) => {
    change();
    draw(sheet);
  };
  const kinds = Object.keys(ADVICE).filter((kind) => kind !== 'props' || sheet.found.frames === 1);
  const chosen = (isSet(sheet) ? sheet.states : [sheet.states[sheet.current]]).flatMap(({ frames }) => frames);
  const crop = (/** @type {number[] | null} */ area) => apply(() => setCrop(sheet, area));
  const typeCrop = (/** @type {string} */ text) => crop(/^\d+\D+\d+(\D+[1-9]\d*){2}$/.test(text) ? numbersIn(text) : null);
  const anotherState = () => {
    apply(() => addState(sheet));
    focusOn(`Name of state ${sheet.states.length}`);
  };
  const options = h(
    'div.options',
    {},
    field(
      'Name',
      textBox('Name', sheet.name, (name) => apply(() => (sheet.name = name))),
    ),
    field(
      'Make',
      choice('Make', kinds, sheet.kind, (kind) => apply(() => setKind(sheet, /** @type {Sheet['kind']} */ (kind)))),
    ),
    sheet.found.frames === 1 &&
      field('Crop', textBox('Crop', sheet.crop?.join(', ') ?? '', typeCrop, 'drag on the picture, or x, y, w, h')),
    numbers(sheet, apply),
    h('p.quiet', {}, prose(ADVICE[sheet.kind])),
    stateRows(sheet, apply),
    h(
      'div.heading',
      {},
      button('Another state', anotherState, { icon: 'plus' }),
      button('Make the object', () => make(sheet).catch(showError), { primary: true, once: true }),
    ),
  );
  const picture = cutter(sheet, chosen, (cell) => apply(() => chooseCell(sheet, cell)), crop);
  fillDialog(TITLE, h('div.cutting', {}, picture, options));
}

/** @param {string} url */
async function pixelsOf(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  const art = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  art.drawImage(image, 0, 0);
  return art;
}

/** @param {File[]} files */
async function take([file, ...others]) {
  const sites = state.gallery?.sites ?? [];
  const site = state.subject?.site ?? (sites.length === 1 ? sites[0].id : null);
  if (!site) throw refusal('it is not clear which site the picture is for', 'open one of its scenes first');
  if (others.length) throw refusal('that is more than one file', 'drop them one at a time');
  if (file.size > LARGEST_FILE) throw refusal('the file is larger than 3 MB', 'copy it into `objects/` instead');
  /** @type {string} */
  const url = await new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(`${reader.result}`), onerror });
    reader.readAsDataURL(file);
  });
  const upload = { site, file: file.name, data: url.slice(url.indexOf(',') + 1) };
  const found = await call('examine', upload);
  // The open scene may have a view of its own.
  if (state.scene) Object.assign(found, { tile: state.scene.tile, has_diamonds: state.scene.has_diamonds });
  const [width, height] = found.frame;
  /** @type {Sheet} */
  const sheet = {
    upload,
    found,
    art: await pixelsOf(found.picture.url),
    name: file.name.replace(/\.[^.]*$/, ''),
    kind: 'one sprite',
    cut: { width, height, margin: 0, spacing: 0, ms: USUAL_MS, high: 0 },
    crop: null,
    anchor: null,
    states: [],
    current: 0,
  };
  setKind(sheet, sheet.kind);
  openDialog(TITLE);
  draw(sheet);
  focusOn('Name');
}

export function chooseFile() {
  const onchange = (/** @type {{ target: { files: FileList } }} */ { target }) =>
    take([...target.files]).catch(showError);
  h('input', { type: 'file', accept: '.png,.apng,.gif,.aseprite,.ase', onchange }).click();
}

export function startSheets() {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]).catch(showError);
  });
}
