import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { block, seeded } from '../support/art.js';
import { goal, table } from '../support/report.js';
import { PIXPUB, scratchFolder, time, writeJson } from '../support/tools.js';

export const title = 'a grid of 200 × 200 against its items typed out, and one cell painted in it';

const SIDE = 200;
const NAMES = ['a', 'b', 'c', 'd'];

export function run() {
  const [site, random] = [scratchFolder(), seeded(1)];
  writeJson(join(site, 'manifest.json'), { format: 2, publish: { dir: 'out' } });
  for (const [index, name] of NAMES.entries()) {
    writeJson(join(site, `objects/${name}.json`), { kind: 'block', size: [1, 1, 1], faces: block(random, 3 * index, 0).faces });
  }
  const rows = Array.from({ length: SIDE }, () => Array.from({ length: SIDE }, () => NAMES[random(NAMES.length)]));
  const items = rows.flatMap((cells, row) => cells.map((object, col) => ({ object, at: { tile: [col, row, 0] } })));
  const grid = { keys: Object.fromEntries(NAMES.map((name) => [name, name])), grid: rows.map((cells) => cells.join('')) };
  const [source, unpainted] = [join(site, 'scenes/grid.json'), join(scratchFolder(), 'grid.json')];
  writeJson(join(site, 'scenes/typed.json'), { output: 'typed.svg', items });
  writeJson(source, { output: 'grid.svg', items: [grid] });
  copyFileSync(source, unpainted);

  const [typed, built] = ['typed', 'grid'].map((scene) => time([PIXPUB, 'build', scene, '--no-cache', '--site', site], { runs: 5 }));
  const paint = [PIXPUB, 'scene', 'grid', 'paint', 'grid', '0', '.', '--at', '100,100', '--site', site];
  const painted = time(paint, { runs: 20, before: ['cp', unpainted, source] });
  table([[`${SIDE} × ${SIDE}`, 'ms'], ['build, typed out', typed], ['build, as a grid', built], ['scene grid paint', painted]]);
  goal('a grid, against its items typed out', built / typed, 'at most', 1);
  goal("one paint, against the grid's build", painted / built, 'at most', 0.1);
}
