import { goal, skip, table } from '../support/report.js';
import { Sample, plainSvg } from '../support/sample.js';
import { SEEDS, sizes } from '../support/tools.js';

export const title = 'the size of the sample scenes';

/** How many times smaller than the plain encoding. */
const SMALLER = { island: { raw: 8, gzip: 9 }, town: { raw: 5, gzip: 5.5 }, yard: { raw: 6.5, gzip: 6.5 } };
const CROWD = { raw: 170_000, gzip: 27_000, copies: 250 };
const KINDS = /** @type {const} */ (['raw', 'gzip']);

export function run() {
  for (const seed of SEEDS) {
    const built = new Sample({ seed }).build();
    const copies = (/** @type {string} */ scene) => Object.values(built[scene].copies).reduce((sum, count) => sum + count, 0);
    const rows = Object.values(built).map(({ scene, path, elements, animations }) => [scene, ...Object.values(sizes(path)), copies(scene), elements, animations]);
    table([[`seed ${seed}`, 'raw', 'gzip', 'copies', 'elements', 'animations'], ...rows]);

    for (const [scene, wanted] of Object.entries(SMALLER)) {
      const plain = plainSvg(scene, seed);
      if (!plain) skip(`${scene} against the plain encoding`, '../shared');
      else for (const kind of KINDS) goal(`${scene}, times smaller than plain, ${kind}`, sizes(plain)[kind] / sizes(built[scene].path)[kind], 'at least', wanted[kind]);
    }
    for (const kind of KINDS) goal(`crowd, ${kind} bytes`, sizes(built.crowd.path)[kind], 'at most', CROWD[kind]);
    goal('crowd, copies', copies('crowd'), 'at most', CROWD.copies);
  }
}
