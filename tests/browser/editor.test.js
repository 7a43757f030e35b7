// The editor, worked with the mouse and the keyboard on a copy of the example site.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { until } from './support/common.js';
import { HARBOUR, Tab, openSite, propose } from './support/editor.js';
import { launchChromium } from './support/engines.js';
import { copyExample } from './support/pixpub.js';

const browser = await launchChromium();
after(() => browser.close());

/** A pixel of the pine, from its anchor at tile [5, 5, 1]. */
const PINE = [0, 50];
const PINE_LINE = "{ object: 'pine', id: 'pine', layer: 'town', at: { tile: [5, 5, 1] } }";
/** The same pixel when it stands at [1, 3, 1], just behind the red house, and a pixel of the wall that it reaches. */
const BEHIND = [-32, 2];
const WALL = [-34, 10];

async function openHarbour(context) {
  const folder = copyExample();
  // A second large scene would only make each test wait for its build.
  rmSync(join(folder, 'site-example/art/scenes/harbour-plain.json5'));
  const opened = await openSite(context, browser, folder, 'harbour');
  const { site, page } = opened;
  return {
    ...opened,
    original: site.read(HARBOUR),
    async undo(steps) {
      for (let step = 0; step < steps; step++) {
        const before = site.read(HARBOUR);
        await page.keyboard.press('Control+z');
        await until('an undo', () => site.read(HARBOUR) !== before);
      }
    },
    saved: (pattern, file = HARBOUR) => until(`${pattern} in ${file}`, () => pattern.test(site.read(file))),
  };
}

const isPineFirst = (text) => text.indexOf("id: 'pine'") < text.indexOf("id: 'red-house'");

test('dragging the pine behind the red house hides it as it goes, sorts the file, and is one undo step', async (context) => {
  const { site, tab, page, original, saved, undo } = await openHarbour(context);
  const wall = await tab.colour(WALL);
  const needles = await tab.colour([WALL[0] - BEHIND[0] + PINE[0], WALL[1] - BEHIND[1] + PINE[1]]);
  const pine = await tab.colour(PINE);
  assert.notEqual(wall, needles);

  await tab.hold(PINE, BEHIND);
  await tab.sees('#hint', 'column 1, row 3, level 1');
  assert.notEqual(await tab.colour(PINE), pine);
  assert.equal(await tab.colour(WALL), wall);
  assert.equal(site.read(HARBOUR), original);

  await page.mouse.up();
  await saved(/id: 'pine'.*tile: \[1, 3, 1\]/);
  await page.locator('#dry-run').waitFor({ state: 'hidden' });
  assert.equal(await tab.colour(WALL), wall);
  assert.deepEqual([isPineFirst(original), isPineFirst(site.read(HARBOUR))], [false, true]);
  await tab.sees('[role=treeitem][aria-selected=true]', 'pine');
  assert.equal(await tab.number('Row').inputValue(), '3');

  await page.getByRole('radio', { name: 'Front' }).click();
  await saved(/id: 'pine'.*depth: 'front'/);
  await tab.shows(WALL, needles);
  await page.getByRole('radio', { name: 'Back' }).click();
  await saved(/id: 'pine'.*depth: 'back'/);
  await tab.shows(WALL, wall);
  await page.getByRole('radio', { name: 'Auto' }).click();
  await saved(/id: 'pine', layer: 'town', at/);

  await undo(4);
  assert.equal(site.read(HARBOUR), original);
  await tab.shows(PINE, pine);
  assert.equal(await tab.number('Row').inputValue(), '5');
  assert.equal(await tab.button('Undo').isDisabled(), true);
  await tab.button('Redo').click();
  await saved(/id: 'pine'.*tile: \[1, 3, 1\]/);
});

