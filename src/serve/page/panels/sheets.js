// Making an object of a picture that is dropped on the page, and cutting a sheet into cells and states.

import { call, refusal } from '../core/api.js';
import { button, field, stepper, textBox } from '../core/controls.js';
import { h } from '../core/dom.js';
import { showError, showStatus } from '../core/notice.js';
import { state, update } from '../core/store.js';
import { enqueue, refresh } from '../core/sync.js';
import { dialog, fillDialog, openDialog } from './dialog.js';

/**
 * @typedef {object} Sheet
 * @property {string} site
 * @property {string} file
 * @property {string} url The file as a data URL.
 * @property {string} name
 * @property {number[] | null} size Null unless it is a PNG, since other files have frames of their own.
 * @property {{ width: number, height: number, margin: number, spacing: number, ms: number }} cut
 * @property {{ name: string, frames: number[] }[]} states The last is the one that clicks add cells to.
 */

const TITLE = 'New object';
/** In base64, this is just under the limit for a request. */
const LARGEST_FILE = 3_000_000;
const MOST_CELLS = 1024;
const USUAL_MS = 200;

/**
 * Each cell's corner, row by row.
 * @param {Sheet} sheet
 */
function cellsOf({ size, cut: { width, height, margin, spacing } }) {
  const [across, down] = [width, height].map((side, axis) =>
    Math.max(0, Math.floor(((size?.[axis] ?? 0) - margin + spacing) / (side + spacing))),
  );
  const corner = (/** @type {number} */ index) => ({
    x: margin + (index % across) * (width + spacing),
    y: margin + Math.floor(index / across) * (height + spacing),
  });
  return Array.from({ length: Math.min(across * down, MOST_CELLS) }, (_, index) => corner(index));
}

/** @param {Sheet} sheet */
async function make({ site, file, url, name, size, cut: { width, height, margin, spacing, ms }, states }) {
  const named = states.filter(({ frames }) => frames.length).map(({ name, frames }) => `${name}=${frames}`);
  const isCut = size && (`${size}` !== `${[width, height]}` || named.length > 0);
  const cutting = { cell: [width, height], margin: margin || null, spacing: spacing || null, ms, states: named };
  const request = { site, file, data: url.slice(url.indexOf(',') + 1), params: { name, ...(isCut && cutting) } };
  const { summary } = await enqueue(() => call('import', request));
  dialog.close();
  showStatus(summary);
  update({ panel: 'library' });
  refresh();
}

/**
 * @param {Sheet} sheet
 * @param {(change: () => unknown) => void} apply
 */
function cutter(sheet, apply) {
  const { size, url, cut, states } = sheet;
  const { frames } = states[states.length - 1];
  const cell = (/** @type {{ x: number, y: number }} */ corner, /** @type {number} */ index) =>
    h('svg:rect', {
      ...corner,
      width: cut.width,
      height: cut.height,
      'data-chosen': frames.includes(index),
      onclick: () => apply(() => frames.push(index)),
    });
  /** @type {(label: string, key: keyof Sheet['cut'], min: number) => HTMLElement} */
  const number = (label, key, min) =>
    stepper(label, cut[key], (change) => apply(() => (cut[key] = change(cut[key]))), { min });
  const row = (/** @type {Sheet['states'][0]} */ own, /** @type {number} */ index) =>
    field(
      `State ${index + 1}`,
      textBox(`Name of state ${index + 1}`, own.name, (name) => apply(() => (own.name = name))),
      textBox(`Cells of state ${index + 1}`, own.frames.join(', '), (text) =>
        apply(() => (own.frames = text.match(/\d+/g)?.map(Number) ?? [])),
      ),
    );
  return [
    h(
      'svg:svg.sheet.crisp',
      { viewBox: `0 0 ${size?.join(' ')}`, 'aria-hidden': true },
      h('svg:image', { href: url }),
      cellsOf(sheet).map(cell),
    ),
    h(
      'div.steppers',
      {},
      number('Cell width', 'width', 1),
      number('Cell height', 'height', 1),
      number('Margin', 'margin', 0),
      number('Spacing', 'spacing', 0),
      number('Frame, ms', 'ms', 1),
    ),
    h(
      'p.quiet',
      {},
      'To cut a sheet, set the size of a cell. Then click cells in order to make them the last state. With no states, all cells play in a loop.',
    ),
    states.map(row),
  ];
}

/** @param {Sheet} sheet */
function draw(sheet) {
  const apply = (/** @type {() => unknown} */ change) => {
    change();
    draw(sheet);
  };
  const addState = () => apply(() => sheet.states.push({ name: `state-${sheet.states.length + 1}`, frames: [] }));
  fillDialog(
    TITLE,
    field(
      'Name',
      textBox('Name', sheet.name, (name) => apply(() => (sheet.name = name))),
    ),
    sheet.size && cutter(sheet, apply).flat(),
    h(
      'div.heading',
      { key: 'actions' },
      h('span', {}, sheet.size && button('Another state', addState, { icon: 'plus' })),
      button('Make the object', () => make(sheet).catch(showError), { primary: true, once: true }),
    ),
  );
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
  // The server explains a file that cannot be decoded.
  const image = file.type === 'image/png' ? await createImageBitmap(file).catch(() => null) : null;
  const { width = 1, height = 1 } = image ?? {};
  openDialog(TITLE);
  draw({
    site,
    url,
    file: file.name,
    name: file.name.replace(/\.[^.]*$/, ''),
    size: image && [width, height],
    cut: { width, height, margin: 0, spacing: 0, ms: USUAL_MS },
    states: [{ name: 'idle', frames: [] }],
  });
}

export function chooseFile() {
  const onchange = (/** @type {{ target: { files: FileList } }} */ { target }) =>
    take([...target.files]).catch(showError);
  h('input', { type: 'file', accept: '.png,.gif,.aseprite,.ase', onchange }).click();
}

export function startSheets() {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]).catch(showError);
  });
}
