// What a published SVG promises to the page round it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { OBJECTS, patch, px, sprite, tile } from './support/art.js';
import { seams } from './support/pixels.js';
import { BuiltSite, writeSite } from './support/pixpub.js';
import { MOVING, every, writeScenes } from './support/scenes.js';
import { expectPictures, expectScreen, inEachEngine, show } from './support/sheet.js';
import { SVGO } from './support/svgo.js';

const field = every(1, 2).flatMap((column) => every(1, 2).map((row) => tile('lawn', column - 1, row - 1)));
const still = { items: [...field, tile('tower', 0, 0), tile('tower', 1, 0), tile('hall', -1, 1, 1)] };
const titled = { ...still, title: 'Two towers' };
const SCENES = { ...MOVING, still, titled };

/** A class, on its own or in an inline picture; the picture that has a class; or the classes with a prefix. */
const OWN_SELECTOR = /^((svg:not\(:root\) )?\.[\w-]+|svg:has\(\.\w+\)|\[class\*="\w{4}"\])$/;

const site = new BuiltSite(writeScenes(SCENES));
const everyScene = (options) =>
  Object.entries(SCENES).flatMap(([scene, { tolerance }]) => site.cells(scene, { tolerance, ...options }));

// The same names in another site, for other art that moves otherwise.
const namesake = new BuiltSite(
  writeScenes(
    { 'changes-of-place': MOVING['poses-and-show'], still },
    { name: 'other', moreObjects: { tower: sprite([4, 9], { map: patch('g', 9, 10) }), lawn: OBJECTS.hall } },
  ),
);

// At ×1.35 and ×2.37 some edges land on exactly half a screen pixel. A class keeps each tile a piece of its own.
const tiling = new BuiltSite(
  writeSite({
    objects: { square: sprite([0, 0], { map: patch('g', 16, 16) }) },
    scenes: {
      tiles: {
        viewBox: [2, 2, 400, 400],
        items: every(16, 400).flatMap((x) => every(16, 400).map((y) => px('square', x, y, { class: 'tile' }))),
      },
    },
  }),
);

/** Runs in the page: what the file is made of, as the browser's XML parser sees it. */
function anatomy(text) {
  const root = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
  const elements = [root, ...root.querySelectorAll('*')];
  const attributes = elements.flatMap((element) => [...element.attributes]);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync([...root.querySelectorAll('style')].map((style) => style.textContent).join(''));
  const flatten = (rules) => [...rules].flatMap((rule) => [rule, ...flatten(rule.cssRules ?? [])]);
  const rules = flatten(sheet.cssRules);
  return {
    root: Object.fromEntries([...root.attributes].map(({ name, value }) => [name, value])),
    title: root.querySelector('title')?.textContent ?? root.getAttribute('aria-label'),
    tags: [...new Set(elements.map((element) => element.localName))],
    attributes: [...new Set(attributes.map(({ name }) => name))],
    links: attributes.filter(({ localName }) => localName === 'href').map(({ value }) => value),
    ids: elements.map(({ id }) => id).filter(Boolean),
    selectors: rules.flatMap((rule) => rule.selectorText?.split(',') ?? []).map((selector) => selector.trim()),
    keyframes: rules.filter((rule) => rule instanceof CSSKeyframesRule).map(({ name }) => name),
  };
}