test('Escape cancels a drag, Shift drags by pixel and Alt by level', async (context) => {
  const { site, tab, page, original, saved } = await openHarbour(context);
  await tab.hold(PINE, BEHIND);
  await page.locator('#dry-run').waitFor();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await page.locator('#dry-run').waitFor({ state: 'hidden' });
  assert.equal(site.read(HARBOUR), original);

  await page.keyboard.down('Alt');
  await tab.drag(PINE, [0, 34]);
  await page.keyboard.up('Alt');
  await saved(/id: 'pine'.*tile: \[5, 5, 2\]/);
  await page.keyboard.down('Shift');
  await tab.drag([0, 34], [-7, 37]);
  await page.keyboard.up('Shift');
  await saved(/id: 'pine'.*px: \[-7, 51\], level: 2/);
});

test("the inspector sets a level, a footprint, a facing, and a group's depth and class", async (context) => {
  const { tab, page, saved } = await openHarbour(context);
  await tab.click(PINE);
  await tab.type('Level', 2);
  await saved(/id: 'pine'.*tile: \[5, 5, 2\]/);
  await tab.button('Increase Wide').dblclick();
  await saved(/footprint: \[3, 1\]/, 'site-example/art/objects/plants/pine.json5');
  await tab.type('Deep', 1.6);
  await saved(/footprint: \[3, 2\]/, 'site-example/art/objects/plants/pine.json5');

  await page.getByRole('textbox', { name: 'Class' }).fill('tall');
  await tab.click([-40, 20]);
  await saved(/id: 'pine', class: 'tall'/);
  await tab.sees('#inspector h2', 'red-house');

  await tab.choose('cat');
  await tab.type('Level', 3);
  await saved(/'cat'.*px: \[-64, 83\], level: 3/);
  assert.equal(await page.getByRole('radiogroup', { name: 'Facing' }).count(), 0);

  await tab.choose('sailor');
  await tab.sees('#inspector', 'The way that its route goes');
  await tab.button('Remove route').click();
  await page.getByRole('radio', { name: 'Left' }).click();
  await saved(/id: 'sailor'[^{]*facing: 'left'/);

  await tab.choose('enter · 4');
  await page.getByRole('radio', { name: 'Front' }).click();
  await saved(/'data-step': '4' },\s+depth: 'front'/);
  await page.getByRole('textbox', { name: 'Class' }).fill('crane');
  await page.keyboard.press('Enter');
  await saved(/class: 'crane', 'data-step': '4'/);
});

test('a box gets its value back on Escape, and when what was typed is refused', async (context) => {
  const { site, tab, page, original } = await openHarbour(context);
  const id = page.getByRole('textbox', { name: 'Id' });
  await tab.choose('sailor');
  await id.fill('captain');
  await id.press('Escape');
  await id.fill('cart');
  await id.press('Enter');
  await tab.sees('#notice', 'Another item has the id');
  assert.deepEqual([await id.inputValue(), site.read(HARBOUR)], ['sailor', original]);
});

test('the keyboard alone places, moves, snaps, duplicates and removes', async (context) => {
  const { site, tab, page, original, saved, undo } = await openHarbour(context);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('a');
  await page.keyboard.type('anch');
  await press('ArrowDown', 'Enter');
  await saved(/'anchor'.*tile: \[6, 5, 1\]/);
  await tab.sees('#inspector h2', 'anchor');
  await press('PageUp', 'ArrowLeft', 'ArrowDown', 'ArrowDown');
  await saved(/'anchor'.*tile: \[5, 7, 2\]/);
  await press('Shift+ArrowRight');
  await saved(/'anchor'.*px: \[-31, 64\], level: 2/);
  await press('s', 'd');
  await saved(/'anchor'.*tile: \[5, 7, 2\].*'anchor'.*tile: \[6, 7, 2\]/s);
  await press('Delete');
  await until('one anchor', () => site.read(HARBOUR).match(/'anchor'/g).length === 1);
  await undo(9);
  assert.equal(site.read(HARBOUR), original);

  await page.getByRole('tab', { name: 'Library' }).press('ArrowLeft');
  await page.getByRole('tree').press('End');
  await tab.sees('#inspector h2', 'gull');
});

