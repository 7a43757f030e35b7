import { setTimeout as sleep } from 'node:timers/promises';
import { withChromium } from '../support/chromium.js';
import { goal, median, table } from '../support/report.js';
import { Sample } from '../support/sample.js';

export const title = 'from dropping an item of town in the editor to the new picture';

const DROPS = 15;
/** A person holds an item still for a moment before letting go, and again before the next drag. */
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
    const waits = [];
    for (let turn = 0; turn < DROPS; turn++) waits.push(await drop(page, [((turn % 5) - 2) * 32, 80 + 32 * Math.floor(turn / 5)]));
    return waits;
  });
  await watcher.stop();
  table([['town', 'ms'], ['drop to picture', median(waits)], ['build', compile]]);
  goal('ms more than a build', median(waits) - compile, 'at most', 50);
}

/**
 * Drags whatever is at a pixel of the scene by one tile. Gives the milliseconds from the release to the end of the
 * first frame with the new SVG.
 * @param {import('playwright-core').Page} page
 * @param {number[]} pixel
 */
async function drop(page, [x, y]) {
  const [from, to] = await page.locator('#picture svg').evaluate(
    (/** @type {SVGSVGElement} */ svg, pixels) => pixels.map(([x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined).toJSON()),
    [[x, y], [x + 16, y + 8]],
  );
  await sleep(PAUSE_MS);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await sleep(PAUSE_MS);
  const timer = await page.locator('#picture').evaluateHandle((picture) => {
    const timer = { released: 0, ms: 0 };
    addEventListener('pointerup', (event) => (timer.released = event.timeStamp), { capture: true, once: true });
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => (timer.ms = performance.now() - timer.released)));
    }).observe(picture.shadowRoot ?? picture, { childList: true });
    return timer;
  });
  await page.mouse.up();
  await page.waitForFunction((timer) => timer.ms > 0, timer, { polling: 250 });
  return timer.evaluate(({ ms }) => ms);
}
