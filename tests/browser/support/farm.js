// A small site for the editor's tests: a lawn with a hill, a hut, pines and a hen.
import { until } from './common.js';
import { openSite } from './editor.js';
import { writeSite } from './pixpub.js';

export const FARM = 'scenes/farm.json5';

const block = (size, top) => ({ kind: 'block', size, faces: { top, left: '#886644', right: '#664422' } });
const sprite = (colour, width, height) => ({
  kind: 'sprite',
  anchor: [width / 2, height - 1],
  keys: { x: colour },
  layers: [{ map: Array(height).fill('x'.repeat(width)) }],
});

const OBJECTS = {
  lawn: block([8, 8, 0], '#55aa55'),
  grass: block([1, 1, 0], '#77cc77'),
  sand: block([1, 1, 0], '#eedd99'),
  hill: block([2, 2, 1], '#99dd66'),
  hut: block([1, 1, 1], '#cc4444'),
  pine: sprite('#115522', 6, 12),
  hen: sprite('#ffffff', 6, 6),
  lamp: {
    kind: 'sprite',
    anchor: [2, 3],
    keys: { o: '#333333', y: '#ffdd44' },
    layers: [{ frames: [Array(4).fill('oooo'), Array(4).fill('yyyy')] }],
    states: { off: 0, lit: 1 },
  },
};

/** An item on a tile. */
export const on = (object, col, row, level = 0, more = {}) => ({ object, ...more, at: { tile: [col, row, level] } });
/** A pixel just above the centre of a tile, which a sprite that stands there paints. */
export const at = (col, row, level = 0) => [16 * (col - row), 8 * (col + row) - 16 * level - 1];
/** A loop of 8 seconds in which the hen has these keys. */
export const walk = (...keys) => ({ duration: 8000, tracks: [{ item: 'hen', keys: [{ t: 0 }, ...keys] }] });

export function writeFarm(scene, { scenes, files } = {}) {
  const manifest = { 'manifest.json5': { themes: { dark: { multiply: '#808080' } } } };
  return writeSite({ objects: OBJECTS, scenes: { farm: scene, ...scenes }, files: { ...manifest, ...files } });
}

/** Opens the scene `farm`. Its file is strict JSON, and edits keep it so. */
export async function openFarm(context, browser, scene, more) {
  const opened = await openSite(context, browser, writeFarm(scene, more));
  const { site, tab, page } = opened;
  await tab.follow('farm');
  const data = () => JSON.parse(site.read(FARM));
  return {
    ...opened,
    data,
    /** Waits until the file, without its spaces and quotes, holds the text. */
    saved: (text) => until(`${text} in the file`, () => site.read(FARM).replaceAll(/[\s"]/g, '').includes(text)),
    async place(object, point) {
      await page.getByRole('tab', { name: 'Library' }).click();
      await tab.button(`Place ${object}`).click();
      await tab.click(point);
    },
  };
}
