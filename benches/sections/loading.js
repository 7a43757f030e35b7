import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { goal, table } from '../support/report.js';
import { PIXPUB, output, peakMemory, scratchFolder, time, writeJson } from '../support/tools.js';

export const title = 'sites with much more art than a scene can use';

export function run() {
  const [alone, beside] = [0, 14].map(besideUnusedGifs);
  const refused = tooManyBlocks(30);
  table([['', 'ms', 'MB'], ['one block', ...alone], ['beside 14 unused long GIFs', ...beside], ['30 blocks of 200 × 185 tiles', ...refused]]);
  goal('unused GIFs, times the time', beside[0] / alone[0], 'at most', 1.5);
  goal('unused GIFs, times the memory', beside[1] / alone[1], 'at most', 1.5);
  goal('refusing too much art, times the memory of one block', refused[1] / alone[1], 'at most', 1.5);
}

/**
 * Milliseconds and megabytes to publish a scene whose PNG has changed, so that pixpub asks whether that file is a source.
 * @param {number} count
 */
function besideUnusedGifs(count) {
  const site = siteOfBlocks(1, [1, 1, 0]);
  for (let index = 0; index < count; index++) writeFileSync(join(site, `objects/film-${index}.gif`), longGif(index));
  const build = [PIXPUB, 'build', '--no-cache', '--site', site];
  const block = join(site, 'objects/0.json');
  const before = ['sh', '-c', 'sed -i s/#f00/#100/ "$0" && "$@" && sed -i s/#100/#f00/ "$0"', block, ...build];
  output(before);
  const megabytes = peakMemory(build);
  return [time(build, { before }), megabytes];
}

/**
 * Milliseconds and megabytes to refuse a scene that is past the limit on art.
 * @param {number} count
 */
function tooManyBlocks(count) {
  const build = ['build', '--no-cache', '--site', siteOfBlocks(count, [200, 185, 0])];
  const { stderr } = spawnSync(PIXPUB, build, { encoding: 'utf8' });
  if (!stderr.includes('brings the art')) throw new Error(`The scene was not refused for its art:\n${stderr}`);
  const refused = ['sh', '-c', '! "$@"', 'sh', PIXPUB, ...build];
  return [time(refused), peakMemory(refused)];
}

/**
 * @param {number} count
 * @param {number[]} size
 */
function siteOfBlocks(count, size) {
  const site = scratchFolder();
  const items = Array.from({ length: count }, (_, index) => ({ object: `${index}`, at: { px: [index, 0] } }));
  writeJson(join(site, 'manifest.json'), { format: 2 });
  items.forEach(({ object }, index) => writeJson(join(site, `objects/${object}.json`), { kind: 'block', size, faces: { top: `#${100 + index}` } }));
  writeJson(join(site, 'scenes/blocks.json'), { output: 'blocks.svg', image: { file: 'blocks.png' }, items });
  return site;
}

/**
 * 500 frames of 480 × 270 pixels, each of which adds a dot to the one before.
 * @param {number} red
 */
function longGif(red) {
  const words = (/** @type {number[]} */ ...values) => values.flatMap((value) => [value & 255, value >> 8]);
  const header = [...Buffer.from('GIF89a'), ...words(480, 270), 0x80, 0, 0, red, 0, 0, 255, 255, 255];
  // The last five bytes are one pixel of the first colour, compressed.
  const frame = (/** @type {number} */ index) => [0x2c, ...words(index % 480, Math.floor(index / 480), 1, 1), 0, 2, 2, 0x44, 1, 0];
  return Buffer.from([...header, ...Array.from({ length: 500 }, (_, index) => frame(index)).flat(), 0x3b]);
}
