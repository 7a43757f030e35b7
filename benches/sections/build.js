import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { goal, skip, table } from '../support/report.js';
import { PLAIN_SCENES, Sample, plainSvg } from '../support/sample.js';
import { PIXPUB, find, peakMemory, scratchFolder, time } from '../support/tools.js';

export const title = 'cold and cached builds, threads and larger scenes';

export function run() {
  cold();
  cached();
  threads();
  scaled();
}

function cold() {
  const sample = new Sample();
  const build = sample.timeColdBuild();
  table([
    ['the four scenes', 'ms'],
    ['cold build', build],
    ['check', time(sample.command('check'))],
    ['render island', time(sample.command('render', 'island', '--out', join(scratchFolder(), 'island.png')))],
  ]);
  const what = 'cold build, times as fast as svgo on the plain scenes';
  const plain = find('svgo') ? PLAIN_SCENES.map((scene) => plainSvg(scene)) : null;
  if (!plain?.every((file) => file !== null)) return skip(what, '../shared and svgo (--peers)');
  const svgo = time(['svgo', '--multipass', ...plain, '--output', scratchFolder()], { runs: 1 });
  table([['svgo --multipass', svgo]]);
  goal(what, svgo / build, 'at least', 50);
}

function cached() {
  const sample = new Sample({ copies: 100 });
  const [town, all] = [new Sample().timeColdBuild(['town']), sample.timeColdBuild([], 1)];
  const entries = readdirSync(sample.folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && !entry.parentPath.includes('.pixpub'));
  const hashing = time(['b3sum', ...files.map((file) => join(file.parentPath, file.name))]);
  const unchanged = time(sample.command('build'));
  const changes = Array.from({ length: 10 }, () => {
    sample.widen('town');
    return time(sample.command('build'), { runs: 1 });
  });
  const [changed, start] = [Math.min(...changes), time([PIXPUB, '--version'])];
  table([
    ['400 scenes', 'ms'],
    ['cold build', all],
    ['b3sum of sources and outputs', hashing],
    ['nothing changed', unchanged],
    ['town changed', changed],
    ['town alone', town],
    ['starting pixpub', start],
  ]);
  goal('nothing changed, against b3sum', unchanged / hashing, 'at most', 3);
  // The best possible is 1, so the goal allows for the 5% by which times vary.
  goal('town changed, against nothing changed plus town alone, less one start', changed / (unchanged + town - start), 'at most', 1.05);
}

function threads() {
  const sample = new Sample({ copies: 10 });
  const [one, two] = ['1', '2'].map((jobs) => sample.timeColdBuild(['--jobs', jobs], 5));
  table([['40 scenes', 'ms'], ['one thread', one], ['two threads', two]]);
  goal('two threads, times as fast as one', one / two, 'at least', 1.7);
}

function scaled() {
  const [small, large] = [1, 10].map((scale) => {
    const sample = new Sample({ scale });
    return { ms: sample.timeColdBuild([], 5), mb: peakMemory(sample.command('build', '--no-cache')) };
  });
  table([['area and movers', 'ms', 'MB'], ['as they are', small.ms, small.mb], ['ten times', large.ms, large.mb]]);
  goal('ten times the size, times the time', large.ms / small.ms, 'at most', 15);
  goal('ten times the size, times the memory', large.mb / small.mb, 'at most', 15);
  goal('peak memory, MB', small.mb, 'at most', 50);
}
