import { statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { goal, table } from '../support/report.js';
import { PIXPUB, peakMemory, scratchFolder, time } from '../support/tools.js';

export const title = 'the harbour as a GIF, against gifsicle -O3';

const SITE = fileURLToPath(new URL('../../manifests/site.json5', import.meta.url));

export function run() {
  const results = ['transparent', 'white'].map(film);
  table([['background', 'bytes', 'ms', 'gifsicle bytes', 'gifsicle ms', 'MB', 'MB for 2 s'], ...results.map(Object.values)]);
  for (const { background, bytes, ms, theirBytes, theirMs, memory, shortMemory } of results) {
    goal(`${background}: per cent that gifsicle saves`, 100 * (1 - theirBytes / bytes), 'at most', 3);
    goal(`${background}: time, against gifsicle's`, ms / theirMs, 'at most', 1);
    goal(`${background}: memory, against the first 2 seconds'`, memory / shortMemory, 'at most', 1.25);
  }
}

/** @param {string} background */
function film(background) {
  const [ours, theirs] = ['ours.gif', 'theirs.gif'].map((name) => join(scratchFolder(), name));
  const render = [PIXPUB, 'render', 'harbour', '--site', SITE, '--background', background, '--out', ours];
  const [shortMemory, memory] = [peakMemory([...render, '--to', '2000']), peakMemory(render)];
  const [ms, theirMs] = [render, ['gifsicle', '-O3', ours, '--output', theirs]].map((command) => time(command, { runs: 2 }));
  return { background, bytes: statSync(ours).size, ms, theirBytes: statSync(theirs).size, theirMs, memory, shortMemory };
}
