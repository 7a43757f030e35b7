// Groups and included scenes in the editor: their keys, routes, states and links, and what is put on their ground.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { until } from './support/common.js';
import { launchChromium } from './support/engines.js';
import { at, on, openFarm } from './support/farm.js';

const browser = await launchChromium();
after(() => browser.close());

const LAWN = on('lawn', 0, 0);
const CART = { group: { class: 'cart' }, items: [on('hen', 1, 3), on('lamp', 1, 4)] };
/** Ground in a group that sorts in front of what stands on its back tiles. */
const yard = (name, col, more = {}) => ({
  group: { class: name },
  ...more,
  items: [on('lawn', col, 0), on('hut', col + 7, 7, 1), on('hill', col, 0, -1)],
});

test("a group's keys are added, dragged, timed and removed", async (context) => {
  const { tab, page, data, saved } = await openFarm(context, browser, { items: [LAWN, CART] });
  await tab.choose('cart');
  await tab.write('Id', 'cart');
  await saved('id:cart');
  await tab.button('Add key').click();
  await tab.button('cart, key at 0 s').waitFor();
  await tab.type('Time in seconds', 2);
  await tab.drag(at(1, 3), at(3, 3));
  await saved('t:2000,move:[32,16]');
  await tab.shows(at(3, 4), '#333333');
  await tab.type('Key time, ms', 1500);
  await saved('t:1500,move:[32,16]');
  assert.equal(await page.getByRole('combobox', { name: "Key's pose" }).count(), 0);
  await tab.expectAccessible();
  await tab.button('cart, key at 1.5 s').click();
  await page.keyboard.press('Delete');
  await until('the key to go', () => data().motion.tracks[0].keys.length === 1);
  assert.deepEqual(data().items[1].items, CART.items);
});

test('a group gets a route, a state, a hover, a click and a link, and stays selected', async (context) => {
  const { tab, page, data, saved } = await openFarm(context, browser, { items: [LAWN, CART] });
  await tab.choose('cart');
  await tab.pick('State', 'lit');
  await saved('lamp,state:lit');
  await tab.shows(at(1, 4), '#ffdd44');
  await tab.pick('On hover', 'off');
  await tab.pick('On click', 'off');
  await tab.write('Link', '/cart');
  await saved('hover:off,click:off,href:/cart,title:/cart,items');
  await tab.button('Route').click();
  await tab.click(at(4, 3));
  await tab.write('Speed', '2.5');
  await saved('route:{via:[[4,3]],speed:2.5}');
  await page.locator('[aria-label=Speed][value="2.5"]').waitFor();
  await tab.write('Speed', '');
  await saved('route:{via:[[4,3]]}');
  assert.deepEqual(data().items[1].route, { via: [[4, 3]] });
  await page.getByRole('button', { name: /^cart: \d+ keys/ }).waitFor();
});

test('a scene is included from the library, and is put in one group for its link and its route', async (context) => {
  const scenes = { coop: { items: [on('lamp', 0, 0)] } };
  const { tab, page, data, saved } = await openFarm(context, browser, { items: [LAWN] }, { scenes });
  await page.getByRole('tab', { name: 'Library' }).click();
  await tab.button('Include coop').click();
  await tab.click(at(2, 2));
  await saved('scene:coop,at:{tile:[2,2,0]');
  await tab.write('Link', '/coop');
  await tab.sees('#inspector h2', 'coop-group');
  await tab.click(at(2, 2));
  await tab.sees('#inspector h2', /^coop$/);
  await tab.pick('On hover', 'lit');
  await tab.button('Route').click();
  await tab.click(at(5, 2));
  await saved('via:[[5,2]]');
  const { hover, href, items } = data().items[1];
  assert.deepEqual([hover, href, items], ['lit', '/coop', [{ scene: 'coop', at: { tile: [2, 2, 0] } }]]);
  for (let step = 0; step < 3; step++) await tab.button('Undo').click();
  await until('the group to go', () => data().items[1].scene === 'coop');
});

