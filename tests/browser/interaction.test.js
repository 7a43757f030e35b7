// States, actions, links and themes, as a page and its visitor drive them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import { OBJECTS, patch, px, sprite, swing, tile } from './support/art.js';
import { REPOSITORY, scratchFolder, until, writeFiles } from './support/common.js';
import { BuiltSite, pixpub, writeSite } from './support/pixpub.js';
import { around } from './support/scenes.js';
import { expectPictures, expectScreen, inEachEngine, inspect, seek, show } from './support/sheet.js';

const hop = [{ t: 0 }, { t: 200, move: [0, -4] }];
/** Its top right corner is empty. */
const frame = (key) => patch(key, 12, 12).map((row, y) => (y < 4 ? `${row.slice(0, 8)}....` : row));
const door = {
  ...sprite([6, 11], { frames: ['n', 'r', 'g', 'b', 'y'].map(frame) }),
  states: {
    shut: 0,
    lit: 4,
    sway: { frames: [1, 2, 1, 3], ms: 100 },
    open: { frames: [1, 2, 3], ms: 100, loop: false, move: hop },
    knock: { frames: [2, 3], ms: 150, loop: false, then: 'sway' },
    tick: { frames: [1], ms: 100, loop: false, then: 'tock' },
    tock: { frames: [2, 3], ms: 100, loop: false, then: 'tick' },
  },
};
const viewBox = [-30, -34, 60, 56];
const lap = [[0, 0], [16, -8], [0, -16], [-16, -8]].map((move, index) => ({ t: index * 400, move }));
const scenes = {
  states: { items: [px('door', -14, 0), { group: { class: 'right' }, items: [px('door', 14, 0)] }] },
  asked: { items: [px('door', -14, 0), px('door', 14, 0, { state: 'lit' })] },
  starts: { items: [px('door', 0, 0, { state: 'open' })] },
  keyed: {
    items: [px('door', 0, 0, { id: 'door', hover: 'lit' })],
    motion: { duration: 2100, tracks: [{ item: 'door', keys: [{ t: 0 }, { t: 250, state: 'knock' }, { t: 1500, state: 'open' }] }] },
  },
  acts: { items: [px('red', 0, 0, { ambient: swing(4000, [1, 0]), actions: { hop: { duration: 400, keys: hop } } })] },
  lit: { items: [px('door', 0, 0, { state: 'lit' })] },
  hopped: { items: [px('red', 0, -4)] },
  pointed: {
    items: [
      px('door', -14, 0, { hover: 'lit', href: '#there', title: 'A <door> & "more"' }),
      { group: {}, click: 'lit', title: 'The other', items: [px('door', 14, 0, { data: { day: '<1>' } })] },
    ],
  },
  'left-lit': { items: [px('door', -14, 0, { state: 'lit' }), px('door', 14, 0)] },
  circling: {
    items: [tile('tower', 0, 0), px('door', 0, 8, { id: 'door', hover: 'lit', href: '#round', title: 'A door' })],
    motion: { duration: 1600, tracks: [{ item: 'door', keys: lap }] },
  },
  'circling-from-behind': {
    items: [tile('tower', 0, 0), px('door', 0, -8, { id: 'door', href: '#round', title: 'A door' })],
    motion: { duration: 800, tracks: [{ item: 'door', keys: [{ t: 0 }, { t: 400, move: [0, 16] }] }] },
  },
  vanishing: {
    items: [
      px('door', -20, 0, { id: 'door', href: '#door', title: 'Hidden itself' }),
      { group: {}, id: 'group', items: [px('door', 0, 0, { click: 'lit', title: 'Hidden by its group' })] },
      px('door', 20, 0, { href: '#last', title: 'Always there' }),
    ],
    motion: {
      duration: 900,
      tracks: [
        { item: 'door', keys: [{ t: 0 }, { t: 300, show: false }] },
        { item: 'group', keys: [{ t: 0, show: false }, { t: 600, show: true }] },
      ],
    },
  },
  themed: { themes: ['dark', 'sepia'], items: [tile('lawn', 0, 0), px('blinker', -20, 0), px('red', 20, 10), px('door', 0, 0)] },
  night: { theme: 'dark', items: [tile('lawn', 0, 0), px('door', 0, 0)] },
};
const themes = { dark: { multiply: '#596bb3', keep: ['#ec3'], colors: { '#d33': '#101' }, state: 'lit' }, sepia: { multiply: '#fda' } };
const site = new BuiltSite(
  writeSite({
    objects: { ...OBJECTS, door },
    scenes: Object.fromEntries(Object.entries(scenes).map(([name, scene]) => [name, { viewBox, ...scene }])),
    files: { 'manifest.json5': { name: 'test', themes } },
  }),
);

