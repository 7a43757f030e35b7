import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { goal, skip, table } from '../support/report.js';
import { PIXPUB, SHARED, output, peakMemory, scratchFolder, time } from '../support/tools.js';

export const title = 'hundreds of walkers, and thousands of blocks that run into each other';

const SEED = process.env.SEEDS?.trim().split(/\D+/)[0] || '1';

export function run() {
  if (!SHARED) return skip('crowds and tangles', '../shared');
  const names = ['hikers 50', 'hikers 500', 'crowd 200', 'crowd 500', 'tangle 300', 'tangle 3000'];
  const builds = names.map((name) => measure(String(SHARED), name));
  table([['', 'ms', 'MB', ''], ...builds.map(({ ms, megabytes, isRefused }, index) => [names[index], ms, megabytes, isRefused ? 'refused' : 'built'])]);

  const [few, many, crowd, throng, knot, tangle] = builds;
  if (builds.some((build) => build.isRefused && ![crowd, throng].includes(build))) throw new Error('Only a crowd may be refused.');
  goal('ten times the hikers, times the time', many.ms / few.ms, 'at most', 50);
  goal('500 hikers, MB', many.megabytes, 'at most', 250);
  goal('ten times the tangle, times the time', tangle.ms / knot.ms, 'at most', 25);
  goal('the slower crowd, times 50 hikers', Math.max(crowd.ms, throng.ms) / few.ms, 'at most', 100);
  goal('the larger crowd, MB', Math.max(crowd.megabytes, throng.megabytes), 'at most', 1000);
}

/**
 * @param {string} shared
 * @param {string} name
 */
function measure(shared, name) {
  const site = scratchFolder();
  output(['python3', '-B', join(shared, 'accept/make_heavy.py'), ...name.split(' '), site, `--seed=${SEED}`]);
  const args = ['build', '--no-cache', '--site', site];
  const { status, stderr } = spawnSync(PIXPUB, args, { encoding: 'utf8' });
  if (status !== 0 && !stderr.includes('the limit')) throw new Error(`${name} failed:\n${stderr}`);
  const command = status === 0 ? [PIXPUB, ...args] : ['sh', '-c', '! "$@"', 'sh', PIXPUB, ...args];
  return { ms: time(command, { runs: 2 }), megabytes: peakMemory(command), isRefused: status !== 0 };
}
