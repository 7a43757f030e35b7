// A sheet's picture with its cells drawn over it. A click chooses a cell, and a drag crops the sheet.

import { h } from '../core/dom.js';
import { followGesture } from '../stage/pointer.js';

/** @import { Sheet } from './sheets.js' */

const MOST_CELLS = 1024;
/** In pixels of the screen: the room for the picture, and the least side of a cell that can hold its number. */
const [ROOM, LEGIBLE_CELL] = [720, 28];
const MOST_ZOOM = 8;

/**
 * The part of the picture that is used: x, y, width and height.
 * @param {Sheet} sheet
 */
export function areaOf({ crop, found }) {
  return crop ?? [0, 0, ...found.picture.size];
}

/**
 * Each cell's corner, row by row.
 * @param {Sheet} sheet
 */
function cellsOf(sheet) {
  const [{ found }, { width, height, margin, spacing }, area] = [sheet, sheet.cut, areaOf(sheet)];
  const [across, down] = [width, height].map((side, axis) =>
    Math.max(0, Math.floor((area[axis + 2] - margin + spacing) / (side + spacing))),
  );
  const corner = (/** @type {number} */ index) => ({
    x: area[0] + margin + (index % across) * (width + spacing),
    y: area[1] + margin + Math.floor(index / across) * (height + spacing),
  });
  const count = found.frames > 1 ? found.frames : across * down;
  return Array.from({ length: Math.min(count, MOST_CELLS) }, (_, index) => corner(index));
}

/**
 * The pixel of a cell that is the centre of a ground tile's top. Unless the user has set it, an isometric tile's centre
 * is taken to be where the first cell that is used becomes widest. Its highest row would mislead, as grass sticks up.
 * @param {Sheet} sheet
 */
export function anchorOf(sheet) {
  const { anchor, art, cut, found, states } = sheet;
  if (anchor) return anchor;
  const [middle, half] = [cut.width >> 1, found.tile[1] >> 1];
  if (!found.has_diamonds) return [middle, cut.height - found.tile[1] + half];
  const cells = cellsOf(sheet);
  for (const { x, y } of [...states.flatMap(({ frames }) => cells[frames[0]] ?? []), ...cells]) {
    const { data } = art.getImageData(x, y, cut.width, cut.height);
    const alphas = (/** @type {number} */ row) =>
      data.subarray(4 * row * cut.width, 4 * (row + 1) * cut.width).filter((byte, at) => at % 4 === 3 && byte);
    const widths = Array.from({ length: cut.height }, (_, row) => alphas(row).length);
    if (widths.some(Boolean)) return [middle, widths.indexOf(Math.max(...widths)) + 1];
  }
  return [middle, half];
}

/**
 * An SVG path round a tile's top, from a cell's corner.
 * @param {Sheet} sheet
 */
function tileOutline(sheet) {
  const [[x, y], [wide, high]] = [anchorOf(sheet), sheet.found.tile];
  return sheet.found.has_diamonds
    ? `m${x} ${y - high / 2}l${wide / 2} ${high / 2} ${-wide / 2} ${high / 2} ${-wide / 2} ${-high / 2}z`
    : `m${x - (wide >> 1)} ${y - (high >> 1)}h${wide}v${high}h${-wide}z`;
}

/**
 * @param {Sheet} sheet
 * @param {number[]} chosen The cells to mark.
 * @param {(cell: number) => unknown} choose
 * @param {(area: number[]) => unknown} crop
 */
export function cutter(sheet, chosen, choose, crop) {
  const { url, size } = sheet.found.picture;
  const { width, height } = sheet.cut;
  const legible = Math.ceil(LEGIBLE_CELL / Math.min(width, height));
  const [zoom, cells] = [Math.min(Math.max(Math.floor(ROOM / Math.max(...size)), legible), MOST_ZOOM), cellsOf(sheet)];
  const outline = sheet.kind === 'ground tiles' && tileOutline(sheet);
  const cell = (/** @type {{ x: number, y: number }} */ { x, y }, /** @type {number} */ index) => [
    h('svg:rect', { x, y, width, height, 'data-chosen': chosen.includes(index), 'data-cell': index }),
    cells.length > 1 && h('svg:text', { x: x + 2 / zoom, y: y + 10 / zoom, 'font-size': 10 / zoom }, index),
  ];
  const onpointerdown = (/** @type {PointerEvent & { currentTarget: Element, target: SVGElement }} */ press) => {
    const [{ left, top }, pressed] = [press.currentTarget.getBoundingClientRect(), press.target.dataset.cell];
    const pixelOf = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      [clientX - left, clientY - top].map((at, axis) => Math.max(0, Math.min(Math.floor(at / zoom), size[axis] - 1)));
    /** @type {number[] | null} */
    let area = null;
    const move = (/** @type {PointerEvent} */ event) => {
      if (sheet.found.frames > 1) return;
      const [[x, y], [x2, y2]] = [press, event].map(pixelOf);
      area = [Math.min(x, x2), Math.min(y, y2), Math.abs(x2 - x) + 1, Math.abs(y2 - y) + 1];
      document.querySelector('.sheet .dragged')?.setAttribute('d', `M${x} ${y}H${x2}V${y2}H${x}z`);
    };
    const end = (/** @type {PointerEvent | null} */ release) =>
      release && (area ? crop(area) : pressed && choose(Number(pressed)));
    if (press.button === 0) followGesture(press, Promise.resolve({ move, end }));
  };
  const box = { viewBox: `0 0 ${size.join(' ')}`, width: size[0] * zoom, height: size[1] * zoom, onpointerdown };
  return h(
    'div.sheet',
    { tabindex: 0, role: 'img', 'aria-label': 'The picture, with its cells numbered row by row from 0' },
    h(
      'svg:svg.crisp',
      box,
      h('svg:image', { href: url }),
      h('svg:path', { d: outline ? cells.map(({ x, y }) => `M${x} ${y}${outline}`).join('') : '' }),
      cells.map(cell),
      h('svg:path.dragged'),
    ),
  );
}
