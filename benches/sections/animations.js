import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { goal, table } from '../support/report.js';
import { PIXPUB, output, peakMemory, scratchFolder, sizes } from '../support/tools.js';

export const title = 'long GIFs of 480 × 270 pixels';

const GENERATOR = fileURLToPath(new URL('../support/animations.py', import.meta.url));

export function run() {
  const results = ['pan', 'parallax', 'sprites'].flatMap((kind) => [30, 300].map((frames) => convert(kind, frames)));
  table([['', 'frames', 'raw', 'gzip', 'elements', 'MB'], ...results.map(Object.values)]);
  for (const { kind, frames, elements, memory } of results) {
    if (frames === 30) goal(`${kind}, 30 frames: elements in the browser`, elements, 'at most', 10_000);
    else goal(`${kind}, 300 frames: peak memory in MB`, memory, 'at most', 250);
  }
}

/**
 * @param {string} kind
 * @param {number} frames
 */
function convert(kind, frames) {
  const [gif, svg] = ['loop.gif', 'loop.svg'].map((name) => join(scratchFolder(), name));
  output(['python3', '-B', GENERATOR, kind, `${frames}`, gif]);
  const memory = peakMemory([PIXPUB, 'convert', gif, '--out', svg]);
  return { kind, frames, ...sizes(svg), elements: countElements(readFileSync(svg, 'utf8')), memory };
}

/**
 * The elements that a browser holds: each `<use>` has a clone of the definition that it names, which comes before it.
 * @param {string} svg
 */
function countElements(svg) {
  /** @type {Map<string | undefined, number>} */
  const sizeOf = new Map();
  const open = [];
  let count = 0;
  for (const [tag] of svg.matchAll(/<[^>]+>/g)) {
    if (!tag.startsWith('</')) {
      open.push({ id: tag.match(/ id="(.*?)"/)?.[1], before: count });
      count += 1 + (sizeOf.get(tag.match(/ href="#(.*?)"/)?.[1]) ?? 0);
    }
    const closed = tag.startsWith('</') || tag.endsWith('/>') ? open.pop() : undefined;
    if (closed?.id) sizeOf.set(closed.id, count - closed.before);
  }
  return count;
}
