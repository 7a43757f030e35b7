// Making a whole scene in the editor: its settings, its ground, its items and their motion.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { until } from './support/common.js';
import { openSite } from './support/editor.js';
import { launchChromium } from './support/engines.js';
import { at, on, openFarm, walk, writeFarm } from './support/farm.js';

const browser = await launchChromium();
after(() => browser.close());

const LAWN = on('lawn', 0, 0);
const HEN = on('hen', 1, 3, 0, { id: 'hen' });

test('a scene is made, set up, duplicated, renamed, deleted and brought back', async (context) => {
  const { site, tab, page, saved } = await openFarm(context, browser, { items: [LAWN] });
  const exists = (name) => site.has(`scenes/${name}.json5`);
  await tab.write('Title', 'A farm');
  await tab.write('Background', '#112233');
  await page.getByRole('combobox', { name: 'viewBox' }).selectOption('Fixed');
  await tab.type('Width', 300);
  await tab.button('dark').click();
  await tab.pick('View', 'top-down');
  await tab.write('Output', 'ranch-farm.svg');
  await tab.type('Loop, ms', 6000);
  await tab.type('Tick, ms', 50);
  for (const text of ['title:Afarm', 'background:#112233', ',300,', 'themes:[dark]', 'duration:6000', 'tick:50']) {
    await saved(text);
  }
  await saved('view:top-down');
  await saved('output:ranch-farm.svg');
  await tab.expectAccessible();
  for (const [action, name] of [
    ['Duplicate', 'ranch'],
    ['Rename', 'croft'],
    ['New scene', 'blank'],
  ]) {
    await tab.button(action).click();
    await tab.write('Name', name);
    await tab.sees('#inspector h2', name);
  }
  await tab.sees('#welcome:visible', 'This scene is empty');
  assert.equal(await page.locator('#grid').isVisible(), true);
  await tab.button('Delete').click();
  await tab.sees('#errors > div', 'renamed or deleted');
  assert.deepEqual(['farm', 'ranch', 'croft', 'blank'].map(exists), [true, false, true, false]);
  await tab.button('Undo').click();
  await until('the scene to come back', () => exists('blank'));
});

test('several items are moved, copied, pasted and grouped, each as one step; a layer is renamed', async (context) => {
  const scene = { layers: [{ id: 'a', name: 'Old' }], items: [LAWN, on('pine', 1, 1), HEN] };
  const { tab, page, data, saved } = await openFarm(context, browser, scene);
  await tab.click(at(1, 1));
  await page.keyboard.down('Shift');
  await tab.click(at(1, 3));
  await page.keyboard.up('Shift');
  await tab.sees('#inspector h2', '2 selected');
  await tab.drag(at(1, 1), at(2, 1));
  await saved('[2,1,0]');
  await saved('[2,3,0]');
  for (const key of ['c', 'v']) await page.keyboard.press(`Control+${key}`);
  await saved('id:hen-2,at:{tile:[3,3,0]');
  await tab.sees('#inspector', 'hen-2');
  await page.keyboard.press('Control+g');
  await tab.sees('#inspector', 'group of 2');
  for (let step = 0; step < 3; step++) await tab.button('Undo').click();
  await saved('[1,1,0]');
  assert.deepEqual(data().items, scene.items);

  await page.getByRole('button', { name: /^Old/ }).click();
  await tab.write('Name', 'New');
  await saved('id:a,name:New');
});

test('the gallery is searched, and folds long lists and problems', async (context) => {
  const broken = { items: [on('nothing', 0, 0)] };
  const scenes = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`plot-${index}`, broken]));
  const { tab, page } = await openSite(context, browser, writeFarm({ items: [LAWN] }, { scenes }));
  const counts = () =>
    Promise.all(['.scene-card', 'summary', '.problem:visible'].map((it) => page.locator(it).count()));
  assert.deepEqual(await counts(), [24, 5, 0]);
  await tab.button('Show all 31 scenes').click();
  await page.locator('summary').first().click();
  assert.deepEqual(await counts(), [31, 5, 1]);
  await page.getByRole('searchbox').fill('PLOT-29');
  assert.deepEqual(await counts(), [1, 1, 1]);
  await tab.expectAccessible();
});

