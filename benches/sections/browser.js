import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { withChromium } from '../support/chromium.js';
import { goal, median, skip, table } from '../support/report.js';
import { Sample, plainSvg } from '../support/sample.js';
import { scratchFolder } from '../support/tools.js';

export const title = 'inline scenes in Chromium';

const LOADS = 7;
const PLAY_MS = 1500;
/** Frame rates that differ by less than this share are the same, as far as a few seconds can tell. */
const NOISE = 0.05;

export async function run() {
  const built = new Sample().build();
  const plain = plainSvg('island');
  const files = { island: built.island.path, crowd: built.crowd.path, ...(plain && { 'plain island': plain }) };
  const loads = Object.values(files).map(() => /** @type {number[][]} */ ([]));
  await withChromium(async (browser) => {
    // Taking turns spreads any disturbance over all of them.
    for (let turn = 0; turn < LOADS; turn++) {
      for (const [index, file] of Object.values(files).entries()) loads[index].push(await play(browser, file));
    }
  });
  const figures = loads.map((runs) => runs[0].map((_, column) => median(runs.map((figures) => figures[column]))));
  table([['', 'first paint, ms', 'work a frame, ms', 'frames a second'], ...Object.keys(files).map((name, index) => [name, ...figures[index]])]);

  const [[paint, work, rate], [, , crowdRate], plainFigures] = figures;
  if (plainFigures) {
    goal("island's first paint, against plain", paint / plainFigures[0], 'at most', 1);
    goal("island's frame rate, against plain", rate / plainFigures[2], 'at least', 1 - NOISE);
    goal("island's work a frame, against plain", work / plainFigures[1], 'at most', 1);
  } else {
    skip('island against the plain encoding', '../shared');
  }
  goal("crowd's frame rate, against 60 or island's if that is lower", crowdRate / Math.min(60, rate), 'at least', 1 - NOISE);
}

/**
 * Loads an SVG inline, 800 pixels wide. Gives its first paint, the main thread's work for a frame, and the frame rate.
 * @param {import('playwright-core').Browser} browser
 * @param {string} svg
 */
async function play(browser, svg) {
  const file = join(scratchFolder(), 'page.html');
  writeFileSync(file, `<!doctype html><style>svg { width: 800px }</style>${readFileSync(svg, 'utf8')}`);
  const page = await browser.newPage({ viewport: { width: 900, height: 700 } });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () => 1000 * Number((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value);
  await page.goto(pathToFileURL(file).href);
  await page.waitForFunction(() => performance.getEntriesByName('first-contentful-paint').length > 0);
  const paint = await page.evaluate(() => performance.getEntriesByName('first-contentful-paint')[0].startTime);
  const before = await busyMs();
  const [frames, ms] = await page.evaluate(async (duration) => {
    const start = await new Promise(requestAnimationFrame);
    let [count, now] = [0, start];
    for (; now - start < duration; count++) now = await new Promise(requestAnimationFrame);
    return [count, now - start];
  }, PLAY_MS);
  const work = ((await busyMs()) - before) / frames;
  await page.close();
  return [paint, work, (1000 * frames) / ms];
}
