import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { block, seeded } from '../support/art.js';
import { goal, table } from '../support/report.js';
import { PIXPUB, output, peakMemory, scratchFolder, time, writeJson } from '../support/tools.js';

export const title = 'each command on a ground of typed-out tiles, against its build';

/** The second ground has ten times the tiles. */
const SIDES = [63, 200];
const KINDS = 4;
const WITH_BROTLI = 'build, with a brotli budget';

export function run() {
  const [small, large] = SIDES.map(measure);
  const names = Object.keys(large);
  const header = ['', ...SIDES.flatMap((side) => [`${side} × ${side}: ms`, 'MB'])];
  table([header, ...names.map((name) => [name, ...small[name], ...large[name]])]);
  for (const [index, what] of ['time', 'memory'].entries()) {
    // A report always measures brotli's size, and a build only for a budget.
    const brotli = large[WITH_BROTLI][index] - large.build[index];
    const cost = (/** @type {string} */ name) => large[name][index] - (name.startsWith('report') || name === WITH_BROTLI ? brotli : 0);
    const [worst] = names.toSorted((a, b) => cost(b) - cost(a));
    goal(`the most ${what}, brotli aside, against a build's (${worst})`, cost(worst) / large.build[index], 'at most', 3);
  }
}

/**
 * Milliseconds and megabytes for each command.
 * @param {number} side
 * @returns {Record<string, number[]>}
 */
function measure(side) {
  const [original, site, random] = [scratchFolder(), scratchFolder(), seeded(side)];
  writeJson(join(original, 'manifest.json'), { format: 2, publish: { dir: 'out' } });
  for (let kind = 0; kind < KINDS; kind++) {
    writeJson(join(original, `objects/ground-${kind}.json`), { kind: 'block', size: [1, 1, 1], faces: block(random, 3 * kind, 0).faces });
  }
  const tile = (/** @type {number[]} */ ...place) => ({ object: `ground-${random(KINDS)}`, at: { tile: place } });
  const items = Array.from({ length: side * side }, (_, index) => tile(index % side, Math.floor(index / side), 0));
  const versions = { 'scenes/ground': items, base: items, ours: [...items, tile(1, 1, 1)], theirs: [...items.slice(1), tile(9, 9, 1)] };
  for (const [name, items] of Object.entries(versions)) writeJson(join(original, `${name}.json`), { output: 'ground.svg', items });
  writeFileSync(join(original, 'brotli.toml'), '[default]\nbrotli = "1 MB"\n');
  const file = (/** @type {string} */ name) => join(site, `${name}.json`);

  const commands = {
    build: ['build'],
    [WITH_BROTLI]: ['build', '--budgets', join(site, 'brotli.toml')],
    check: ['check'],
    report: ['report'],
    'report, as HTML': ['report', '--out', join(site, 'report.html')],
    render: ['render', 'ground', '--scale', '1', '--out', join(site, 'ground.png')],
    'scene items': ['scene', 'items', 'ground'],
    'scene place': ['scene', 'place', 'ground', 'ground-0', '--tile', '7,7,1'],
    'scene move': ['scene', 'move', 'ground', '5', '--tile', '7,7,1'],
    'scene remove': ['scene', 'remove', 'ground', '5'],
    'scene sort': ['scene', 'sort', 'ground'],
    merge: ['merge', ...['base', 'ours', 'theirs', 'scenes/ground'].map(file)],
  };
  const before = ['sh', '-c', 'rm -rf "$1" && cp -r "$0" "$1"', original, site];
  const figures = Object.entries(commands).map(([name, words]) => {
    const command = [PIXPUB, ...words, '--site', site];
    output(before);
    const megabytes = peakMemory(command);
    return [name, [time(command, { runs: 3, before }), megabytes]];
  });
  return Object.fromEntries(figures);
}
