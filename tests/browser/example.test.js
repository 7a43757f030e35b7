// The example site, as its visitors see it.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { REPOSITORY, serve, until } from './support/common.js';
import { seams } from './support/pixels.js';
import { BuiltSite, copyExample, pixpub } from './support/pixpub.js';
import { around, every } from './support/scenes.js';
import { expectPictures, inEachEngine, show } from './support/sheet.js';

/** The harbour's loop, in ms. Its keys and the steps of its tracks all fall on multiples of 10. */
const LOOP = 24_000;

/** Runs in the page: the times of the keyframes of the loop, which hold every turn and every change of place. */
function keyTimes(loop) {
  const effects = document.getAnimations().map(({ effect }) => effect);
  const times = effects
    .filter((effect) => effect.getTiming().duration === loop)
    .flatMap((effect) =>
      effect.getKeyframes().map(({ computedOffset }) => (computedOffset + 1) * loop + effect.getTiming().delay),
    );
  return [...new Set(times.map((time) => (Math.round(time / 10) * 10) % loop))];
}

const folder = copyExample();
pixpub(folder, 'build');
// The budgets are for the usual encoding, and --flat is larger.
rmSync(join(folder, 'budgets.toml'));
const site = new BuiltSite(folder);
const server = await serve(join(folder, 'site-example'));
after(() => server.close());

test('check finds nothing to say about the example', () => {
  assert.deepEqual(JSON.parse(pixpub(copyExample(), 'check', '--json')).problems, []);
});

inEachEngine((tab) => {
  test('the harbour is right at each turn, at each change of place and in between', async () => {
    await show(tab, site.cells('harbour', { scale: 1 }).slice(0, 1));
    const changes = await tab.evaluate(keyTimes, LOOP);
    assert.ok(changes.length >= 10, `only ${changes} were found`);
    const times = [...around(changes), ...every(1000, LOOP).map((time) => time + 5)];
    await expectPictures(
      tab,
      times.map((time, index) => site.cells('harbour', { time, scale: 1 })[Number(index % 3 === 2)]),
    );
  });

  test('every scene is right as an <img>', async () => {
    const scenes = ['harbour', 'harbour-plain', 'seasons', 'icon', 'village', 'banner'].flatMap((scene) =>
      site.cells(scene, { as: 'img', time: 3005, scale: 1 }),
    );
    const variants = ['summer', 'autumn', 'winter'].flatMap((variant) =>
      site.cells(variant, { as: 'img', variant, scale: 1 }),
    );
    await expectPictures(tab, [...scenes, ...variants]);
  });

  test('the harbour has no seams at fractional zoom', async () => {
    await expectPictures(
      tab,
      [1.25, 1.5, 2.37].map((scale) => site.cells('harbour', { time: 3005, scale })[0]),
      { judge: seams },
    );
  });

  test('the README’s pictures show what the example shows now', async () => {
    const files = { harbour: 'docs/harbour.svg', village: 'docs/images/village.svg', banner: 'docs/images/banner.svg' };
    const cells = Object.entries(files).flatMap(([scene, file]) => {
      const svg = readFileSync(join(REPOSITORY, file), 'utf8');
      const name = `${file} (to renew it, copy site-example/published/${scene}.svg)`;
      const times = every(3000, 15_000).map((time) => time + 5);
      return times.map((time) => ({ name, svg, time, picture: site.picture(scene, time), scale: 1 }));
    });
    await expectPictures(tab, cells);
  });

  test('the landing page, opened from disk, shows its pictures and switches season', async () => {
    await tab.goto(pathToFileURL(join(folder, 'site-example/index.html')).href);
    const found = await tab.evaluate(() => {
      const season = () =>
        [...document.querySelectorAll('[data-class]')]
          .filter((image) => image.offsetWidth)
          .map((image) => image.dataset.class);
      const before = season();
      document.querySelector('[value=winter]').click();
      return {
        broken: [...document.images].filter((image) => !image.naturalWidth).map(({ src }) => src),
        before,
        after: season(),
      };
    });
    assert.deepEqual(found, { broken: [], before: ['summer'], after: ['winter'] });
  });

  test('the landing page, when served, inlines the harbour for its entrance and passes axe', async () => {
    await tab.goto(server.url);
    const entrance = () =>
      document.querySelector('.hero .enter') && getComputedStyle(document.querySelector('.hero .enter')).animationName;
    assert.equal(await until('the inline harbour', () => tab.evaluate(entrance)), 'drop-in');
    const violations = await tab.evaluate(async (source) => {
      window.eval(source);
      return (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    }, axe.source);
    assert.deepEqual(violations, []);
  });
});
