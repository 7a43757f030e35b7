// Files that are dropped on the editor become sprites, walkers, ground tiles and props.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { unevenGif } from './support/art.js';
import { launchChromium } from './support/engines.js';
import { at, on, openFarm } from './support/farm.js';

const browser = await launchChromium();
after(() => browser.close());

/** A row of square cells. Each has a colour, or is empty, and is painted where `paints` holds. */
function sheet(side, colours, paints = () => true) {
  const png = new PNG({ width: side * colours.length, height: side });
  for (let pixel = 0; pixel < png.width * side; pixel++) {
    const [x, y] = [pixel % png.width, Math.floor(pixel / png.width)];
    const colour = colours[Math.floor(x / side)];
    if (colour && paints(x % side, y)) png.data.write(`${colour.slice(1)}ff`, 4 * pixel, 'hex');
  }
  return PNG.sync.write(png);
}

/** A tile's top with its centre at 16, 16, and a blade of grass that sticks up from it. */
const turf = (x, y) => Math.abs(x - 15.5) + 2 * Math.abs(y - 15.5) <= 16.5 || (x === 16 && y > 3 && y < 9);

async function open(context, items = []) {
  const opened = await openFarm(context, browser, { viewBox: [-80, -30, 160, 100], items });
  const { site, page } = opened;
  return {
    ...opened,
    object: (name) => JSON.parse(site.read(`objects/${name}.json5`)),
    cell: (number) => page.locator('.sheet rect').nth(number).click(),
  };
}

test('a sheet is cut into the states of a walker, and a file that is no picture leaves nothing', async (context) => {
  const { site, tab, page, object, cell } = await open(context, [on('lawn', 0, 0)]);
  await tab.dropFile('goat.png', sheet(8, ['#ffffff', '#eeeeee', '#dddddd']));
  await tab.type('Cell width', 8);
  await cell(0);
  await tab.button('Another state').click();
  for (const number of [2, 1]) await cell(number);
  await tab.expectAccessible();
  await tab.button('Make the object').click();
  await tab.button('Place goat').waitFor();
  assert.deepEqual(object('goat'), {
    kind: 'sprite',
    anchor: 'feet',
    image: '../sheets/goat.png',
    cell: [8, 8],
    ms: 200,
    states: { idle: 0, 'walk-down-right': [2, 1] },
  });
  assert.equal(await page.getByRole('button', { name: 'Place goat#' }).count(), 0);

  await tab.dropFile('junk.png', Buffer.from('junk'));
  await tab.sees('#notice', 'not a PNG');
  await tab.dropFile('hen.png', sheet(8, ['#ffffff']));
  await tab.button('Make the object').click();
  await tab.sees('#notice', 'There is an object hen already');
  assert.deepEqual(['sheets/junk.png', 'sheets/hen.png'].map(site.has), [false, false]);
});

test('a sheet becomes ground to paint with, on which things stand and which routes respect', async (context) => {
  const { tab, page, object, cell, saved, place } = await open(context);
  await tab.dropFile('tiles.png', sheet(32, ['#00aa00', '#aaaa00', '#0000aa'], turf));
  await page.getByRole('radio', { name: 'Ground tiles' }).check();
  for (const number of [0, 1, 2, 1]) await cell(number);
  await tab.write('Name of state 2', 'sea');
  await page.getByRole('checkbox', { name: 'Walkable: sea' }).uncheck();
  await tab.expectAccessible();
  await tab.button('Make the object').click();
  await tab.button('Place tiles#sea').waitFor();
  const { kind, size, anchor, states } = object('tiles');
  assert.deepEqual([kind, size, anchor], ['block', [1, 1, 0], [16, 16]]);
  assert.deepEqual(states, { 0: 0, sea: { frames: [2], walkable: false } });

  await tab.button('Rectangle').click();
  await tab.button('Paint with tiles#0').click();
  await tab.drag(at(0, 0), at(2, 0));
  await tab.button('Paint with tiles#sea').click();
  await tab.click(at(1, 0));
  await saved('grid:[tst]');
  await tab.shows(at(1, 0), '#0000aa');
  await tab.button('Select').click();
  await place('hen', at(0, 0));
  await tab.shows(at(0, 0), '#ffffff');
  await tab.sees('#inspector h2', 'hen');
  await tab.button('Route').click();
  await tab.click(at(2, 0));
  await tab.sees('#notice', /no way/);
});

test("a sheet's painted cells become props, and an animation's frames become states", async (context) => {
  const { tab, page, object, cell, place } = await open(context);
  await tab.dropFile('props.png', sheet(32, ['#aa0000', null, '#00aaaa'], turf));
  await page.getByRole('radio', { name: 'Props' }).check();
  await tab.button('Make the object').click();
  await place('props#2', at(1, 1));
  await tab.shows(at(1, 1), '#00aaaa');
  assert.equal(await page.getByRole('button', { name: 'Place props#' }).count(), 2);

  const chooser = page.waitForEvent('filechooser');
  await tab.button('Add a picture').click();
  await (await chooser).setFiles({ name: 'blink.gif', mimeType: 'image/gif', buffer: unevenGif([100, 300, 50]) });
  await cell(2);
  await tab.button('Another state').press('Enter');
  await tab.press('Tab', '0', ',', '1', 'Tab', 'Tab', 'Enter');
  await tab.button('Place blink').waitFor();
  const states = { idle: 2, 'walk-down-right': [0, 1] };
  assert.deepEqual(object('blink'), { kind: 'sprite', anchor: 'feet', image: '../sheets/blink.gif', states });
});

test('a thing is cropped from a sheet by a drag, and stands and drifts on the ground of a banner', async (context) => {
  const ground = { keys: { g: 'grass' }, grid: ['......', '......', 'gggggg'] };
  const scene = { view: 'side', viewBox: [0, 0, 96, 48], items: [ground] };
  const { site, tab, page, saved, place } = await openFarm(context, browser, scene);
  await tab.dropFile('things.png', sheet(8, ['#aa0000', '#00aaaa', '#aaaa00']));
  const { x, y, width } = await page.locator('.sheet svg').boundingBox();
  const pixel = (across, down) => [x + ((across + 0.5) * width) / 24, y + ((down + 0.5) * width) / 24];
  await page.mouse.move(...pixel(14, 6));
  await page.mouse.down();
  await page.mouse.move(...pixel(9, 1), { steps: 3 });
  await page.mouse.up();
  await tab.button('Make the object').click();
  await place('things', [24, 20]);
  const made = { kind: 'sprite', anchor: 'feet', image: '../sheets/things.png', crop: [9, 1, 6, 6] };
  assert.deepEqual(JSON.parse(site.read('objects/things.json5')), made);
  await saved('px:[24,31]');
  await tab.shows([24, 31], '#00aaaa');
  await tab.shows([24, 32], '#77cc77');

  await tab.pick('Repeat', 'x');
  await tab.write('Drift', '-2.5');
  await saved('repeat:x,drift:[-2.5,0]');
  await tab.button('Backward').click();
  await saved('items:[{object:things');
});