test('a key is dragged, timed, posed and paused at; the timeline snaps and zooms', async (context) => {
  const motion = walk({ t: 2000, move: [32, 16] });
  const { tab, page, saved } = await openFarm(context, browser, { items: [LAWN, HEN], motion });
  const ruler = await page.locator('.scrubber').boundingBox();
  await tab.button('hen, key at 2 s').hover();
  await page.mouse.down();
  await page.mouse.move(ruler.x + ruler.width / 2, ruler.y + 50, { steps: 4 });
  await page.mouse.up();
  await until('the key to move', async () => Math.abs((await tab.number('Key time, ms').inputValue()) - 4000) <= 20);
  await tab.type('Key time, ms', 3333);
  await tab.button('hen, key at 3.333 s').waitFor();
  await tab.button('Go to the start').click();
  await page.mouse.click(ruler.x + (ruler.width * 3333) / 8000 + 3, ruler.y + 15);
  await page.getByRole('combobox', { name: "Key's pose" }).selectOption('lamp');
  await page.getByRole('combobox', { name: "Key's state" }).selectOption('lit');
  await saved('t:3333,move:[32,16],pose:lamp,state:lit');
  await tab.button('Pause here').click();
  await saved('{t:4333}');
  await tab.button('Show less time').click();
  assert.equal(await page.locator('#scrubber').getAttribute('max'), '5330');
});

test('the rectangle, the brush, the fill and the eraser paint grids', async (context) => {
  const { tab, page, data, saved } = await openFarm(context, browser, { viewBox: [-80, -20, 160, 100], items: [] });
  const use = async (tool, object) => {
    await tab.button(tool).click();
    if (object) await tab.button(`Paint with ${object}`).click();
  };
  await use('Rectangle', 'grass');
  await tab.drag(at(0, 0), at(3, 2));
  await saved('grid:[gggg,gggg,gggg]');
  await tab.shows(at(3, 2), '#77cc77');
  await use('Brush', 'sand');
  await tab.hold(at(1, 0), at(1, 2));
  await until('the stroke to show', async () => (await page.locator('#strokes image').count()) === 3);
  await page.mouse.up();
  await saved('grid:[gsgg,gsgg,gsgg]');
  await use('Fill');
  await tab.click(at(0, 1));
  await saved('grid:[ssgg,ssgg,ssgg]');
  await use('Eraser');
  await tab.click(at(3, 0));
  await saved('grid:[ssg.,ssgg,ssgg]');
  await use('Brush', 'pine');
  await tab.drag(at(2, 1), at(3, 1));
  await saved('grid:[pp]');
  await tab.button('Undo').click();
  await until('one grid', () => data().items.length === 1);
});

test('a route is drawn by its stops, which drag and wait', async (context) => {
  const { tab, page, saved } = await openFarm(context, browser, { items: [LAWN, HEN] });
  await tab.choose('hen');
  await tab.button('Route').click();
  await tab.click(at(4, 3));
  await tab.click(at(4, 6));
  await tab.number('Wait at stop 2, ms').waitFor();
  // The drag's reply comes while the wait is being typed.
  let release;
  const typed = new Promise((resolve) => (release = resolve));
  await page.route('**/api/edit', (route) => typed.then(() => route.continue()), { times: 1 });
  await tab.drag(at(4, 3), at(5, 3));
  await tab.number('Wait at stop 1, ms').fill('500');
  release();
  await tab.sees('#inspector', '1: 5, 3');
  await page.keyboard.press('Enter');
  await tab.write('Speed', '2.5');
  await saved('via:[[5,3],{wait:500},[4,6]],speed:2.5');
  assert.equal(await page.locator('.handle').count(), 2);
  await tab.expectAccessible();
  await tab.button('Remove stop 1').click();
  await saved('via:[[4,6]]');
});

