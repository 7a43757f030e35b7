// Times the editor from dropping an item to the new picture, against compiling that scene.
//   node benches/editor.js PIXPUB SITE SCENE
// It works on a copy of the site, prints a Markdown table, and exits with 1 if the goal is missed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

/** @import { Page } from 'playwright-core' */

const RUNS = 15;
const ALLOWANCE_MS = 50;
/** Long enough for the rebuild after one drop to end before the next. */
const REST_MS = 500;

const [program, site, scene] = process.argv.slice(2);
if (!scene) throw new Error('Usage: node benches/editor.js PIXPUB SITE SCENE');
const pixpub = resolve(program);

/** @param {number[]} times */
function median(times) {
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

/** @param {string} folder */
function compileTime(folder) {
  const started = performance.now();
  execFileSync(pixpub, ['build', scene, '--no-cache'], { cwd: folder, stdio: 'ignore' });
  return performance.now() - started;
}

/**
 * In the page: the milliseconds from the next release of the pointer until the new SVG is in the document, and until
 * the end of the frame that draws it.
 * @returns {Promise<number[]>}
 */
async function timeNextDrop() {
  /** @type {Event} */
  const release = await new Promise((done) => addEventListener('pointerup', done, { once: true }));
  const picture = /** @type {ShadowRoot} */ (document.getElementById('picture')?.shadowRoot);
  await new Promise((done) => new MutationObserver(done).observe(picture, { childList: true }));
  const arrived = performance.now();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return [arrived - release.timeStamp, performance.now() - release.timeStamp];
}

/**
 * Drags the item in the middle of the stage along its row, and then undoes that.
 * @param {Page} page
 */
async function drop(page) {
  const stage = await page.locator('#stage').boundingBox();
  if (!stage) throw new Error('The stage does not show.');
  const [x, y] = [stage.x + stage.width / 2, stage.y + stage.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 64, y + 32);
  await page.locator('#trial').waitFor();
  await page.waitForTimeout(REST_MS);
  const timing = await page.evaluateHandle(`({ times: (${timeNextDrop})() })`);
  await page.mouse.up();
  const times = await timing.evaluate((/** @type {any} */ timing) => timing.times);
  await page.keyboard.press('Control+z');
  await page.waitForTimeout(REST_MS);
  return /** @type {number[]} */ (times);
}

/** @param {string} folder */
async function dropTimes(folder) {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  const watch = spawn(pixpub, ['watch', '--port', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [line] = await once(createInterface(watch.stdout), 'line');
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' });
    await page.goto(line.match(/http:\S+/)[0]);
    await page.locator('.scene-card').getByRole('link', { name: scene, exact: true }).click();
    await page.locator('#checks h2').waitFor();
    const times = [];
    while (times.length < RUNS) times.push(await drop(page));
    return times;
  } finally {
    watch.kill();
    await browser.close();
  }
}

const folder = mkdtempSync(join(tmpdir(), 'pixpub-bench-'));
try {
  cpSync(site, folder, { recursive: true });
  const compile = median(Array.from({ length: RUNS }, () => compileTime(folder)));
  const drops = await dropTimes(folder);
  const [arrived, drawn] = [0, 1].map((column) => median(drops.map((times) => times[column])));
  const goal = compile + ALLOWANCE_MS;
  const cells = [compile, arrived, drawn, goal].map((ms) => `${ms.toFixed(0)} ms`);
  console.log('| Scene | Compile | Drop to the new SVG | Drop to its first frame | Goal | Met |\n|---|--:|--:|--:|--:|---|');
  console.log(`| \`${scene}\` | ${cells.join(' | ')} | ${drawn <= goal ? 'yes' : 'no'} |`);
  process.exitCode = drawn <= goal ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
