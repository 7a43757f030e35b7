// The author's groups and classes reach the page as written, and the page may hide or move them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { patch, px, sprite, swing, tile } from './support/art.js';
import { BuiltSite } from './support/pixpub.js';
import { MOVING, writeScenes } from './support/scenes.js';
import { expectPictures, expectScreen, inEachEngine, show } from './support/sheet.js';

const TIMES = [0, 425, 825];
const SHIFT = [6, -5];

/**
 * Each hook covers other art whole, so anything culled beneath it shows once it is hidden or moved.
 * `change` names a hook to leave out, or to draw shifted: that scene is what the page's CSS should give.
 */
function yard(change = {}) {
  const hook = (name, make) => (change.hide === name ? [] : [change.move === name ? make(...SHIFT) : make(0, 0)]);
  const front = { depth: 'front' };
  return {
    items: [
      tile('lawn', 0, 0),
      px('flag', -24, -4),
      px('flag', 0, -4),
      px('flag', -24, 34),
      ...hook('group', (x, y) => ({
        group: { class: 'group', 'data-step': '1' },
        ...front,
        items: [px('tower', x - 24, y), px('blinker', x - 22, y + 4, { ambient: swing(800, [4, 0]) })],
      })),
      ...hook('item', (x, y) => px('tower', x, y, { class: 'item', ...front })),
      ...hook('swinger', (x, y) =>
        px('blue', x - 24, y + 38, { class: 'swinger', ambient: swing(800, [2, 0]), ...front }),
      ),
      px('limb-cyan', 20, 28),
      px(change.hide === 'layer' ? 'bare' : change.move === 'layer' ? 'shifted' : 'dressed', 16, 14, front),
    ],
  };
}

const HOOKS = ['group', 'item', 'swinger', 'layer'];
const inset = (key, x, y) => [
  ...Array(y).fill('.'.repeat(16)),
  ...patch(key, 8, 8).map((row) => row.padStart(8 + x, '.').padEnd(16, '.')),
  ...Array(8 - y).fill('.'.repeat(16)),
];
const skin = { map: inset('y', 0, 8) };
const moreObjects = {
  bare: sprite([0, 0], skin),
  dressed: sprite([0, 0], skin, { map: inset('v', 0, 8), class: 'layer' }),
  shifted: sprite([0, 0], skin, { map: inset('v', SHIFT[0], 8 + SHIFT[1]) }),
};

const walk = MOVING['a-mover-in-a-group'];
const [
  {
    items: [tower, walker],
  },
  bystander,
] = walk.items;
const VARIANTS = { day: 'red', dusk: 'blue', night: 'tower' };

const HOSTILE = [
  `"><script>window.broken = true</script>`,
  `' onload='window.broken=true`,
  `]]></style></title></svg><img src=x:x onerror="window.broken=true">`,
  '&amp; &#60; <!-- \\ {} */',
  'tab\tand\nline',
  'é 港 🚢',
];

const site = new BuiltSite(
  writeScenes(
    {
      yard: yard(),
      ...Object.fromEntries(
        HOOKS.flatMap((hook) => [
          [`no-${hook}`, yard({ hide: hook })],
          [`moved-${hook}`, yard({ move: hook })],
        ]),
      ),
      walk,
      'no-walker': { items: [tower, bystander] },
      'no-tower': { items: [walker, bystander], motion: walk.motion },
      run: {
        items: [
          tile('lawn', 0, 0),
          ...Object.entries(VARIANTS).map(([name, object]) => ({
            group: { 'data-class': name },
            items: [tile(object, 0, 0)],
          })),
        ],
      },
      ...Object.fromEntries(
        HOSTILE.map((text, index) => [
          `hostile-${index}`,
          {
            title: text,
            items: [
              { group: { class: text, 'data-note': text }, items: [px('blinker', 0, 0, { class: text })] },
              px(`hostile-${index}`, 9, 9),
            ],
          },
        ]),
      ),
    },
    {
      moreObjects: {
        ...moreObjects,
        ...Object.fromEntries(
          HOSTILE.map((text, index) => [`hostile-${index}`, sprite([0, 0], { map: ['rg'], class: text })]),
        ),
      },
    },
  ),
);

inEachEngine((tab) => {
  /** With the CSS on the page, `scene` looks like `other`. */
  function expectRestyled(scene, css, other, times = TIMES) {
    const cells = times.flatMap((time) => site.cells(scene, { time, picture: site.picture(other, time) }));
    return expectPictures(tab, cells, { head: `<style>${css}</style>` });
  }

  for (const hook of HOOKS) {
    test(`hiding a classed ${hook} shows all that it covered`, () =>
      expectRestyled('yard', `.${hook} { display: none }`, `no-${hook}`));

    test(`a classed ${hook} moves whole`, () =>
      expectRestyled('yard', `.${hook} { transform: translate(${SHIFT[0]}px, ${SHIFT[1]}px) }`, `moved-${hook}`));
  }

  test('a group with animated members can be hidden by opacity or visibility too', async () => {
    for (const rule of ['opacity: 0', 'visibility: hidden'])
      await expectRestyled('yard', `.group { ${rule} }`, 'no-group');
  });

  test('a mover’s class hides every copy, and a mover is whole behind a hidden item', async () => {
    const times = [0, 850, 1650, 2450];
    await expectRestyled('walk', '.walker { display: none }', 'no-walker', times);
    await expectRestyled('walk', '.tower { display: none }', 'no-tower', times);
  });

  test('a group keeps exactly its attributes, and no hook is moved or animated by pixpub', async () => {
    for (const cell of site.cells('yard')) {
      await show(tab, [cell]);
      const found = await tab.evaluate((hooks) => {
        const describe = (element) => {
          const { transform, translate, scale } = getComputedStyle(element);
          return [element.getAttribute('transform'), transform, translate, scale, element.getAnimations().length];
        };
        return {
          groups: [...document.querySelectorAll('.group')].map((group) => group.cloneNode().outerHTML),
          hooks: hooks.map((hook) => [...document.querySelectorAll(`.${hook}:not(defs *)`)].map(describe)),
        };
      }, HOOKS);
      assert.deepEqual(found, {
        groups: ['<g class="group" data-step="1"></g>'],
        hooks: HOOKS.map(() => [[null, 'none', 'none', 'none', 0]]),
      });
    }
  });

  test('the page’s CSS chooses any variant of a run', async () => {
    for (const variant of Object.keys(VARIANTS)) {
      const head = `<style>[data-class]:not([data-class=${variant}]) { display: none }</style>`;
      await expectPictures(tab, site.cells('run', { variant }), { head });
    }
  });

  test('titles, classes and data attributes stay text', async () => {
    for (const [index, text] of HOSTILE.entries()) {
      const cells = ['inline', 'img'].flatMap((as) => site.cells(`hostile-${index}`, { as, time: 150 }));
      await expectScreen(tab, await show(tab, cells));
      const found = await tab.evaluate((svg) => {
        const read = (root) => ({
          title: root.querySelector('title')?.textContent ?? root.getAttribute('aria-label'),
          note: root.querySelector('[data-note]').getAttribute('data-note'),
          class: root.querySelector('[data-note]').getAttribute('class'),
        });
        return {
          broken: 'broken' in window || document.querySelector('script, [onload], [onerror]') !== null,
          html: read(document.querySelector('svg')),
          xml: read(new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement),
        };
      }, cells[0].svg);
      const intact = { title: text, note: text, class: text };
      assert.deepEqual(found, { broken: false, html: intact, xml: intact });
    }
  });
});
