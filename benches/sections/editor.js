import { setTimeout as sleep } from 'node:timers/promises';
import { withChromium } from '../support/chromium.js';
import { goal, median, table } from '../support/report.js';
import { Sample } from '../support/sample.js';

export const title = 'from dropping an item of town in the editor to the new picture';

/** @typedef {{ picture: number, svg: number }} Wait */

const DROPS = 15;
/** A person waits this long between drags, and may hold an item still as long before letting go. */
const PAUSE_MS = 400;

export async function run() {
  const sample = new Sample();
  const compile = sample.timeColdBuild(['town']);
  const watcher = await sample.watch();
  const waits = await withChromium(async (browser) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(watcher.url);
    await page.locator('.scene-card').getByRole('link', { name: 'town', exact: true }).click();
    await page.locator('#picture svg').waitFor();
    const waits = { held: /** @type {Wait[]} */ ([]), flung: /** @type {Wait[]} */ ([]) };
    for (let turn = 0; turn < 2 * DROPS; turn++) {
      const [list, hold] = turn % 2 ? [waits.flung, 0] : [waits.held, PAUSE_MS];
      list.push(await drop(page, [((turn % 5) - 2) * 32, 64 + 24 * Math.floor(turn / 5)], hold));
    }
    return waits;
  });
  await watcher.stop();
  const [held, flung] = [waits.held, waits.flung].map((list) => ({
    picture: median(list.map(({ picture }) => picture)),
    svg: median(list.map(({ svg }) => svg)),
  }));
  table([
    ['town', 'new picture, ms', 'saved SVG, ms'],
    ['drop after a pause', held.picture, held.svg],
    ['drop on the move', flung.picture, flung.svg],
    ['build', '', compile],
  ]);
  goal('drop after a pause to the saved SVG, ms more than a build', held.svg - compile, 'at most', 50);
  goal('drop on the move to the new picture, ms more than a build', flung.picture - compile, 'at most', 50);
}

/**
 * Drags whatever is at a pixel of the scene by one tile. Gives the milliseconds from the release to the end of the first
 * frame with the item in its new place, which may be the server's picture of a dry run, and of the first with the saved SVG.
 * @param {import('playwright-core').Page} page
 * @param {number[]} pixel
 * @param {number} holdMs
 */
async function drop(page, [x, y], holdMs) {
  const [from, to] = await page.locator('#picture svg').evaluate(
    (/** @type {SVGSVGElement} */ svg, pixels) => pixels.map(([x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined).toJSON()),
    [[x, y], [x + 16, y + 8]],
  );
  await sleep(PAUSE_MS);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  const timer = await page.locator('#picture').evaluateHandle((picture) => {
    const timer = { released: 0, picture: 0, svg: 0 };
    addEventListener('pointerup', (event) => (timer.released = event.timeStamp), { capture: true, once: true });
    new MutationObserver((_, observer) => {
      const isSaved = !picture.classList.contains('replaced');
      if (isSaved) observer.disconnect();
      requestAnimationFrame(() =>
        setTimeout(() => {
          timer.picture ||= performance.now();
          if (isSaved) timer.svg = performance.now();
        }),
      );
    }).observe(picture, { attributeFilter: ['class'] });
    return timer;
  });
  await page.mouse.move(to.x, to.y);
  await sleep(holdMs);
  await page.mouse.up();
  await page.waitForFunction((timer) => timer.svg > 0, timer, { polling: 250 });
  return timer.evaluate(({ released, picture, svg }) => ({ picture: Math.max(0, picture - released), svg: svg - released }));
}
