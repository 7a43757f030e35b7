// The editor puts each gesture and keystroke where the user means it, and what it says is true.
import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { until } from './support/common.js';
import { propose } from './support/editor.js';
import { launchChromium } from './support/engines.js';
import { FARM, at, on, openFarm, walk } from './support/farm.js';

const browser = await launchChromium();
after(() => browser.close());

const LAWN = on('lawn', 0, 0);
const HEN = on('hen', 1, 3, 0, { id: 'hen' });
const variant = (name, ...items) => ({ group: { 'data-class': name }, items });

test('what is dropped or dragged stands on the ground, and a hidden selection is what drags', async (context) => {
  const { tab, page, saved, place } = await openFarm(context, browser, {
    viewBox: [-130, -30, 260, 160],
    items: [LAWN, on('pine', 1, 5), on('hill', 5, 1, 1)],
  });
  await place('hut', at(4, 6));
  await saved('hut,at:{tile:[4,6,1]');
  await tab.drag(at(1, 5), at(5, 1, 1));
  await saved('pine,at:{tile:[5,1,1]');
  await page.locator('#dry-run').waitFor({ state: 'hidden' });
  await tab.type('Level', 0);
  await tab.type('Column', 3);
  await tab.type('Row', 5);
  await saved('pine,at:{tile:[3,5,0]');
  await tab.shows(at(3, 5), '#cc4444');
  await tab.drag(at(3, 5), at(1, 5));
  await saved('pine,at:{tile:[1,5,0]');
  await saved('hut,at:{tile:[4,6,1]');

  await tab.sees('#inspector h2', 'pine');
  await tab.drag(at(1, 5), [0, -60]);
  await tab.sees('#checks .problem', /pine.*never visible/);
  await place('hen', [0, -34]);
  await tab.sees('#notice', 'outside the viewBox');
});

test('keys land on tiles, and Delete, Space and S act on the key', async (context) => {
  const { tab, page, data, saved } = await openFarm(context, browser, { items: [LAWN, HEN], motion: walk() });
  const from = ([x, y]) => [at(1, 3)[0] + x, at(1, 3)[1] + y];
  await tab.choose('hen');
  for (const [time, now, move] of [
    [2, [0, 0], [32, 16]],
    [4, [22, 11], [64, 0]],
    [6, [32, 0], [32, -16]],
  ]) {
    await tab.type('Time in seconds', time);
    await tab.drag(from(now), from(move));
    await saved(`t:${time}000,move:[${move}]`);
    await page.locator('#dry-run').waitFor({ state: 'hidden' });
  }
  assert.equal(await tab.number('Column').count(), 0);
  await page.keyboard.press('Shift+ArrowRight');
  await saved('move:[33,-16]');
  await page.keyboard.press('s');
  await saved('move:[32,-16]');
  await page.keyboard.press('s');
  await tab.sees('#notice', 'leaves the scene as it was');

  for (const time of [6, 4, 2, 0]) {
    await tab.button(`hen, key at ${time} s`).click();
    await page.keyboard.press('Delete');
    await tab.button(`hen, key at ${time} s`).waitFor({ state: 'detached' });
  }
  await page.keyboard.press('k');
  await tab.button('hen, key at 0 s').click();
  assert.deepEqual([data().items.length, data().motion.duration], [2, 8000]);
  await page.keyboard.press('Space');
  await tab.button('Pause').waitFor();
});

test('a sprite joins ground that would be drawn over it, and variants keep the selection apart', async (context) => {
  const season = (name) => variant(name, LAWN, on('pine', 3, 3), on('hut', 7, 7, 1));
  const { site, tab, page, data, place } = await openFarm(context, browser, { items: [season('may'), season('june')] });
  await place('hen', at(0, 0));
  await tab.shows(at(0, 0), '#ffffff');
  const menu = page.getByRole('combobox', { name: 'Variant' });
  await menu.selectOption('june');
  await tab.shows(at(0, 0), '#55aa55');
  await tab.click(at(3, 3));
  await tab.sees('#inspector h2', 'pine');
  site.write(FARM, JSON.stringify({ ...data(), items: [on('sand', -2, 0), ...data().items] }));
  await tab.shows(at(-2, 0), '#eedd99');
  assert.equal(await menu.inputValue(), 'june');
  assert.equal(await page.getByRole('combobox', { name: 'Group' }).inputValue(), '2');
});

