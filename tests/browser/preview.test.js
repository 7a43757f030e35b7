// The page of `pixpub watch` as a preview: what it shows, and how it follows the files.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { scratchFolder, start, until } from './support/common.js';
import { Tab, openSite, watchSite } from './support/editor.js';
import { launchChromium } from './support/engines.js';
import { PIXPUB, copyExample, pixpub, writeSite } from './support/pixpub.js';

const browser = await launchChromium();
after(() => browser.close());

const SCENE = 'scenes/dot.json5';
const square = (colour) => ({
  kind: 'sprite',
  keys: { x: colour },
  layers: [{ map: ['xxxx', 'xxxx', 'xxxx', 'xxxx'] }],
});

/** A square that walks 10 pixels in a second. */
function walkingDot() {
  const motion = { duration: 2000, tracks: [{ item: 'dot', keys: [{ t: 0 }, { t: 1000, move: [10, 0] }] }] };
  const dot = { viewBox: [-8, -8, 32, 24], items: [{ object: 'dot', id: 'dot', at: { px: [0, 0] } }], motion };
  return writeSite({ objects: { dot: square('#ff0000') }, scenes: { dot } });
}

async function openDot(context, options) {
  const opened = await openSite(context, browser, walkingDot(), null, options);
  await opened.page.locator('.scene-card a').click();
  await opened.tab.svg.waitFor();
  return opened;
}

test('the gallery leads to scenes and objects, and a rig can be turned', async (context) => {
  const { tab, page } = await openSite(context, browser, copyExample());
  await tab.sees('.scene-card', /harbour\.svg.*Gzip.* of /);
  await tab.follow('sailor');
  const forward = await tab.svg.innerHTML();
  await page.getByRole('combobox', { name: 'Facing' }).selectOption('left');
  await until('the sailor to turn', async () => (await tab.svg.innerHTML()) !== forward);
  await page.goBack();
  await tab.follow('harbour');
  await tab.sees('#checks', /Copies.*cart \d/);
  await page.getByRole('meter', { name: 'Gzip budget' }).waitFor();
});

test('scrubbing shows exactly what render draws, at a whole zoom', async (context) => {
  const { site, tab } = await openSite(context, browser, copyExample(), 'harbour');
  await tab.sees('output', '2×');
  for (const time of [0, 6420]) {
    await tab.type('Time in seconds', time / 1000);
    pixpub(site.folder, 'render', 'harbour', '--time', `${time}`, '--scale', '2', '--out', 'expected.png');
    const expected = PNG.sync.read(readFileSync(join(site.folder, 'expected.png')));
    const shown = await tab.screenshot(await tab.svg.boundingBox());
    assert.deepEqual([shown.width, shown.height], [expected.width, expected.height]);
    let wrong = 0;
    for (let at = 0; at < expected.data.length; at += 4) {
      wrong += expected.data[at + 3] === 255 && expected.data.readUInt32BE(at) !== shown.data.readUInt32BE(at);
    }
    assert.equal(wrong, 0, `at ${time} ms`);
  }
});

test('it plays by itself unless motion is reduced, and pauses', async (context) => {
  const { tab, page } = await openDot(context, { reducedMotion: 'no-preference' });
  await tab.shows([9, 1], '#ff0000');
  await tab.button('Pause').click();
  await page.getByRole('slider', { name: 'Time' }).fill('1000');
  await tab.shows([13, 1], '#ff0000');
  const states = await tab.svg.evaluate((svg) => svg.getAnimations({ subtree: true }).map((each) => each.playState));
  assert.deepEqual(states, ['paused']);
});

test('a save shows without a reload and keeps the zoom and the time; an error lies over the last good picture', async (context) => {
  const { site, tab, page } = await openDot(context);
  await page.evaluate(() => (globalThis.isSamePage = true));
  await tab.button('Zoom in').click();
  await tab.type('Time in seconds', 1);
  site.replace('objects/dot.json5', '#ff0000', '#0000ff');
  await tab.shows([13, 1], '#0000ff');

  site.replace(SCENE, '"object":"dot"', '"object":"dott"');
  await tab.sees('#errors > div', /last good picture.*Unknown object dott.*dot\.json5:1:/);
  await tab.shows([13, 1], '#0000ff');
  await tab.expectAccessible();

  site.replace(SCENE, '"dott"', '"dot"');
  await page.locator('#errors > *').waitFor({ state: 'detached' });
  await tab.sees('output', '10×');
  assert.equal(await page.evaluate(() => globalThis.isSamePage), true);
});

