import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { goal, table } from '../support/report.js';
import { Sample } from '../support/sample.js';
import { scratchFolder, time } from '../support/tools.js';

export const title = 'one edit of town, which also sorts and saves it';

export function run() {
  const sample = new Sample();
  const build = sample.timeColdBuild(['town'], 20);
  const unsorted = join(scratchFolder(), 'town.json');
  copyFileSync(sample.source('town'), unsorted);
  const place = sample.command('scene', 'place', 'town', 'plant-21', '--tile', '7,7,0');
  const edit = time(place, { runs: 20, before: ['cp', unsorted, sample.source('town')] });
  table([['town', 'ms'], ['scene place', edit], ['build', build]]);
  goal('an edit, against a build', edit / build, 'at most', 1);
}