test('a double click decides one proposal, which shows its motion and its warnings', async (context) => {
  const scenes = { yard: { items: [LAWN, HEN], motion: walk() } };
  const { site, tab, page } = await openFarm(context, browser, { items: [LAWN] }, { scenes });
  await propose(site.folder, 'Walk', 'scene_key_set', { scene: 'yard', item: 'hen', t: 2000, move: [32, 16] });
  await propose(site.folder, 'Bury', 'scene_place', { scene: 'yard', object: 'pine', tile: [1, 1, -3] });
  await page.getByRole('button', { name: /Proposals.*2/ }).click();
  await tab.button('Bury').click();
  await tab.sees('dialog .problem', 'never visible');
  await tab.button('Walk').click();
  await tab.sees('figcaption', 'yard, at 2 s');
  const picture = () => page.getByAltText('yard before').getAttribute('src');
  const old = await picture();
  site.replace('scenes/yard.json5', '"lawn"', '"sand"');
  await until('a new picture', async () => (await picture()) !== old);

  await tab.button('Reject').click();
  await tab.sees('dialog h3', 'Bury');
  await tab.button('Reject').dispatchEvent('click', { detail: 2 });
  await page.keyboard.press('Escape');
  await tab.button('Publish').dblclick();
  await tab.sees('dialog[open]', 'Published');
  await tab.sees('header .badge', '1');
});

test('a proposal that changes only a later variant shows that variant, and Apply decides one', async (context) => {
  const items = [LAWN, variant('may', on('pine', 1, 1)), variant('june', on('pine', 1, 1, 0, { id: 'late' }))];
  const { site, tab, page } = await openFarm(context, browser, { items });
  await propose(site.folder, 'Move', 'scene_move', { scene: 'farm', item: 'late', tile: [2, 2, 0] });
  await propose(site.folder, 'Name', 'scene_settings', { scene: 'farm', title: 'A farm' });
  await page.getByRole('button', { name: /Proposals.*2/ }).click();
  await tab.button('Move').click();
  await tab.sees('figcaption', 'farm, june');
  const sources = await page.locator('.comparison img').evaluateAll((images) => images.map((image) => image.src));
  assert.equal(new Set(sources).size, 2);
  await tab.button('Apply').dblclick({ delay: 100 });
  await tab.sees('dialog h3', 'Name');
  await tab.button('Apply').dispatchEvent('click', { detail: 2 });
  await tab.press('Escape');
  await tab.button('Publish').click();
  await tab.sees('dialog[open]', 'Published');
  assert.doesNotMatch(site.read(FARM), /A farm/);
});

test("a facing that a key overrides is not offered as the item's", async (context) => {
  const files = { 'objects/doll.json5': { kind: 'rig', parts: { torso: { object: 'pine' } } } };
  const motion = { duration: 4000, tracks: [{ item: 'doll', keys: [{ t: 0, facing: 'left' }] }] };
  const items = [on('doll', 0, 0, 0, { id: 'doll' })];
  const { tab, page, saved } = await openFarm(context, browser, { items, motion }, { files });
  await tab.choose('doll');
  await tab.sees('#inspector', 'its keys set its facing');
  assert.equal(await page.getByRole('radiogroup', { name: 'Facing' }).count(), 0);
  await tab.pick("Key's facing", 'right');
  await saved('t:0,facing:right');
});

test('undo gets past a step that clashes, and names another scene that it changes', async (context) => {
  const scene = { items: [LAWN, on('pine', 1, 1), HEN] };
  const { site, tab, page, saved } = await openFarm(context, browser, scene, { scenes: { yard: { items: [LAWN] } } });
  await tab.choose('pine');
  await tab.button('Remove').click();
  await tab.shows(at(1, 1), '#55aa55');
  assert.equal(await page.evaluate(() => document.activeElement.id), 'stage');
  await tab.click(at(1, 3));
  await tab.type('Row', 4);
  await saved('[1,4,0]');
  site.write(FARM, site.read(FARM).replace(/1, ?4, ?0/, '1,6,0'));
  await tab.shows(at(1, 6), '#ffffff');
  await page.getByRole('combobox', { name: 'Open scene' }).selectOption('yard');
  await tab.sees('#inspector h2', 'yard');
  await tab.button('Undo').click();
  await tab.sees('#notice', 'To skip this step, undo again');
  await tab.button('Undo').click();
  await tab.sees('#notice', /In scenes\/farm.json5, undid: removed pine/);
  await saved('pine');
  await saved('[1,6,0]');
});

