// A published SVG shows what `pixpub render --time` shows, at every moment.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { px } from './support/art.js';
import { until } from './support/common.js';
import { BuiltSite } from './support/pixpub.js';
import { MOVING, around, writeScenes } from './support/scenes.js';
import { expectPictures, expectScreen, inEachEngine, inspect, seek, show } from './support/sheet.js';

/** Does all it has to do in the first second of a ten-minute loop. */
const settles = {
  items: [px('tower', 0, 0), px('red', 4, -8, { id: 'walker' })],
  motion: {
    duration: 600_000,
    tracks: [{ item: 'walker', keys: [{ t: 0 }, { t: 800, move: [0, 16], pose: 'blue' }, { t: 599_000 }] }],
  },
};

const site = new BuiltSite(writeScenes({ ...MOVING, settles }));

inEachEngine((tab) => {
  for (const [scene, { changes, tolerance }] of Object.entries(MOVING)) {
    const cells = (times, as) => times.flatMap((time) => site.cells(scene, { time, tolerance, as, scale: 1 }));

    test(`${scene}: right on both sides of every change`, () =>
      expectPictures(tab, cells(around(changes), 'inline')));

    test(`${scene}: right as an <img>`, () =>
      expectPictures(
        tab,
        cells(
          around(changes).filter((_, index) => index % 5 === 0),
          'img',
        ),
      ));
  }

  test('one element repaints rightly as time goes on', async () => {
    const cellsAt = (time) =>
      Object.entries(MOVING).flatMap(([scene, { tolerance }]) => site.cells(scene, { time, tolerance }));
    const placed = await show(tab, cellsAt(25));
    for (const time of [25, 425, 825, 1225, 1625]) {
      await seek(
        tab,
        placed.map(() => time),
      );
      await expectScreen(
        tab,
        cellsAt(time).map((cell, index) => ({ ...placed[index], ...cell })),
      );
    }
  });

  test('an untouched file plays by itself, inline and as an <img>', async () => {
    const cells = ['inline', 'img'].flatMap((as) => site.cells('settles', { time: 1000, as }));
    const placed = await show(
      tab,
      cells.map((cell) => ({ ...cell, time: null })),
    );
    await until('the walker to arrive', async () => (await inspect(tab, placed)).faults.length === 0);
  });

  test('the comparison notices a picture that is one step late', async () => {
    const late = site.cells('changes-of-place', { time: 75 }).map((cell) => ({ ...cell, time: 25 }));
    const { faults } = await inspect(tab, await show(tab, late));
    assert.equal(faults.length, late.length);
  });
});
