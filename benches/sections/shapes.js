import { join } from 'node:path';
import { block, seeded } from '../support/art.js';
import { goal, table } from '../support/report.js';
import { PIXPUB, scratchFolder, time, writeJson } from '../support/tools.js';

export const title = 'scenes that are hard to put in depth order';

const { faces } = block(seeded(1), 0, 0);
const OBJECTS = {
  walker: { kind: 'sprite', keys: { a: faces.top, b: faces.left }, layers: [{ map: Array(12).fill('ab') }] },
  'beam-x': { kind: 'block', size: [3, 1, 1], faces },
  'beam-y': { kind: 'block', size: [1, 3, 1], faces },
  post: { kind: 'block', size: [1, 1, 3], faces },
};
/** At these tiles, each block is in front of one of the others and behind the third. */
const CYCLE = { 'beam-x': [0, 2, 1], 'beam-y': [0, 0, 2], post: [2, 1, 3] };

export function run() {
  scaled('walkers in a column', column, 400);
  scaled('depth cycles', cycles, 1000);
}

/**
 * @param {string} what
 * @param {(count: number) => object} shape
 * @param {number} count
 */
function scaled(what, shape, count) {
  const [small, large] = [count, 10 * count].map((size) => timeBuild(shape(size)));
  table([[what, 'ms'], [`${count}`, small], [`${10 * count}`, large]]);
  goal(`ten times the ${what}, times the time`, large / small, 'at most', 15);
}

/** @param {object} scene */
function timeBuild(scene) {
  const site = scratchFolder();
  writeJson(join(site, 'manifest.json'), { format: 2, publish: { dir: 'out' } });
  for (const [name, object] of Object.entries(OBJECTS)) writeJson(join(site, `objects/${name}.json`), object);
  writeJson(join(site, 'scenes/shape.json'), { output: 'shape.svg', viewBox: [0, 0, 100, 100], ...scene });
  return time([PIXPUB, 'build', '--no-cache', '--site', site], { runs: 3 });
}

/**
 * Walkers a pixel apart who all pass their neighbours, so that the place of each depends on the next.
 * @param {number} count
 */
function column(count) {
  const items = Array.from({ length: count }, (_, y) => ({ object: 'walker', id: `walker-${y}`, at: { px: [0, y] } }));
  const stride = (/** @type {number} */ turn) => 4 - 2 * (turn % 5);
  const keys = (/** @type {number} */ y) => [0, stride(y), 0, stride(y + 2)].map((down, leg) => ({ t: 250 * leg, move: [0, down] }));
  return { items, motion: { duration: 1000, tracks: items.map(({ id }, y) => ({ item: id, keys: keys(y) })) } };
}

/**
 * Cycles of three blocks, a hundred to a row, none of which touches another.
 * @param {number} count
 */
function cycles(count) {
  const corners = Array.from({ length: count }, (_, index) => [8 * (index % 100), 8 * Math.floor(index / 100), 0]);
  const cycle = (/** @type {number[]} */ corner) =>
    Object.entries(CYCLE).map(([object, tile]) => ({ object, at: { tile: tile.map((place, axis) => corner[axis] + place) } }));
  return { items: corners.flatMap(cycle) };
}