/** A cell whose root has these attributes, and which should look as `render` draws the scene with these arguments. */
function cell(scene, { root = '', args = [], like = scene, time = 0, flat = false, ...rest } = {}) {
  const svg = site.svg(scene, { flat }).replace('<svg ', `<svg ${root} `);
  return { name: `${scene} ${root} at ${time} ms`, svg, picture: site.picture(like, time, 'all', args), time, ...rest };
}

const inState = (names, time) =>
  cell('states', { root: `data-state="${names}"`, args: names.split(' ').flatMap((name) => ['--state', name]), time });

/** Waits until the placed cell looks like another's picture. */
const looksLike = (tab, placed, other) =>
  until(`the picture of ${other.name}`, async () => !(await inspect(tab, [{ ...placed, picture: other.picture }])).faults.length, 5000);

/** The screen pixel of one of the scene's. */
const onScreen = ({ x, y, scale }, [across, down]) => [x + (across - viewBox[0]) * scale + 1, y + (down - viewBox[1]) * scale + 1];

/** Presses Tab, and gives the name of what then has the focus. */
async function nextStop(tab) {
  await tab.tab();
  return tab.evaluate(() => document.activeElement.getAttribute('aria-label'));
}

/** Runs in the page: sets an attribute on the root, and gives the names of the scene's events in the next second. */
async function heardAfter([name, value]) {
  const [svg, heard] = [document.querySelector('svg'), []];
  document.body.addEventListener('animationend', ({ animationName }) => heard.push(animationName));
  svg.setAttribute(name, value);
  await new Promise(requestAnimationFrame);
  const finite = document.getAnimations().filter((animation) => animation.effect.getTiming().iterations < Infinity);
  await Promise.all(finite.map(({ finished }) => finished));
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  return heard.filter((name) => name.includes('--'));
}

/** The site that the manual's page makes. */
const manual = (() => {
  const page = readFileSync(join(REPOSITORY, 'docs/interaction.md'), 'utf8');
  const folder = scratchFolder();
  writeFiles(folder, Object.fromEntries([...page.matchAll(/```json5\n\/\/ (\S+)\n(.*?)```/gs)].map(([, path, text]) => [path, text])));
  return { site: new BuiltSite(folder), script: page.match(/```js\n(.*?)```/s)[1] };
})();

test('check finds nothing wrong with the manual’s example', () => {
  assert.deepEqual(JSON.parse(pixpub(manual.site.folder, 'check', '--json')).problems, []);
});