test('it says when watch has stopped, and that an address without the new token opens nothing', async (context) => {
  const { site, tab, page } = await openDot(context);
  await site.stop();
  await tab.sees('header', 'Not connected');
  const again = await watchSite(site.folder, new URL(site.url).port);
  context.after(again.stop);
  await page.reload();
  await tab.sees('h1:visible', 'This address does not open the site');
  await tab.expectAccessible();
  await page.goto(again.url);
  await tab.sees('.scene-card', 'dot.svg');
});

test('--open puts no token on a command line, but an address that leads to it once', async (context) => {
  const [folder, bin] = [walkingDot(), scratchFolder()];
  const opened = join(bin, 'opened');
  writeFileSync(opened, '');
  writeFileSync(join(bin, 'xdg-open'), `#!/bin/sh\necho "$1" > '${opened}'\n`, { mode: 0o755 });
  const child = await start(PIXPUB, ['watch', '--port', '0', '--open'], { cwd: folder, env: { PATH: bin } });
  context.after(() => child.kill());
  const url = await until('the browser to be started', () => readFileSync(opened, 'utf8').trim());
  const tab = await Tab.open(browser, { url });
  context.after(() => tab.close());
  assert.ok(!url.includes(new URL(tab.page.url()).searchParams.get('token')));
  await tab.page.goto(url);
  await tab.sees('h1:visible', 'This address does not open the site');
});

test("the grounds are the manifest's, and the variants can be switched", async (context) => {
  const { tab, page } = await openSite(context, browser, copyExample(), 'seasons');
  await tab.shows([-33, -27], '#cfeaf0');
  await tab.button('Dark ground').click();
  await tab.shows([-33, -27], '#1c1b33');
  const variants = () =>
    tab.svg.evaluate((svg) => [...svg.querySelectorAll('[data-class]')].map((group) => group.dataset.class).join());
  assert.equal(await variants(), 'summer');
  for (const [label, shown] of [
    ['winter', 'winter'],
    ['All at once', 'summer,autumn,winter'],
  ]) {
    await page.getByRole('combobox', { name: 'Variant' }).selectOption({ label });
    await until(label, async () => (await variants()) === shown);
  }
});

test('the grid shows, and a depth box goes with its item', async (context) => {
  const { tab, page } = await openDot(context);
  assert.equal(await page.locator('#grid').isVisible(), false);
  await tab.button('Grid').click();
  assert.equal(await page.locator('#grid').isVisible(), true);
  await tab.button('Depth boxes').click();
  const left = () => page.locator('#figures .box').evaluate((box) => box.getBoundingClientRect().left);
  const atRest = await left();
  await tab.type('Time in seconds', 1);
  await until('the box to move', async () => (await left()) === atRest + 10 * 8);
});

test('names from the sources stay text, and their classes do not touch the page', async (context) => {
  const markup = '</style><img src=x class=injected>';
  const group = (name) => ({
    group: { class: 'unseen', 'data-class': name },
    items: [{ object: 'a&b #1', layer: markup, at: { px: [0, 0] } }],
  });
  const scene = {
    output: 'odd.svg',
    title: markup,
    layers: [{ id: markup, name: markup }],
    items: [group(markup), group('other')],
  };
  const folder = writeSite({ name: markup, objects: { 'a&b #1': square('#ff0000') }, scenes: { 'é & 100%': scene } });
  const { tab, page } = await openSite(context, browser, folder);
  await tab.follow('é & 100%');
  await tab.shows([1, 1], '#ff0000');
  await tab.click([1, 1]);
  await tab.sees('#inspector', 'a&b #1');
  await tab.sees('#layers', markup);
  await tab.button('Publish').click();
  await page.frameLocator('iframe').getByRole('heading', { level: 1, name: markup }).waitFor();
  assert.equal(await page.locator('.injected').count(), 0);
});