test("an item's state, hover, click and link are set, and states and themes are tried", async (context) => {
  const { tab, saved } = await openFarm(context, browser, { themes: ['dark'], items: [LAWN, on('lamp', 2, 2)] });
  await tab.choose('lamp');
  await tab.pick('On hover', 'lit');
  await tab.pick('On click', 'lit');
  await tab.write('Link', '/about');
  await saved('hover:lit,click:lit,href:/about,title:/about');
  await tab.shows(at(2, 2), '#333333');
  await tab.pick('Try a state', 'lit');
  await tab.shows(at(2, 2), '#ffdd44');
  await tab.pick('Try a state', '');
  await tab.pick('State', 'lit');
  await tab.pick('Try a theme', 'dark');
  await tab.shows(at(2, 2), '#806f22');
  await tab.expectAccessible();
});

test('the keyboard alone paints, fills, erases, draws a route and selects several', async (context) => {
  const scene = { viewBox: [-80, -40, 160, 80], items: [HEN] };
  const { tab, page, data, saved } = await openFarm(context, browser, scene);
  const paintWith = async (object) => {
    await tab.press('a');
    await page.keyboard.type(object);
    await tab.press('Enter', 'Enter');
  };
  await tab.press('r');
  await paintWith('grass');
  await tab.press('Enter', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  await saved('tile:[0,0,0]},keys:{g:grass},grid:[ggg,ggg,ggg,ggg]');
  await tab.press('p');
  await paintWith('sand');
  await tab.press('Shift+ArrowLeft', 'Escape', 'Shift+ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter');
  await saved('grid:[gsg,gsg,gsg,gsg]');
  await tab.press('f', 'ArrowLeft', 'Enter');
  await saved('grid:[ssg,ssg,ssg,ssg]');
  await tab.press('e', 'Enter');
  await saved('grid:[.sg,ssg,ssg,ssg]');
  await tab.sees('#spoken', 'tile 0, 0, 0');

  await tab.press('v');
  await page.getByRole('tab', { name: 'Library' }).press('ArrowLeft');
  await page.getByRole('tree').press('Home');
  await tab.press('Shift+ArrowDown');
  await tab.sees('#inspector h2', '2 selected');
  await tab.press('Control+ArrowUp', 'Control+Space');
  await tab.sees('#inspector h2', 'hen');
  await tab.press('w', 'ArrowUp', 'ArrowUp', 'Enter');
  await tab.number('Wait at stop 1, ms').waitFor();
  await tab.press('Shift+ArrowRight', 'Enter');
  await saved('via:[[2,1]]');
  assert.equal(data().items.length, 2);
});

test('a brush paints a hill on the level that is chosen, and nothing outside the viewBox', async (context) => {
  const ground = { keys: { g: 'grass' }, grid: ['ggg', 'ggg', 'ggg'] };
  const { tab, data, saved } = await openFarm(context, browser, { viewBox: [-60, -30, 120, 80], items: [ground] });
  await tab.button('Brush').click();
  await tab.button('Paint with hut').click();
  await tab.pick('Level to paint on', '1');
  await tab.drag(at(0, 1, 1), at(1, 1, 1));
  await saved('tile:[0,1,1]},keys:{h:hut},grid:[hh]');
  await tab.click([0, -34]);
  await tab.sees('#notice', 'outside the viewBox');
  assert.deepEqual(data().items[0], ground);
});

test('a text is written, and a social card and a GIF are published', async (context) => {
  const { site, tab, page, saved } = await openFarm(context, browser, { items: [LAWN] });
  await tab.button('Social card').click();
  await tab.write('time of farm-card.png', '500');
  await tab.pick('theme of farm-card.png', 'dark');
  await tab.button('GIF').click();
  await tab.write('file of farm.gif', 'film.gif');
  await saved('file:film.gif');
  await tab.type('Margin', 2);
  await saved('margin:2');
  await tab.expectAccessible();
  await until('the images', () => ['farm-card.png', 'film.gif'].every((it) => site.has(`published/${it}`)));
  assert.equal(PNG.sync.read(readFileSync(join(site.folder, 'published/farm-card.png'))).height, 630);

  await page.getByRole('tab', { name: 'Library' }).click();
  await tab.button('Write Text').press('Enter');
  await tab.write('Text', 'Eggs\\nfor sale');
  await tab.write('Colour', '#123456');
  await tab.type('Scale', 2);
  await saved('text:Eggs\\nforsale,color:#123456,scale:2');
});
