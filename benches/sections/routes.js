import { join } from 'node:path';
import { goal, table } from '../support/report.js';
import { PIXPUB, output, scratchFolder, time, writeJson } from '../support/tools.js';

export const title = '100 routes on 100 × 100 tiles';

const SIDE = 100;
const WALKERS = 100;
/** A walker's stops are at most this many tiles from its start along each axis. */
const RANGE = 15;

export function run() {
  const [still, walking] = [false, true].map(town);
  const build = (/** @type {string} */ site) => [PIXPUB, 'build', '--no-cache', '--site', site];
  const [rest, all] = [still, walking].map((site) => time(build(site), { runs: 3 }));
  const { redraws } = JSON.parse(output([...build(walking), '--json']).toString()).outputs[0];
  table([['', 'ms'], ['the walkers stand still', rest], ['each has a route', all]]);
  goal('what the routes add, times the rest of the build', (all - rest) / rest, 'at most', 1);
  goal('redraws a second', redraws, 'at most', 10);
}

/**
 * Posts stand only where the column and the row are both odd, so there is a way between any two other tiles.
 * @param {boolean} hasRoutes
 */
function town(hasRoutes) {
  let seed = 1;
  const random = (/** @type {number} */ below) => (seed = (seed * 48271) % 2147483647) % below;
  const rows = (/** @type {(col: number, row: number) => string} */ cell) =>
    Array.from({ length: SIDE }, (_, row) => Array.from({ length: SIDE }, (_, col) => cell(col, row)).join(''));
  const posts = rows((col, row) => (col % 2 && row % 2 && random(3) === 0 ? 'p' : '.'));
  const near = (/** @type {number} */ at) => Math.min(Math.max(at + random(2 * RANGE + 1) - RANGE, 0), SIDE - 1) & ~1;
  const walkers = Array.from({ length: WALKERS }, () => {
    const start = [random(SIDE) & ~1, random(SIDE) & ~1];
    const route = { via: [start.map(near), { wait: 1000 }, start.map(near)] };
    return { object: 'walker', at: { tile: [...start, 0] }, ...(hasRoutes && { route }) };
  });

  const site = scratchFolder();
  const sprite = (/** @type {string} */ color, /** @type {number} */ height) =>
    ({ kind: 'sprite', anchor: [4, height - 1], keys: { x: color }, layers: [{ map: Array(height).fill('xxxxxxxx') }] });
  writeJson(join(site, 'manifest.json'), { format: 2 });
  writeJson(join(site, 'objects/grass.json'), { kind: 'block', size: [1, 1, 0], faces: { top: '#7cc45f' } });
  writeJson(join(site, 'objects/post.json'), sprite('#7f5538', 24));
  writeJson(join(site, 'objects/walker.json'), sprite('#d9604c', 14));
  const items = [{ keys: { g: 'grass' }, grid: rows(() => 'g') }, { keys: { p: 'post' }, grid: posts }, ...walkers];
  writeJson(join(site, 'scenes/town.json'), { output: 'town.svg', items });
  return site;
}