test('an object dragged from the library stands on what it is dropped on', async (context) => {
  const { tab, page, saved } = await openHarbour(context);
  await page.getByRole('tab', { name: 'Library' }).click();
  await tab.button('Place anchor').hover();
  await page.mouse.down();
  await page.mouse.move(...(await tab.onScreen([-16, 40])), { steps: 4 });
  await page.locator('#dry-run').waitFor();
  await page.mouse.up();
  await saved(/'anchor'.*tile: \[3, 4, 1\]/);
  await tab.button('Place anchor').click();
  await tab.click([0, 192]);
  await saved(/'anchor'.*tile: \[12, 12, 0\]/);
});

test('moving a layer moves its items, and playing leaves the rows alone', async (context) => {
  const { tab, page, saved } = await openHarbour(context);
  await page.getByRole('button', { name: /^Town/ }).click();
  await tab.drag(PINE, [16, 58]);
  await saved(/id: 'red-house'.*tile: \[2, 4, 1\].*id: 'cart'.*tile: \[11, 4, 1\]/s);
  await saved(/'crates'.*tile: \[0, 8, 1\]/);
  await page.locator('#dry-run').waitFor({ state: 'hidden' });
  await tab.choose('cart');
  const rows = await page.getByRole('treeitem').allTextContents();
  await tab.type('Time in seconds', 6);
  assert.deepEqual(await page.getByRole('treeitem').allTextContents(), rows);
});

test('moving an item at a time sets a key, unless it has a route', async (context) => {
  const { tab, page, saved } = await openHarbour(context);
  assert.ok((await page.locator('.lane', { hasText: 'cart' }).locator('.change').count()) >= 2);
  await tab.choose('sailor');
  await tab.type('Time in seconds', 2.4);
  assert.equal(await tab.button('Add key').isDisabled(), true);
  await page.locator('#stage').press('ArrowRight');
  await saved(/id: 'sailor'[^}]*tile: \[4, 7, 1\]/);

  await tab.click(PINE);
  await tab.sees('#inspector h2', 'pine');
  await tab.type('Time in seconds', 8);
  await tab.button('Add key').click();
  await tab.button('pine, key at 8 s').waitFor();
  await tab.type('Time in seconds', 2.4);
  await page.locator('#stage').press('ArrowRight');
  await saved(/{ t: 2400, move: \[16, 8\] }/);
  await tab.button('pine, key at 2.4 s').waitFor();
  await tab.button('Remove key').click();
  await tab.button('pine, key at 2.4 s').waitFor({ state: 'detached' });
  await tab.button('Go to the start').click();
  await page.locator('#stage').press('ArrowRight');
  await saved(/id: 'pine'.*tile: \[6, 5, 1\]/);
});