test('what is dropped, dragged or painted on the ground of a group shows there', async (context) => {
  const { tab, page, place } = await openFarm(context, browser, { items: [yard('yard', 0), on('lamp', 9, 0)] });
  await place('hen', at(1, 1));
  await tab.shows(at(1, 1), '#ffffff');
  await tab.drag(at(9, 0), at(2, 0));
  await page.locator('#dry-run').waitFor({ state: 'hidden' });
  await tab.shows(at(2, 0), '#333333');
  await tab.button('Brush').click();
  await tab.button('Paint with pine').click();
  await tab.click(at(0, 3));
  await until('the stroke to be saved', async () => (await page.locator('#strokes > *').count()) === 0);
  await tab.shows(at(0, 3), '#115522');
});

/** The classes of the groups round the hen, outermost first. */
const groupsOfHen = ({ items }) =>
  items.reduce((found, entry) => {
    const inside = entry.items && groupsOfHen(entry);
    return found ?? (entry.object === 'hen' ? [] : inside && [entry.group.class, ...inside]);
  }, undefined);

test('a sprite dragged onto the ground of another group, or of none, moves there in the same undo step', async (context) => {
  const [west, east] = [yard('west', 0), yard('east', 9)];
  west.items.push(on('hen', 1, 1));
  const { tab, page, data } = await openFarm(context, browser, { items: [west, east, on('lawn', 18, 0)] });
  const lands = async (col, groups) => {
    await until(`the hen in ${groups}`, () => `${groupsOfHen(data())}` === `${groups}`);
    await page.locator('#dry-run').waitFor({ state: 'hidden' });
    await tab.shows(at(col, 1), '#ffffff');
  };
  await tab.hold(at(1, 1), at(10, 1));
  await tab.shows(at(10, 1), '#ffffff');
  await page.mouse.up();
  await tab.sees('#notice', "joins the ground's group");
  await lands(10, ['east']);
  await tab.sees('#inspector h2', 'hen');
  await tab.drag(at(10, 1), at(19, 1));
  await lands(19, []);
  await tab.button('Undo').click();
  await lands(10, ['east']);
});

test('a sprite that cannot join the group of its ground says why, and is drawn in front by a click', async (context) => {
  const scenes = { garden: { items: [yard('yard', 0)] } };
  const items = [{ scene: 'garden', at: { tile: [0, 0, 0] } }];
  const { tab, place, saved } = await openFarm(context, browser, { items }, { scenes });
  await place('hen', at(1, 1));
  await tab.sees('#notice', /lawn is drawn over hen.*group of the included scene garden/);
  await tab.shows(at(1, 1), '#55aa55');
  await tab.expectAccessible();
  await tab.button('Draw hen in front').click();
  await saved('hen,depth:front');
  await tab.shows(at(1, 1), '#ffffff');
  await tab.sees('#checks', 'No problems');
  await tab.button('Brush').click();
  await tab.button('Paint with pine').click();
  await tab.click(at(3, 3));
  await tab.button('Draw pine-grid in front').click();
  await tab.shows(at(3, 3), '#115522');
});

test("a variant's copy is a new variant, and a group that its last member leaves goes", async (context) => {
  const variant = (name, col) => ({ group: { 'data-class': name }, items: [on('pine', col, 1)] });
  const items = [LAWN, variant('may', 1), variant('june', 2), { group: { class: 'pen' }, items: [on('hen', 5, 5)] }];
  const { tab, data, saved } = await openFarm(context, browser, { variant: 'june', items });
  await tab.choose('may');
  await tab.button('Duplicate').click();
  await saved('data-class:may-2');
  await tab.sees('#inspector h2', 'may-2');
  await tab.choose('hen');
  await tab.pick('Group', '');
  await until('the group to go', () => data().items.at(-1).object === 'hen' && data().items.length === 5);
});

test('only a side view has buttons that bring an item forward and send it back', async (context) => {
  const items = ['hut', 'sand', 'grass'].map((object) => on(object, 0, 0));
  const { tab, page, data } = await openFarm(context, browser, { view: 'side', items });
  const becomes = (order) => until(order, () => data().items.map(({ object }) => object).join(' ') === order);
  await tab.choose('hut');
  await tab.button('Forward').click();
  await tab.button('Forward').click();
  await becomes('sand grass hut');
  await tab.shows([8, 8], '#cc4444');
  await tab.button('Backward').click();
  await becomes('sand hut grass');
  await page.keyboard.press('Escape');
  await tab.pick('View', 'top-down');
  await until('the new view', () => data().view === 'top-down');
  await tab.choose('hut');
  await tab.button('Snap to tile').waitFor();
  await tab.button('Forward').waitFor({ state: 'detached' });
});
