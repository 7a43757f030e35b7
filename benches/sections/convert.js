import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { geometricMean, goal, skip, table } from '../support/report.js';
import { Sample } from '../support/sample.js';
import { PIXPUB, SHARED, find, output, scratchFolder, sizes, time } from '../support/tools.js';

/** @typedef {{ raw: number, gzip: number, ms?: number }} Result */

export const title = 'pictures, against pixelart2svg and then svgo';

export function run() {
  const best = publishedSizes();
  const results = pictures().map((file) => {
    const [name, svg] = [basename(file), join(scratchFolder(), 'ours.svg')];
    const ms = time([PIXPUB, 'convert', file, '--out', svg], { before: ['rm', '-f', svg] });
    /** @type {Partial<Result>} */
    const peer = { ...runPeer(file), ...best.get(name) };
    const { raw, gzip } = sizes(svg);
    return { name, raw, gzip, ms, rawShare: raw / (peer.raw ?? NaN), gzipShare: gzip / (peer.gzip ?? NaN), speed: (peer.ms ?? NaN) / ms };
  });
  const rows = results.map((result) => Object.values(result).map((cell) => (Number.isNaN(cell) ? '' : cell)));
  table([['', 'raw', 'gzip', 'ms', 'raw / peer', 'gzip / peer', 'times as fast'], ...rows]);

  const [raw, gzip, speed] = /** @type {const} */ (['rawShare', 'gzipShare', 'speed']).map((key) => results.map((result) => result[key]));
  const peers = 'pixelart2svg and svgo (--peers)';
  if (raw.some(Number.isNaN)) {
    skip('bytes against the peer', `../shared, or ${peers}`);
  } else {
    goal("share of the peer's raw bytes", geometricMean(raw), 'at most', 0.5);
    goal("share of the peer's gzip bytes", geometricMean(gzip), 'at most', 0.65);
    goal('largest share on any file', Math.max(...raw, ...gzip), 'at most', 1);
  }
  if (speed.some(Number.isNaN)) skip('speed against the peer', peers);
  else goal('times as fast as the peer', geometricMean(speed), 'at least', 100);
}

/** The real pictures, or else renderings of the generated site. */
function pictures() {
  const folder = SHARED ? join(SHARED, 'corpus/png') : scratchFolder();
  if (!SHARED) {
    const sample = new Sample();
    for (const subject of ['island', 'town', 'yard', '--object=plant-0', '--object=ground-0']) {
      output(sample.command('render', subject, '--scale', '1', '--out', join(folder, `${subject.replace('--object=', '')}.png`)));
    }
  }
  return readdirSync(folder).map((name) => join(folder, name));
}

/**
 * The peer's sizes for the real pictures, each in its better mode.
 * @returns {Map<string, Result>}
 */
function publishedSizes() {
  const lines = SHARED ? readFileSync(join(SHARED, 'corpus/png-peers.tsv'), 'utf8').trim().split('\n').slice(1) : [];
  return new Map(lines.map((line) => line.split('\t')).map(([name, raw, gzip]) => [name, { raw: Number(raw), gzip: Number(gzip) }]));
}

/**
 * The peer at its fastest: it does not check its output, and `--disjoint` is nearly always its smaller mode too.
 * @param {string} file
 * @returns {Result | undefined}
 */
function runPeer(file) {
  if (!find('pixelart2svg') || !find('svgo')) return undefined;
  const svg = join(scratchFolder(), 'peer.svg');
  const ms = time(['pixelart2svg', '--disjoint', '--no-verify', file, svg], { runs: 1 }) + time(['svgo', '--multipass', svg], { runs: 1 });
  return { ...sizes(svg), ms };
}