inEachEngine((tab) => {
  test('data-state shows each kind of state as render draws it, on both sides of every change', async () => {
    const times = around([100, 150, 200, 300, 400, 600, 700]);
    await expectPictures(tab, ['sway', 'open', 'knock', 'tick'].flatMap((name) => times.map((time) => inState(name, time))));
    await expectPictures(tab, [inState('lit', 0), inState('sway lit', 150), cell('states', { root: 'data-state="unknown"' })]);
  });

  test('data-state on a group reaches only its members, and they return without it', async () => {
    const [placed] = await show(tab, [cell('states')]);
    await tab.evaluate(() => (document.querySelector('.right').dataset.state = 'lit'));
    await expectScreen(tab, [{ ...placed, picture: cell('asked').picture }]);
    await tab.evaluate(() => delete document.querySelector('.right').dataset.state);
    await expectScreen(tab, [placed]);
  });

  test('an item’s first state and a key’s state play from their first frames, in each loop anew', async () => {
    const times = around([250, 400, 550, 650, 1450, 1500, 1600, 1800, 2100, 2350, 2650]);
    await expectPictures(tab, times.map((time) => cell('keyed', { time, root: 'data-state="lit"' })));
    await expectPictures(tab, around([100, 200, 300]).flatMap((time) => [false, true].map((flat) => cell('starts', { time, flat }))));
  });

  test('a state that is not playing runs no animation', async () => {
    await show(tab, [cell('states')]);
    const inStates = () => document.getAnimations().filter(({ effect }) => effect.target.closest('[class*="_0"]')).length;
    assert.equal(await tab.evaluate(inStates), 0);
    await show(tab, [inState('sway', 0)]);
    assert.equal(await tab.evaluate(inStates), 2);
  });

  test('data-play plays an action in place of the ambient, and holds its last key', async () => {
    const [placed] = await show(tab, [cell('acts', { root: 'data-play="hop"', like: 'hopped', time: 300 })]);
    await expectScreen(tab, [placed]);
    await seek(tab, [2500]);
    await expectScreen(tab, [{ ...placed, picture: site.picture('acts', 2500) }]);
  });

  test('the page hears when an action or a state that plays once has ended', async () => {
    for (const [scene, attribute, heard] of [
      ['acts', ['data-play', 'hop'], ['acts--hop']],
      ['states', ['data-play', 'open'], ['states--open', 'states--open']],
      ['states', ['data-state', 'knock'], ['states--knock', 'states--knock']],
      ['states', ['data-play', 'sway'], []],
    ]) {
      await show(tab, [{ ...cell(scene), time: null }]);
      assert.deepEqual(await tab.evaluate(heardAfter, attribute), heard);
    }
  });

  test('hover and click take only painted pixels, and a link is followed', async () => {
    const [placed] = await show(tab, [cell('pointed')]);
    await tab.point(onScreen(placed, [-14, -3]));
    await looksLike(tab, placed, cell('left-lit'));
    await tab.point(onScreen(placed, [-10, -10]));
    await looksLike(tab, placed, placed);
    await tab.point(onScreen(placed, [14, -3]), { click: true });
    await tab.point([600, 600]);
    await looksLike(tab, placed, cell('asked'));
    await tab.point([600, 600], { click: true });
    await looksLike(tab, placed, placed);
    await tab.evaluate(() => addEventListener('click', (event) => {
      event.preventDefault();
      document.title = event.target.closest('a').href.baseVal;
    }));
    await tab.point(onScreen(placed, [-14, -3]), { click: true });
    await until('the link', () => tab.evaluate(() => document.title === '#there'), 5000);
    await tab.point([600, 600]);
  });

  test('the keyboard alone reaches each target once, with its state and a ring', async () => {
    const [pointed, circling] = await show(tab, [cell('pointed'), cell('circling', { time: 5 })]);
    const focused = () => {
      const hidden = document.querySelectorAll('g[display][class*="_"]');
      const shown = [...hidden].filter((part) => getComputedStyle(part).display !== 'none');
      return [document.activeElement.querySelector(':scope > title')?.textContent, shown.length];
    };
    const stops = [];
    for (let press = 0; press < 3; press++) stops.push(await tab.tab().then(() => tab.evaluate(focused)));
    // Each has a lit state and a ring, and the door that circles has two copies.
    assert.deepEqual(stops, [['A <door> & "more"', 2], ['The other', 2], ['A door', 4]]);
    assert.equal(await tab.evaluate(() => document.querySelectorAll('[tabindex="0"]').length), 3);
    assert.deepEqual((await inspect(tab, [pointed, circling])).faults.map(({ cell }) => cell.name), [circling.name]);
  });

  test('Tab passes over what a track hides', async () => {
    for (const [time, first] of [[100, 'Hidden itself'], [400, 'Always there'], [700, 'Hidden by its group']]) {
      await expectScreen(tab, await show(tab, [cell('vanishing', { time })]));
      assert.equal(await nextStop(tab), first);
    }
  });

  test('an item that changes place keeps its hover and its link in each copy', async () => {
    for (const [time, point] of [[5, [0, 4]], [605, [12, -8]]]) {
      const [placed] = await show(tab, [cell('circling', { time })]);
      await tab.point(onScreen(placed, point));
      await looksLike(tab, placed, cell('circling', { time, args: ['--state', 'lit'] }));
      assert.equal(await tab.evaluate(([x, y]) => document.elementFromPoint(x, y).closest('a').href.baseVal, onScreen(placed, point)), '#round');
      await tab.point([600, 600]);
    }
  });

  test('an item whose keys pick its states still has its hover', async () => {
    const [placed] = await show(tab, [cell('keyed', { time: 300 })]);
    await tab.point(onScreen(placed, [0, -3]));
    await looksLike(tab, placed, cell('lit'));
    await tab.point([600, 600]);
  });

  test('a scene with targets is open to screen readers, and its data stays text', async () => {
    await show(tab, [cell('pointed'), cell('circling')]);
    const found = await tab.evaluate(async (source) => {
      window.eval(source);
      const { violations } = await window.axe.run('svg');
      return [violations.map(({ id }) => id), document.querySelector('[data-day]').dataset.day, document.querySelector('svg').ariaHidden];
    }, axe.source);
    assert.deepEqual(found, [[], '<1>', null]);
  });

  test('data-theme chooses a theme, and the nearest one counts', async () => {
    const themed = (name, flat) => cell('themed', { root: `data-theme="${name}"`, args: ['--theme', name], time: 150, flat });
    await expectPictures(tab, [themed('dark', false), themed('sepia', false), cell('themed'), cell('night')]);
    await expectPictures(tab, [themed('dark', true)]);
    const placed = await show(tab, [cell('themed', { args: ['--theme', 'dark'] }), cell('themed', { root: 'data-theme="light"' })]);
    await tab.evaluate(() => (document.documentElement.dataset.theme = 'dark'));
    await expectScreen(tab, placed);
  });

  test('a theme’s state wins over an earlier one that the page asks for, in one look alone too', async () => {
    const night = (name) => cell('night', { root: `data-state="${name}"`, args: ['--state', name] });
    await expectPictures(tab, [night('shut'), night('sway')]);
  });

  test('the manual’s script plays its action and tidies up', async () => {
    await show(tab, [{ ...manual.site.cells('street')[0], time: null }]);
    assert.equal(await tab.evaluate((script) => window.eval(script), manual.script), 'hop');
    await until('the action to end', () => tab.evaluate(() => !document.querySelector('[data-play]')));
  });
});

