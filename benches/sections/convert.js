import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PNG } from 'pngjs';
import { seeded } from '../support/art.js';
import { geometricMean, goal, skip, table } from '../support/report.js';
import { Sample } from '../support/sample.js';
import { PIXPUB, SHARED, find, output, scratchFolder, sizes, time } from '../support/tools.js';

/** @typedef {{ raw: number, gzip: number, ms?: number }} Result */

export const title = 'pictures, against pixelart2svg and then svgo';

/** Tilesets and Aseprite exports in the corpus to which the encoder was not tuned. */
const HELD_OUT = [
  'tiled/tiled-examples/buch-outdoor.png',
  'tiled/iso-sandbox/isometric-sandbox-sheet.png',
  'tiled/unhaunter/img/spritesheetA_6x6x10.png',
  'aseprite/unhaunter/characters-model1-demo.png',
  'aseprite/asefile/indexed_01.png',
  'aseprite/asefile/tilemap_multi.png',
];
const CROPS = [[48, 48], [128, 64]];
const PEERS = 'pixelart2svg and svgo (--peers)';

export function run() {
  tuned();
  if (SHARED && hasPeer()) heldOut(SHARED);
  else skip('pictures that were not tuned to', `../shared, and ${PEERS}`);
}

function tuned() {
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
  if (raw.some(Number.isNaN)) {
    skip('bytes against the peer', `../shared, or ${PEERS}`);
  } else {
    goal("share of the peer's raw bytes", geometricMean(raw), 'at most', 0.6);
    goal("share of the peer's gzip bytes", geometricMean(gzip), 'at most', 0.65);
    goal('largest share on any file', Math.max(...raw, ...gzip), 'at most', 1);
  }
  if (speed.some(Number.isNaN)) skip('speed against the peer', PEERS);
  else goal('times as fast as the peer', geometricMean(speed), 'at least', 100);
}

/** @param {string} shared */
function heldOut(shared) {
  const results = HELD_OUT.flatMap((name) => withCrops(join(shared, 'corpus', name))).map((file) => {
    const [ours, flat] = [[], ['--flat']].map((options) => {
      const svg = join(scratchFolder(), 'ours.svg');
      output([PIXPUB, 'convert', file, '--out', svg, '--force', ...options]);
      return sizes(svg);
    });
    const modes = [['--disjoint'], []].map((mode) => peerSizes(file, mode));
    const [raw, gzip] = /** @type {const} */ (['raw', 'gzip']).map((kind) => ours[kind] / Math.min(...modes.map((peer) => peer[kind])));
    return { name: basename(file), ...ours, rawShare: raw, gzipShare: gzip, flatShare: ours.gzip / flat.gzip };
  });
  table([['not tuned to', 'raw', 'gzip', 'raw / peer', 'gzip / peer', 'gzip / --flat'], ...results.map(Object.values)]);
  goal("not tuned to: share of the peer's raw bytes", geometricMean(results.map((result) => result.rawShare)), 'at most', 0.6);
  goal("not tuned to: share of the peer's gzip bytes", geometricMean(results.map((result) => result.gzipShare)), 'at most', 0.7);
  goal("not tuned to: largest share of the peer's gzip bytes", Math.max(...results.map((result) => result.gzipShare)), 'at most', 1);
  goal('not tuned to: largest share of the gzip bytes with --flat', Math.max(...results.map((result) => result.flatShare)), 'at most', 1);
}

/**
 * A picture, and a crop of each size from a seeded place that has at least four colours.
 * @param {string} file
 */
function withCrops(file) {
  const [whole, random] = [PNG.sync.read(readFileSync(file)), seeded(2)];
  const crops = CROPS.filter(([width, height]) => 2 * width * height < whole.width * whole.height).map(([width, height]) => {
    const [crop, path] = [new PNG({ width, height }), join(scratchFolder(), `${basename(file, '.png')}-${width}x${height}.png`)];
    do PNG.bitblt(whole, crop, random(whole.width - width), random(whole.height - height), width, height, 0, 0);
    while (new Set(crop.data.toString('hex').match(/.{8}/g)).size < 4);
    writeFileSync(path, PNG.sync.write(crop));
    return path;
  });
  return [file, ...crops];
}

function hasPeer() {
  return Boolean(find('pixelart2svg') && find('svgo'));
}

/**
 * @param {string} file
 * @param {string[]} mode
 */
function peerSizes(file, mode) {
  const svg = join(scratchFolder(), 'peer.svg');
  output(['pixelart2svg', ...mode, '--no-verify', file, svg]);
  output(['svgo', '--multipass', svg]);
  return sizes(svg);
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
  if (!hasPeer()) return undefined;
  const svg = join(scratchFolder(), 'peer.svg');
  const ms = time(['pixelart2svg', '--disjoint', '--no-verify', file, svg], { runs: 1 }) + time(['svgo', '--multipass', svg], { runs: 1 });
  return { ...sizes(svg), ms };
}
