import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withChromium } from '../support/chromium.js';
import { goal, median, table } from '../support/report.js';
import { Sample } from '../support/sample.js';

export const title = 'the editor: dropping an item of town, a brush stroke, and a gallery of 200 scenes';

/** @typedef {{ picture: number, svg: number }} Wait */

const DROPS = 15;
const STROKES = 9;
const GALLERY_SCENES = 200;
const VIEWPORT = { width: 1440, height: 900 };
/** A person waits this long between drags, and may hold an item still as long before letting go. */
const PAUSE_MS = 400;

export async function run() {
  await drops();
  await timeDrops(10, DROPS / 3);
  await strokes();
  await gallery();
}

async function drops() {
  const { held, flung, compile } = await timeDrops(1, DROPS);
  goal('drop after a pause to the saved SVG, ms more than a build', held.svg - compile, 'at most', 50);
  goal('drop on the move to the new picture, ms more than a build', flung.picture - compile, 'at most', 50);
}

/**
 * Prints and gives the median waits in a town with `scale` times the area.
 * @param {number} scale
 * @param {number} count
 */
async function timeDrops(scale, count) {
  const sample = new Sample({ scale });
  const compile = sample.timeColdBuild(['town']);
  const watcher = await sample.watch();
  const waits = await withChromium(async (browser) => {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(watcher.url);
    await page.locator('.scene-card').getByRole('link', { name: 'town', exact: true }).click();
    await page.locator('#picture svg').waitFor();
    const waits = { held: /** @type {Wait[]} */ ([]), flung: /** @type {Wait[]} */ ([]) };
    for (let turn = 0; turn < 2 * count; turn++) {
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
    [`town, ${scale} times the area`, 'new picture, ms', 'saved SVG, ms'],
    ['drop after a pause', held.picture, held.svg],
    ['drop on the move', flung.picture, flung.svg],
    ['build', '', compile],
  ]);
  return { held, flung, compile };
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
    const observer = new MutationObserver(() => {
      const isSaved = !picture.classList.contains('replaced');
      if (isSaved) observer.disconnect();
      requestAnimationFrame(() =>
        setTimeout(() => {
          timer.picture ||= performance.now();
          if (isSaved) timer.svg = performance.now();
        }),
      );
    });
    observer.observe(picture, { attributeFilter: ['class'] });
    // The saved SVG may come before any dry run does.
    observer.observe(picture.shadowRoot ?? picture, { childList: true });
    return timer;
  });
  await page.mouse.move(to.x, to.y);
  await sleep(holdMs);
  await page.mouse.up();
  await page.waitForFunction((timer) => timer.svg > 0, timer, { polling: 250 });
  return timer.evaluate(({ released, picture, svg }) => ({ picture: Math.max(0, picture - released), svg: svg - released }));
}

/**
 * Watches the sample site with two flat tiles and more scenes, and works its page.
 * @template T
 * @param {Record<string, object>} scenes
 * @param {(page: import('playwright-core').Page, url: string) => Promise<T>} work
 */
async function withScenes(scenes, work) {
  const sample = new Sample();
  for (const [name, top] of [['bench-grass', '#7c7'], ['bench-sand', '#ed9']]) {
    writeFileSync(join(sample.folder, 'objects', `${name}.json`), JSON.stringify({ kind: 'block', size: [1, 1, 0], faces: { top } }));
  }
  for (const [name, scene] of Object.entries(scenes)) writeFileSync(sample.source(name), JSON.stringify({ output: `${name}.svg`, ...scene }));
  const watcher = await sample.watch();
  const result = await withChromium(async (browser) => work(await browser.newPage({ viewport: VIEWPORT }), watcher.url));
  await watcher.stop();
  return result;
}

/** @param {number} side */
function field(side) {
  return { items: [{ keys: { g: 'bench-grass' }, grid: Array(side).fill('g'.repeat(side)) }] };
}

/** A stroke first shows as the object's picture over the scene, and then in the saved SVG. */
async function strokes() {
  const waits = await withScenes({ field: field(100) }, async (page, url) => {
    await page.goto(url);
    await page.locator('.scene-card').getByRole('link', { name: 'field', exact: true }).click();
    await page.locator('#picture svg').waitFor();
    await page.getByRole('button', { name: 'Brush' }).click();
    await page.getByRole('button', { name: 'Paint with bench-sand' }).click();
    const waits = [];
    for (let turn = 0; turn < STROKES; turn++) {
      await sleep(PAUSE_MS);
      await page.mouse.move(600, 250 + 32 * turn);
      const timer = await page.locator('#strokes').evaluateHandle((strokes) => {
        const timer = { pressed: 0, released: 0, shown: 0, saved: 0 };
        addEventListener('pointerdown', (event) => (timer.pressed = event.timeStamp), { capture: true, once: true });
        addEventListener('pointerup', (event) => (timer.released = event.timeStamp), { capture: true, once: true });
        new MutationObserver((_, observer) => {
          const moment = strokes.firstChild ? 'shown' : 'saved';
          if (moment === 'saved') observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => (timer[moment] = performance.now())));
        }).observe(strokes, { childList: true });
        return timer;
      });
      await page.mouse.down();
      await page.waitForFunction((timer) => timer.shown > 0, timer, { polling: 250 });
      await page.mouse.move(760, 250 + 32 * turn, { steps: 5 });
      await page.mouse.up();
      await page.waitForFunction((timer) => timer.saved > 0, timer, { polling: 250 });
      waits.push(await timer.evaluate(({ pressed, released, shown, saved }) => [shown - pressed, saved - released]));
    }
    return waits;
  });
  const [shown, saved] = [0, 1].map((column) => median(waits.map((wait) => wait[column])));
  table([
    ['100 × 100 grid', 'press to first cell, ms', 'release to saved SVG, ms'],
    ['brush', shown, saved],
  ]);
  goal('a brush stroke shows, ms', shown, 'at most', 50);
}

/** The gallery is usable once its scenes can be searched and opened. Their pictures may come later. */
async function gallery() {
  const scenes = Object.fromEntries(Array.from({ length: GALLERY_SCENES }, (_, index) => [`field-${index}`, field(8 + (index % 16))]));
  const [usable, pictured] = await withScenes(scenes, async (page, url) => {
    await page.goto(url, { waitUntil: 'commit' });
    const shownAt = async (/** @type {string} */ selector) =>
      Number(await (await page.waitForFunction((selector) => document.querySelector(selector) && performance.now(), selector)).jsonValue());
    return [await shownAt('.scene-card a'), await shownAt('.scene-card img')];
  });
  table([
    ['gallery', 'usable, ms', 'with pictures, ms'],
    [`${GALLERY_SCENES} more scenes`, usable, pictured],
  ]);
  goal('the gallery is usable, ms', usable, 'at most', 1000);
}
