// Painting grids: the brush, the rectangle, the fill and the eraser.

import { refusal } from '../core/api.js';
import { byId, h } from '../core/dom.js';
import { batch, freeId, inSight, onScene } from '../core/edits.js';
import { edit } from '../core/saving.js';
import { parentOf, selectedItem } from '../core/selection.js';
import { cardOf, entries, state } from '../core/store.js';
import { requireInViewBox } from './camera.js';
import { cellAt, outlineOfCells, pointOfTile } from './tiles.js';

/** @import { ItemView, Picked } from '../core/types.js' */
/** @import { ToolGesture } from './pointer.js' */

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
  const suits = (/** @type {ItemView} */ grid) =>
    (state.paintLevel ?? levelOf(grid)) === levelOf(grid) &&
    (state.tool === 'eraser' || (grid.holds_blocks ?? isBlock) === isBlock);
  const find = (/** @type {string | null | undefined} */ path) => grids.find((it) => it.path === path && suits(it));
  const level = state.paintLevel ?? tile[2];
  // A grid outside the ground's group might be drawn under that ground.
  const isNear = (/** @type {ItemView} */ grid) =>
    levelOf(grid) === level && (!ground || parentOf(grid.path) === parentOf(ground));
  const grid = find(selectedItem()?.path) ?? find(path) ?? find(ground) ?? grids.filter(suits).find(isNear);
  return { grid, level: grid ? levelOf(grid) : level, ground };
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
 * @param {ReturnType<typeof targetOf>} target Without a grid, the stroke makes one.
 * @param {string} object
 * @param {{ at: number[], to?: number[] }[]} areas
 * @param {string} command
 */
function painting({ grid, level, ground }, object, areas, command) {
  const id = freeId(`${object.split('#')[0]}-grid`);
  const group = ground && parentOf(ground) ? `path:${parentOf(ground)}` : null;
  return batch([
    !grid && onScene('scene_grid_new', { object, size: [1, 1], tile: [...areas[0].at, level], id, group }),
    ...areas.map((area) => onScene(command, { grid: grid ? `path:${grid.path}` : `id:${id}`, object, ...area })),
  ]);
}

/**
 * @param {number[]} from
 * @param {Picked} picked
 * @returns {ToolGesture}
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
    move(point) {
      const cell = cellAt(point, level);
      if (tool === 'rectangle') marks.replaceChildren(h('svg:path.floor', { d: outlineOfCells(first, cell, level) }));
      for (const passed of tool === 'brush' || tool === 'eraser' ? line(last, cell) : []) {
        if (!cells.has(`${passed}`)) marks.append(stamp(object, passed, level));
        cells.set(`${passed}`, passed);
      }
      last = cell;
    },
    async end(isDone) {
      const areas = tool === 'rectangle' ? [{ at: first, to: last }] : [...cells.values()].map((at) => ({ at }));
      const command = tool === 'fill' ? 'scene_grid_fill' : 'scene_grid_paint';
      // The stroke before this one may have made the grid, or changed its path.
      const make = async () => {
        // A drag may begin or end outside, to cover the picture up to its edges.
        if (tool !== 'eraser' && `${first}` === `${last}` && cells.size === 1) requireInViewBox(from);
        const strokes = painting(targetOf(picked), object, areas, command);
        return tool === 'eraser' ? strokes : inSight(strokes, 'tell');
      };
      if (isDone) await edit(make);
      marks.remove();
    },
  };
}