test('in a top-down scene a drag goes by rectangles', async (context) => {
  const { site, tab } = await openSite(context, browser, copyExample(), 'village');
  await tab.type('Time in seconds', 0);
  await tab.drag([40, 54], [56, 70]);
  await until('the move', () => /'villager', at: { tile: \[3, 4, 0\]/.test(site.read('site-example/art/scenes/village.json5')));
});

test("a text editor's save shows at once, keeps the selection, and is sorted on request", async (context) => {
  const { site, tab, page, saved } = await openHarbour(context);
  await tab.click(PINE);
  await tab.sees('#inspector h2', 'pine');
  site.replace(HARBOUR, PINE_LINE, `// Behind the house.\n    ${PINE_LINE.replace('5, 5, 1', '1, 3, 1')}`);
  await until('the new row', async () => (await tab.number('Row').inputValue()) === '3');
  await page.getByRole('button', { name: /not in depth order/ }).click();
  await tab.sees('#inspector h2', 'red-house');
  await tab.expectAccessible();
  assert.equal(isPineFirst(site.read(HARBOUR)), false);

  await tab.button('Sort').click();
  // The pine now hides some flowers, which is the one problem left.
  await tab.sees('#checks', '1 problem');
  await tab.sees('#checks .problem', /flowers.*is never visible/);
  await saved(/Behind the house.\n.*id: 'pine'.*id: 'red-house'/s);
  await tab.sees('#inspector h2', 'red-house');
});

test('two tabs and a text editor never overwrite each other', async (context) => {
  const { site, tab, page, saved } = await openHarbour(context);
  const other = await Tab.open(browser, site, 'harbour');
  context.after(() => other.close());
  await other.choose('red-house');
  await tab.drag(PINE, BEHIND);
  await saved(/id: 'pine'.*tile: \[1, 3, 1\]/);
  await until('the new picture', async () => (await tab.number('Row').inputValue()) === '3');
  await other.shows(PINE, await tab.colour(PINE));
  await other.type('Column', 0);
  await saved(/id: 'red-house'.*tile: \[0, 4, 1\]/);
  await saved(/id: 'pine'.*tile: \[1, 3, 1\]/);

  // A save that lands while an edit is on its way.
  await other.page.route(
    /\/api\/edit/,
    (route) => {
      site.replace(HARBOUR, "title: 'A harbour", "title: 'Our harbour");
      return route.continue();
    },
    { times: 1 },
  );
  await other.type('Row', 5);
  await other.sees('#notice .error', /changed/);
  await saved(/Our harbour.*id: 'red-house'.*tile: \[0, 4, 1\]/s);

  await page.keyboard.press('Control+z');
  await saved(/Our harbour.*id: 'red-house'.*tile: \[1, 4, 1\]/s);
});

const pineTo = (tile) => ['scene_move', { scene: 'harbour', item: 'pine', tile }];

test('a proposal shows its diff and its pictures, and is applied or rejected', async (context) => {
  const { site, tab, page, original, saved } = await openHarbour(context);
  await propose(site.folder, 'Clear the square', ...pineTo([1, 3, 1]));
  await page.getByRole('button', { name: /Proposals.*1/ }).click();
  await tab.sees('ins', 'tile: [1, 3, 1]');
  const [before, after] = await Promise.all(
    ['before', 'after'].map((side) => page.getByAltText(`harbour ${side}`).getAttribute('src')),
  );
  assert.notEqual(before, after);
  assert.equal(await page.locator('.framed rect').count(), 2);
  await tab.expectAccessible();
  assert.equal(site.read(HARBOUR), original);
  await tab.button('Apply').click();
  await saved(/id: 'pine'.*tile: \[1, 3, 1\].*id: 'red-house'/s);

  const applied = site.read(HARBOUR);
  await propose(site.folder, 'Sink the pine', ...pineTo([12, 12, 0]));
  await page.getByRole('button', { name: /Proposals.*1/ }).click();
  await tab.sees('dialog h3', 'Sink the pine');
  await tab.button('Reject').click();
  await tab.button('Proposals').waitFor();
  assert.equal(site.read(HARBOUR), applied);
});

test('a jump in size shows before Publish, which builds and shows the report', async (context) => {
  const { site, tab, page } = await openHarbour(context);
  await tab.choose('enter · 5');
  await tab.button('Remove').click();
  await tab.sees('#checks .change', /−\d/);
  site.write('budgets.toml', '[output."harbour.svg"]\nraw = "1 kB"');
  await tab.sees('#checks .over', 'over 1 kB');
  await tab.button('Publish').click();
  await tab.sees('dialog', /Published \d+ files.*over budget/);
  await page.frameLocator('iframe').getByText('Its largest costs').waitFor();
  await tab.expectAccessible();
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe-core finds no violation in ${colorScheme}`, async (context) => {
    const { tab, page } = await openSite(context, browser, copyExample(), null, {
      colorScheme,
      viewport: { width: 1280, height: 720 },
    });
    await tab.expectAccessible();
    await tab.follow('harbour');
    await tab.button('sailor, key at 6.4 s').click();
    await tab.expectAccessible();
    await page.keyboard.press('a');
    await tab.expectAccessible();
    await tab.button('Shortcuts').click();
    await tab.expectAccessible();
  });
}
