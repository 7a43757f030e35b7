// Between the scene's pixels and its tiles.

import { state } from '../core/store.js';

/** @import { SceneView } from '../core/types.js' */

const scene = () => /** @type {SceneView} */ (state.scene);

/**
 * The centre of a tile's top.
 * @param {number[]} tile
 */
export function pointOfTile(tile) {
  const { first_tile: first, basis } = scene();
  return first.map((at, axis) => tile.reduce((sum, steps, index) => sum + steps * basis[index][axis], at));
}

/**
 * The whole columns and rows that are nearest to a distance in pixels.
 * @param {number[]} distance
 * @returns {[number, number]}
 */
export function tilesIn([x, y]) {
  const [col, row] = scene().basis;
  const area = col[0] * row[1] - col[1] * row[0];
  return [Math.round((x * row[1] - y * row[0]) / area), Math.round((y * col[0] - x * col[1]) / area)];
}

/**
 * The column and row at a point, on a level.
 * @param {number[]} point
 * @param {number} level
 */
export function cellAt(point, level) {
  return tilesIn(pointOfTile([0, 0, level]).map((at, axis) => point[axis] - at));
}

/**
 * An SVG path round the rectangle of tiles between two corners.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} level
 */
export function outlineOfCells(from, to, level) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [
    Math.min(from[axis], to[axis]) - 0.5,
    Math.max(from[axis], to[axis]) + 0.5,
  ]);
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return `M${corners.map((corner) => pointOfTile([...corner, level])).join(' ')}z`;
}