test('typing survives saves, menus and thumbnails keep their keys, and a series stays in its group', async (context) => {
  const items = [LAWN, { group: { class: 'grove' }, items: [on('pine', 1, 1)] }, HEN];
  const { site, tab, page, data, saved } = await openFarm(context, browser, { items });
  await tab.choose('hen');
  await tab.number('Column').focus();
  for (let press = 0; press < 4; press++) await page.keyboard.press('ArrowUp');
  await saved('[5,3,0]');
  await tab.shows(at(5, 3), '#ffffff');

  await page.getByRole('textbox', { name: 'Class' }).pressSequentially('pl');
  site.replace(FARM, '"lawn"', '"lawm"');
  await tab.sees('#errors > div', 'last good picture');
  site.replace(FARM, '"lawm"', '"lawn"');
  await page.locator('#errors > *').waitFor({ state: 'detached' });
  await page.keyboard.type('ump\n');
  await saved('class:plump');

  await page.getByRole('combobox', { name: 'Group' }).press('ArrowDown');
  await page.keyboard.press('Escape');
  await page.getByRole('tab', { name: 'Library' }).click();
  await tab.button('Place pine').press('Backspace');
  await page.getByRole('tab', { name: 'Layers' }).click();
  await tab.choose('grove');
  await page.getByRole('tab', { name: 'Library' }).click();
  await tab.button('Place pine').click();
  await page.keyboard.down('Shift');
  for (const col of [2, 3]) await tab.click(at(col, 1));
  await page.keyboard.up('Shift');
  await saved('[3,1,0]');
  assert.deepEqual(
    data()
      .items.map((entry) => entry.items?.length ?? entry.object)
      .sort(),
    [3, 'hen', 'lawn'],
  );

  await page.keyboard.press('Escape');
  await page.keyboard.down('Control');
  await tab.drag([-8, -4], [40, 36]);
  await page.keyboard.up('Control');
  await tab.sees('#inspector h2', '3 selected');
  await page.keyboard.press('Delete');
  await until('the emptied group to go', () => data().items.length === 2);
});

test('the gallery and the stage say what is so', async (context) => {
  const scenes = { twin: { output: 'same.svg', items: [] }, other: { output: 'same.svg', items: [] } };
  const { site, tab, page } = await openFarm(context, browser, { items: [LAWN] }, { scenes });
  await tab.sees('#checks .amount', 'B');
  const raw = site.read('published/farm.svg').length;
  site.write('budgets.toml', `[output."farm.svg"]\nraw = ${raw - 1}`);
  await tab.sees('#checks .over', `${raw.toLocaleString('en')} B, over ${(raw - 1).toLocaleString('en')} B`);

  await page.route(/api\/gallery/, () => {});
  await page.goBack();
  await tab.sees('.scene-card', 'farm');
  assert.doesNotMatch(await page.locator('#gallery').innerText(), /not published/);
  await page.unrouteAll();
  site.replace(FARM, '"lawn"', '"lawm"');
  await page.reload();
  await until('three broken scenes', async () => (await page.getByText('has errors').count()) === 3);
  assert.doesNotMatch(await page.locator('.site-head').innerText(), /0 B/);

  await page.getByRole('link', { name: 'farm', exact: true }).click();
  await tab.sees('#errors > div', 'The errors keep it from being drawn');
  renameSync(join(site.folder, FARM), join(site.folder, 'scenes/ranch.json5'));
  await tab.sees('#errors > div', 'renamed or deleted');
});

test('the arrows work the scrubber, and Tab goes on from it round the whole page', async (context) => {
  const { tab, page } = await openFarm(context, browser, { items: [LAWN, HEN], motion: walk() });
  await tab.choose('hen');
  await page.getByRole('slider', { name: 'Time' }).press('ArrowRight');
  assert.equal(await tab.number('Time in seconds').inputValue(), '0.01');
  await until('Tab to reach the stage', async () => {
    await tab.press('Tab');
    return page.evaluate(() => document.activeElement.id === 'stage');
  });
});

test('paused on the very time of a step, the stage shows that step', async (context) => {
  const motion = { ...walk({ t: 3000, move: [30, 0] }), duration: 7000 };
  const { tab } = await openFarm(context, browser, { items: [LAWN, HEN], motion });
  for (let step = 1; step <= 12; step++) {
    await tab.type('Time in seconds', step / 10);
    assert.equal(await tab.colour([at(1, 3)[0] + 2 + step, at(1, 3)[1]]), '#ffffff', `step ${step}`);
  }
});

test('the sheet of an object that no scene places is followed', async (context) => {
  const png = (red) =>
    PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([red, 0, 0, 255]) }));
  const files = { 'sheets/ant.png': png(0), 'objects/ant.json5': { kind: 'sprite', image: '../sheets/ant.png' } };
  const { site, tab, page } = await openFarm(context, browser, { items: [LAWN] }, { files });
  await page.goBack();
  await tab.follow('ant');
  await tab.shows([0, 0], '#000000');
  site.write('sheets/ant.png', png(255));
  await tab.shows([0, 0], '#ff0000');
});
