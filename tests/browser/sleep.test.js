// An inline scene stops while nobody can see it, and never while somebody can.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { REPOSITORY } from './support/common.js';
import { BuiltSite } from './support/pixpub.js';
import { MOVING, writeScenes } from './support/scenes.js';
import { expectScreen, inEachEngine, show } from './support/sheet.js';
import { SVGO } from './support/svgo.js';

const SCENE = 'changes-of-place';
const site = new BuiltSite(writeScenes({ [SCENE]: MOVING[SCENE], 'uneven-frames': MOVING['uneven-frames'] }));
const GAP = '<div style="height: 3000px"></div>';

/** Runs in the page: fills it, and keeps each scene's loops, since asking for them later could wake it. */
function fill(html) {
  document.body.innerHTML = `<style>svg { display: block; width: 200px }</style>${html}`;
  const loops = (svg) => svg.getAnimations({ subtree: true }).filter(({ effect }) => effect.getTiming().iterations === Infinity);
  globalThis.scenes = [...document.querySelectorAll('svg')].map(loops);
}

/** Runs in the page: scrolls as a reader would, a little in each frame. */
async function scrollGently(top) {
  for (let step = 1, from = scrollY; step <= 30; step++) {
    scrollTo(0, from + ((top - from) * step) / 30);
    await new Promise(requestAnimationFrame);
  }
}

/** Runs in the page: for each scene, whether its loops play once things have settled, and whether they keep one time. */
async function observe() {
  const wait = async (ms) => {
    await new Promise((resolve) => setTimeout(resolve, ms));
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  };
  const times = () => globalThis.scenes.map((loops) => loops.map(({ currentTime }) => currentTime));
  await wait(300);
  const before = times();
  await wait(50);
  return times().map((after, index) => {
    if (Math.max(...after) - Math.min(...after) > 0.1) return `out of step: ${after}`;
    return after[0] > before[index][0] ? 'plays' : 'stands';
  });
}

inEachEngine((tab) => {
  const open = async (html) => {
    await tab.goto('data:text/html,<!doctype html><body style="margin: 0">');
    await tab.evaluate(fill, html);
  };
  const scenesAt = async (top) => {
    await tab.evaluate(scrollGently, top);
    return tab.evaluate(observe);
  };
  // The other engines have no scroll triggers, so their clocks run on while nothing is drawn.
  const asleep = tab.engine === 'chromium' ? 'stands' : 'plays';

  test('a script finds the animations of a scene that it has just added', async () => {
    await open(site.svg('uneven-frames'));
    assert.equal(await tab.evaluate(() => globalThis.scenes[0].length), 2);
  });

  for (const [name, optimize] of Object.entries({ 'as it is written': (svg) => svg, ...SVGO })) {
    test(`each copy of a scene plays while it is in sight: ${name}`, async () => {
      await open([GAP, optimize(site.svg(SCENE), 0)].join('').repeat(2) + GAP);
      const [first, second] = await tab.evaluate(() => [...document.querySelectorAll('svg')].map((svg) => svg.getBoundingClientRect().top));
      assert.deepEqual(await scenesAt(0), [asleep, asleep]);
      assert.deepEqual(await scenesAt(first), ['plays', asleep]);
      assert.deepEqual(await scenesAt(first + 400), [asleep, asleep]);
      assert.deepEqual(await scenesAt(second), [asleep, 'plays']);
      assert.deepEqual(await scenesAt(first), ['plays', asleep]);
    });
  }

  test('a scene that stays in sight plays, whatever scrolls round it', async () => {
    const boxes = ['position: fixed; top: 0; left: 200px', 'position: fixed; top: 0; left: 400px; overflow: hidden', 'position: sticky; top: 0'];
    await open(boxes.map((style) => `<div style="${style}">${site.svg(SCENE)}</div>`).join('') + GAP);
    for (const top of [0, 2000, 0]) assert.deepEqual(await scenesAt(top), ['plays', 'plays', 'plays']);
  });

  test('no short animation is left waiting, on a page that scrolls or on one that does not', async () => {
    const waiting = () => document.getAnimations().filter(({ effect }) => effect.getTiming().iterations < Infinity).length;
    for (const rest of ['', GAP]) {
      await open(site.svg(SCENE) + rest);
      assert.deepEqual(await scenesAt(0), ['plays']);
      assert.equal(await tab.evaluate(waiting), 0);
    }
  });

  test('a scene that comes into sight without a scroll plays', async () => {
    await open(`<div style="position: absolute; left: -900px">${site.svg(SCENE)}</div>`);
    assert.deepEqual(await scenesAt(0), [asleep]);
    await tab.evaluate(() => void (document.querySelector('div').style.left = 0));
    assert.deepEqual(await scenesAt(0), ['plays']);
  });

  test('the rule in the docs keeps a scene awake', async () => {
    const [, rule] = readFileSync(join(REPOSITORY, 'docs/svg.md'), 'utf8').match(/## Sleep.*?```css(.*?)```/s);
    await open(`<style>${rule.replace('harbour', SCENE)}</style>${GAP}${site.svg(SCENE)}`);
    assert.deepEqual(await scenesAt(0), ['plays']);
  });

  test('the page does not shift when a scene sleeps or wakes', async () => {
    const [cell] = site.cells(SCENE, { time: 425 });
    const [placed] = await show(tab, [cell]);
    const sizes = await tab.evaluate(async () => {
      const [box, sizes] = [document.body.firstElementChild, []];
      box.firstElementChild.style.height = 'auto';
      for (const top of ['9000px', '0']) {
        box.style.top = top;
        for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
        sizes.push([box.offsetWidth, box.offsetHeight]);
      }
      return sizes;
    });
    assert.deepEqual(sizes, Array(2).fill([placed.width, placed.height]));
    await expectScreen(tab, [placed]);
  });
});