inEachEngine(
  (tab) => {
    test('the dark theme follows the system, inline and as an <img>, unless the page says otherwise', async () => {
      // WebKit tells an image nothing of the system’s scheme.
      const args = (as) => (as === 'img' && tab.engine === 'webkit' ? [] : ['--theme', 'dark']);
      const dark = ['inline', 'img'].map((as) => cell('themed', { args: args(as), time: 150, as }));
      await expectPictures(tab, [...dark, cell('themed', { root: 'data-theme="light"' })]);
    });
  },
  { dark: true },
);

inEachEngine(
  (tab) => {
    test('states still switch, and show the frame that they settle in', async () => {
      const settled = Object.entries({ lit: 0, sway: 0, open: 300, knock: 300 }).map(([name, time]) => inState(name, time));
      await expectPictures(tab, [...settled, cell('starts', { time: 300 }), cell('acts', { root: 'data-play="hop"' })]);
    });

    test('Tab reaches an item that changes place, whichever copy shows', async () => {
      for (const scene of ['circling', 'circling-from-behind']) {
        await show(tab, [cell(scene)]);
        assert.equal(await nextStop(tab), 'A door', scene);
      }
    });

    test('no event fires', async () => {
      await show(tab, [{ ...cell('states'), time: null }]);
      assert.deepEqual(await tab.evaluate(heardAfter, ['data-play', 'open']), []);
    });
  },
  { reducedMotion: true },
);
