// Painting grids: the brush, the rectangle, the fill and the eraser.

import { refusal } from '../core/api.js';
import { byId, h } from '../core/dom.js';
import { batch, onScene } from '../core/edits.js';
import { edit } from '../core/saving.js';
import { selectedItem } from '../core/selection.js';
import { cardOf, entries, state } from '../core/store.js';
import { pointOf } from './camera.js';
import { cellAt, outlineOfCells, pointOfTile } from './tiles.js';

/** @import { ItemView, Picked } from '../core/types.js' */
/** @import { Gesture } from './pointer.js' */

const EMPTY = '.';

/** @param {ItemView} grid */
const levelOf = ({ at }) => ('tile' in at ? at.tile[2] : at.level);

/**
 * The grid to paint: the selected one, or the one under the pointer, or any other that suits the object. Blocks and
 * sprites get grids of their own, so that painting trees does not take the grass from under them.
 * @param {Picked} picked
 */
function targetOf({ path, ground, tile }) {
  const isBlock = typeof cardOf(state.paint ?? '')?.high === 'number';
  const grids = entries().flatMap((it) =>
    it.kind === 'item' && it.object_kind === 'grid' && 'tile' in it.at ? it : [],
  );
  const suits = (/** @type {ItemView} */ grid) => state.tool === 'eraser' || (grid.holds_blocks ?? isBlock) === isBlock;
  const find = (/** @type {string | null | undefined} */ path) => grids.find((it) => it.path === path && suits(it));
  const level = isBlock && ground === null ? 0 : tile[2];
  const grid =
    find(selectedItem()?.path) ?? find(path) ?? find(ground) ?? grids.find((it) => suits(it) && levelOf(it) === level);
  return { grid, level: grid ? levelOf(grid) : level };
}

/**
 * The cells after `from`, up to `to`, so that a quick stroke has no gaps.
 * @param {number[]} from
 * @param {number[]} to
 */
function line(from, to) {
  const steps = Math.max(...to.map((at, axis) => Math.abs(at - from[axis])));
  const cell = (/** @type {number} */ step) =>
    from.map((at, axis) => at + Math.round(((to[axis] - at) * step) / steps));
  return Array.from({ length: steps }, (_, step) => cell(step + 1));
}

/**
 * The object's own picture on a cell, which stands in for the scene's until the stroke is saved.
 * @param {string} object
 * @param {number[]} cell
 * @param {number} level
 */
function stamp(object, cell, level) {
  const { picture, anchor = [0, 0] } = cardOf(object) ?? {};
  if (!picture) return h('svg:path.floor', { d: outlineOfCells(cell, cell, level) });
  const [[x, y], [width, height]] = [pointOfTile([...cell, level]).map((at, axis) => at - anchor[axis]), picture.size];
  return h('svg:image.crisp', { href: picture.url, x, y, width, height });
}

/**
 * @param {{ grid?: ItemView, level: number }} target Without a grid, the stroke makes one.
 * @param {string} object
 * @param {{ at: number[], to?: number[] }[]} areas
 * @param {string} command
 */
function painting({ grid, level }, object, areas, command) {
  const ids = new Set(entries().map((entry) => entry.name));
  let id = `${object}-grid`;
  for (let number = 2; ids.has(id); number++) id = `${object}-grid-${number}`;
  return batch([
    !grid && onScene('scene_grid_new', { object, size: [1, 1], tile: [...areas[0].at, level], id }),
    ...areas.map((area) => onScene(command, { grid: grid ? `path:${grid.path}` : `id:${id}`, object, ...area })),
  ]);
}

/**
 * @param {number[]} from
 * @param {Picked} picked
 * @returns {Gesture}
 */
export function stroke(from, picked) {
  const [{ tool, paint }, target] = [state, targetOf(picked)];
  const object = tool === 'eraser' ? EMPTY : paint;
  if (!object) throw refusal('there is nothing to paint with', 'choose an object in the library first');
  if (!target.grid && (tool === 'eraser' || tool === 'fill')) {
    throw refusal(`there is no grid to ${tool === 'fill' ? 'fill' : 'erase'}`, 'the brush and the rectangle make one');
  }
  const { level } = target;
  const first = cellAt(from, level);
  let last = first;
  /** @type {Map<string, number[]>} */
  const cells = new Map([[`${first}`, first]]);
  const marks = byId('strokes').appendChild(h('svg:g', {}, stamp(object, first, level)));
  return {
    move(event) {
      const cell = cellAt(pointOf(event), level);
      if (tool === 'rectangle') marks.replaceChildren(h('svg:path.floor', { d: outlineOfCells(first, cell, level) }));
      for (const passed of tool === 'brush' || tool === 'eraser' ? line(last, cell) : []) {
        if (!cells.has(`${passed}`)) marks.append(stamp(object, passed, level));
        cells.set(`${passed}`, passed);
      }
      last = cell;
    },
    async end(release) {
      const areas = tool === 'rectangle' ? [{ at: first, to: last }] : [...cells.values()].map((at) => ({ at }));
      const command = tool === 'fill' ? 'scene_grid_fill' : 'scene_grid_paint';
      // The stroke before this one may have made the grid, or changed its path.
      if (release) await edit(() => painting(targetOf(picked), object, areas, command));
      marks.remove();
    },
  };
}