inEachEngine((tab) => {
  test('a file holds filled paths and refers to nothing outside itself', async () => {
    for (const { name, svg } of everyScene()) {
      const { tags, attributes, links, ids } = await tab.evaluate(anatomy, svg);
      assert.deepEqual(
        tags.filter((tag) => !['svg', 'title', 'style', 'defs', 'g', 'path', 'use'].includes(tag)),
        [],
        name,
      );
      assert.deepEqual(
        attributes.filter((attribute) => /^(on|stroke|font)/.test(attribute)),
        [],
        name,
      );
      assert.deepEqual(
        links.filter((link) => !ids.some((id) => link === `#${id}`)),
        [],
        name,
      );
      assert.doesNotMatch(svg, /url\(|@import/, name);
    }
  });

  test('the root names its scene, has no class, and is either titled or hidden from screen readers', async () => {
    const common = { xmlns: 'http://www.w3.org/2000/svg', viewBox: '-40 -34 80 76', 'shape-rendering': 'crispEdges' };
    const { root } = await tab.evaluate(anatomy, site.svg('still'));
    assert.deepEqual(root, { ...root, ...common, 'data-pixpub': 'still', 'aria-hidden': 'true' });
    assert.equal(root.class, undefined);
    const named = await tab.evaluate(anatomy, site.svg('titled'));
    assert.deepEqual([named.title, named.root.role, named.root['aria-hidden']], ['Two towers', 'img', undefined]);
  });

  test('a still scene has no style, and --flat no <use>', async () => {
    assert.ok(!(await tab.evaluate(anatomy, site.svg('still'))).tags.includes('style'));
    for (const scene of Object.keys(SCENES)) {
      assert.ok(!(await tab.evaluate(anatomy, site.svg(scene, { flat: true }))).tags.includes('use'), scene);
    }
  });

  test('with its style removed a scene shows time 0', async () => {
    const strip = (cell) => ({ ...cell, svg: cell.svg.replace(/<style.*?<\/style>/gs, ''), time: 425 });
    await expectPictures(
      tab,
      ['inline', 'img'].flatMap((as) => everyScene({ as }).map(strip)),
    );
  });

  test('under a policy that forbids styles a scene shows time 0', async () => {
    const head = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`;
    await expectPictures(
      tab,
      everyScene().map((cell) => ({ ...cell, time: 425 })),
      { head },
    );
  });

  test('a scene takes no colour from the page', async () => {
    await expectPictures(tab, everyScene({ time: 425 }), {
      head: '<style>body { color: lime } svg { fill: currentColor }</style>',
    });
  });

  test('scenes on one page, of one site or of two, do not disturb each other', async () => {
    const cells = [
      ...everyScene({ time: 425 }),
      ...['changes-of-place', 'still'].flatMap((scene) => namesake.cells(scene, { time: 425 })),
    ];
    const usual = cells.filter(({ name }) => !name.includes('--flat'));
    for (const order of [usual, usual.toReversed()]) await expectScreen(tab, await show(tab, order));
  });

  test('a scene that is on a page twice survives the hiding of the first', async () => {
    const [cell] = site.cells('changes-of-place', { time: 425 });
    for (const hide of ['display: none', 'visibility: hidden']) {
      const [, second] = await show(tab, [cell, cell], `<style>body > :first-child { ${hide} }</style>`);
      await expectScreen(tab, [second]);
    }
  });

  test('ids, classes and keyframes are the scene’s own, and its selectors match nothing else', async () => {
    const owners = new Map();
    for (const scene of Object.keys(SCENES)) {
      const { ids, selectors, keyframes } = await tab.evaluate(anatomy, site.svg(scene));
      assert.equal(new Set(ids).size, ids.length, `${scene} repeats an id`);
      assert.equal(keyframes.length > 0, scene in MOVING, scene);
      for (const selector of selectors) assert.match(selector, OWN_SELECTOR, scene);
      for (const name of [...ids, ...selectors, ...keyframes]) {
        assert.equal(owners.get(name) ?? scene, scene, `two scenes use ${name}`);
        owners.set(name, scene);
      }
    }
  });

  test('opaque art has no seams at fractional zoom', async () => {
    const sizes = [1.25, 1.5, 2.37].flatMap((scale) => ['inline', 'img'].map((as) => ({ scale, as, time: 425 })));
    const cells = sizes.flatMap((size) =>
      ['still', 'changes-of-place', 'turns-of-a-rig'].flatMap((scene) => site.cells(scene, size)),
    );
    await expectPictures(tab, cells, { judge: seams });
  });

  test('the far end of a filmstrip has no seams at fractional zoom', async () => {
    const sizes = [1.35, 1.5, 2.37, 3.7].flatMap((scale) => ['inline', 'img'].map((as) => ({ scale, as, time: 1150 })));
    await expectPictures(tab, sizes.flatMap((size) => site.cells('a-long-filmstrip', size)), { judge: seams });
  });

  for (const [name, optimize] of Object.entries(SVGO)) {
    test(`a scene plays the same after ${name}`, async () => {
      const cells = [25, 425, 1225].flatMap((time) => everyScene({ time, scale: 1 }));
      await expectPictures(tab, cells.map((cell, index) => ({ ...cell, svg: optimize(cell.svg, index) })));
    });
  }

  test('pieces that abut on exactly half a screen pixel have no seam', async () => {
    const cells = [1.35, 2.37].flatMap((scale) => tiling.cells('tiles', { scale }));
    await expectPictures(tab, cells, { judge: seams });
  });
});

inEachEngine(
  (tab) => {
    test('a scene stays at time 0, inline and as an <img>', async () => {
      const placed = await show(
        tab,
        ['inline', 'img'].flatMap((as) => everyScene({ as, scale: 1 }).map((cell) => ({ ...cell, time: null }))),
      );
      assert.equal(await tab.evaluate(() => document.getAnimations().length), 0);
      await sleep(250); // Long enough for every moving scene to take a step, if it were going to.
      await expectScreen(tab, placed);
    });
  },
  { reducedMotion: true },
);
