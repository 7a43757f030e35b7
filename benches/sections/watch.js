import { readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { goal, median, table } from '../support/report.js';
import { Sample } from '../support/sample.js';

export const title = 'from a save to the new SVG, and memory over many saves';

const SAVES = 1000;
/** Memory is first read after this many, when the allocator has settled. */
const SETTLING_SAVES = 100;
/** Long enough for one build to be over before the next save. */
const PAUSE_MS = 200;
const PATIENCE_MS = 30_000;

export async function run() {
  const sample = new Sample();
  const compile = sample.timeColdBuild(['island']);
  sample.build();
  const watcher = await sample.watch();

  const waits = [];
  for (let turn = 0; turn < 21; turn++) {
    await sleep(PAUSE_MS);
    waits.push(await save(sample, 'island'));
  }
  const memory = [];
  for (let count = 1; count <= SAVES; count++) {
    await save(sample, 'yard');
    const [, kilobytes] = readFileSync(`/proc/${watcher.pid}/status`, 'utf8').match(/VmRSS:\s*(\d+)/) ?? [];
    memory.push((Number(kilobytes) * 1024) / 1e6);
  }
  await watcher.stop();

  const [early, late] = [memory.slice(SETTLING_SAVES, 2 * SETTLING_SAVES), memory.slice(-SETTLING_SAVES)].map(median);
  table([['building island alone, ms', compile], [`MB after ${SETTLING_SAVES} saves`, early], [`MB after ${SAVES}`, late]]);
  goal('saving island to its new SVG, ms', median(waits), 'at most', Math.max(100, 1.5 * compile));
  goal('late memory, against early', late / early, 'at most', 1.1);
}

/**
 * Changes a scene, and gives the milliseconds until its SVG is replaced.
 * @param {Sample} sample
 * @param {string} scene
 * @returns {Promise<number>}
 */
function save(sample, scene) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`Saving ${scene} gave no new SVG.`)), PATIENCE_MS);
    const outputs = watch(join(sample.folder, 'out'), (_, name) => {
      if (name !== `${scene}.svg`) return;
      resolve(performance.now() - saved);
      outputs.close();
      clearTimeout(timer);
    });
    sample.widen(scene);
    const saved = performance.now();
  });
}
