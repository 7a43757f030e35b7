// The keyboard's pointer: a tile that the arrows move, on which the brushes and the route tool act.

import { latest } from '../core/api.js';
import { byId } from '../core/dom.js';
import { announce, showError } from '../core/notice.js';
import { selectedItem } from '../core/selection.js';
import { entries, state, update, watch } from '../core/store.js';
import { reveal } from './camera.js';
import { pick, toolGesture } from './pointer.js';
import { cellAt, outlineOfCells, pointOfTile } from './tiles.js';

/** @import { ToolGesture } from './pointer.js' */

const stage = byId('stage');
/** The drag in progress. @type {Promise<ToolGesture | void> | null} */
let drag = null;

const pointAt = (/** @type {number[]} */ cell) => pointOfTile([...cell, 0]);

/** Gives the stage the focus, and returns the cursor. A route's begins on its walker, and any other in the middle. */
export function showCursor() {
  const at = state.tool === 'route' ? selectedItem()?.at : undefined;
  const cursor = state.cursor ?? cellAt(at ? ('tile' in at ? pointOfTile(at.tile) : at.px) : state.centre, 0);
  update({ cursor });
  stage.focus();
  return cursor;
}

const describe = latest(async (/** @type {number[]} */ point) => {
  const { tile, path } = await pick(point);
  const words = [entries().find((entry) => entry.path === path)?.name, `tile ${tile.join(', ')}`].filter(Boolean);
  byId('pointer-position').textContent = words.join('  ·  ');
  announce(words.join(', '));
});

function beginDrag() {
  drag ??= toolGesture(pointAt(showCursor())).catch(showError);
}

/**
 * @param {boolean} isDone False takes the drag back.
 * @returns {boolean} Whether there was one.
 */
export function endDrag(isDone) {
  const ended = drag;
  drag = null;
  ended?.then((gesture) => gesture?.end(isDone));
  return ended !== null;
}

/**
 * @param {number[]} by Columns and rows.
 * @param {boolean} drags Begin a drag, which lasts until `pressCursor`.
 */
export function moveCursor(by, drags = false) {
  if (drags) beginDrag();
  const cursor = showCursor().map((at, axis) => at + by[axis]);
  update({ cursor });
  reveal(pointAt(cursor));
  describe(pointAt(cursor));
  drag?.then((gesture) => gesture?.move(pointAt(cursor)));
}

/** Ends the drag, or else clicks. A rectangle needs two corners, so a press also begins its drag. */
export function pressCursor() {
  if (endDrag(true)) return;
  beginDrag();
  if (state.tool !== 'rectangle') endDrag(true);
}

function draw() {
  const { cursor, scene } = state;
  for (const path of byId('cursor').children) {
    path.setAttribute('d', cursor && scene ? outlineOfCells(cursor, cursor, 0) : '');
  }
}

export function startCursor() {
  const hide = () => {
    endDrag(false);
    update({ cursor: null });
  };
  stage.addEventListener('pointerdown', hide);
  stage.addEventListener('pointermove', () => drag || hide());
  watch(['subject'], hide);
  // The cursor stays where it is from one brush to the next.
  watch(['tool'], () => (state.tool === 'select' ? hide() : endDrag(false)));
  watch(['cursor', 'scene'], draw);
}
