// Which part of the scene the stage shows, and how large.

import { refusal } from '../core/api.js';
import { byId } from '../core/dom.js';
import { state, update } from '../core/store.js';

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[left: number, top: number, width: number, height: number]} Rect */

const ZOOMS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32];
/** A small picture is not blown up further than this unless asked. */
const LARGEST_FIT = 8;
/** An empty scene shows this many tiles each way from the first. */
const EMPTY_TILES = 5;

const stage = byId('stage');

/** Where the scene's pixel (0, 0) is on the stage. It is rounded, so that pixels stay square. */
export function corner() {
  const { zoom, centre } = state;
  return [Math.round(stage.clientWidth / 2 - centre[0] * zoom), Math.round(stage.clientHeight / 2 - centre[1] * zoom)];
}

/**
 * The point of the scene that is under the pointer.
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function pointOf({ clientX, clientY }) {
  const [{ left, top }, [x, y]] = [stage.getBoundingClientRect(), corner()];
  return [(clientX - left - x) / state.zoom, (clientY - top - y) / state.zoom];
}

/** @param {number[]} point Where something is to be added. */
export function requireInViewBox(point) {
  const box = state.scene?.settings.viewBox;
  if (box && point.some((at, axis) => at < box[axis] || at >= box[axis] + box[axis + 2])) {
    throw refusal('that is outside the `viewBox`, where nothing shows', "widen it in the scene's settings first");
  }
}

/** Whether the scene has no size of its own yet. */
export function isBlank() {
  return state.scene?.entries.length === 0 && state.scene.view[2] === 1 && state.scene.view[3] === 1;
}

/**
 * The viewBox. An object has a margin, since its box and its tiles reach past its art.
 * @returns {Rect | undefined}
 */
export function groundRect() {
  if (!state.scene) return undefined;
  if (isBlank()) {
    const [width, height] = state.scene.tile.map((side) => side * EMPTY_TILES);
    return [-width, -height, 2 * width, 2 * height];
  }
  const [left, top, width, height] = state.dryRun?.view ?? state.scene.view;
  const margin = state.subject?.kind === 'object' ? state.scene.tile[1] : 0;
  return [left - 2 * margin, top - margin, width + 4 * margin, height + 2 * margin];
}

/** @param {number} crop How much of the picture may be cut off for the sake of a larger zoom. */
export function fit(crop = 0) {
  const ground = groundRect();
  if (!ground) return;
  const [left, top, width, height] = ground;
  const room = Math.min(stage.clientWidth / width, stage.clientHeight / height, LARGEST_FIT);
  const zoom = ZOOMS.findLast((zoom) => zoom <= room || (zoom === 2 && zoom * (1 - crop) <= room)) ?? 1;
  update({ zoom, centre: [left + width / 2, top + height / 2] });
}

/**
 * @param {1 | -1} direction
 * @param {number[]} pivot The point of the scene that stays where it is.
 */
export function zoomBy(direction, pivot = state.centre) {
  const zoom = ZOOMS[ZOOMS.indexOf(state.zoom) + direction] ?? state.zoom;
  update({ zoom, centre: state.centre.map((at, axis) => pivot[axis] + ((at - pivot[axis]) * state.zoom) / zoom) });
}

/**
 * Moves the view by pixels of the screen, but never off the picture.
 * @param {number[]} by
 */
export function pan(by) {
  const view = groundRect();
  if (!view) return;
  const moved = state.centre.map((at, axis) => at + by[axis] / state.zoom);
  update({ centre: moved.map((at, axis) => Math.max(view[axis], Math.min(at, view[axis] + view[axis + 2]))) });
}

/**
 * Moves the view just enough to keep a point a tile away from the stage's edges.
 * @param {number[]} point
 */
export function reveal(point) {
  const sides = [stage.clientWidth, stage.clientHeight];
  const room = sides.map((side, axis) => Math.max(0, side / 2 / state.zoom - (state.scene?.tile[axis] ?? 0)));
  const within = (/** @type {number} */ at, /** @type {number} */ axis) =>
    Math.max(point[axis] - room[axis], Math.min(at, point[axis] + room[axis]));
  update({ centre: state.centre.map(within) });
}
