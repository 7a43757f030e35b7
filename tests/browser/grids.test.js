// The editor on a scene with a grid, an included scene and a text.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { until } from './support/common.js';
import { openSite } from './support/editor.js';
import { launchChromium } from './support/engines.js';
import { writeSite } from './support/pixpub.js';

const browser = await launchChromium();
after(() => browser.close());

const tile = (top) => ({ kind: 'block', size: [1, 1, 0], faces: { top } });

test('a grid and an included scene are dragged as one, and a change to the included scene shows', async (context) => {
  const folder = writeSite({
    objects: { grass: tile('#00ff00'), sand: tile('#ffff00') },
    scenes: {
      part: { items: [{ object: 'sand', at: { tile: [0, 0, 0] } }] },
      whole: {
        viewBox: [-80, -40, 160, 120],
        items: [
          { keys: { g: 'grass' }, grid: ['gg', 'gg'] },
          { scene: 'part', at: { tile: [0, 3, 0] } },
          { text: 'Hello', color: '#000', at: { px: [-12, -20] } },
        ],
      },
    },
  });
  const { site, tab, page } = await openSite(context, browser, folder, null);
  const items = () => JSON.parse(site.read('scenes/whole.json5')).items;
  await tab.follow('whole');
  assert.deepEqual((await page.getByRole('treeitem').allInnerTexts()).sort(), ['"Hello"', '2 × 2 grid', 'part']);

  await tab.drag([0, 16], [16, 24]);
  await until('the grid to move', () => items()[0].at);
  assert.deepEqual(items()[0].at, { tile: [1, 0, 0] });
  await tab.sees('#inspector h2', '2 × 2 grid');
  await tab.expectAccessible();

  await tab.choose('part');
  await tab.sees('#inspector h2', 'part');
  await tab.type('Row', 4);
  await tab.shows([-64, 32], '#ffff00');
  site.replace('scenes/part.json5', 'sand', 'grass');
  await tab.shows([-64, 32], '#00ff00');

  await tab.choose('"Hello"');
  await tab.button('Remove').click();
  await until('the text to go', () => items().length === 2);
});
