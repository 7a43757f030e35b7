// Small scenes, one for each kind of change, with the times at which each changes.
import { OBJECTS, px, sprite, swing, tile, unevenGif } from './art.js';
import { writeSite } from './pixpub.js';

const VIEW = [-40, -34, 80, 76];

/** The multiples of `step` from 0 to `end`. */
export const every = (step, end) => Array.from({ length: Math.round(end / step) + 1 }, (_, index) => index * step);

/** Just before and just after each change: a picture may be half a millisecond early or late, and no more. */
export const around = (changes) =>
  changes
    .flatMap((time) => [time - 0.55, time + 0.55])
    .filter((time) => time > 0)
    .map((time) => Number(time.toFixed(3)));

/** Keys for a lap through the corners, `leg` ms apart. */
const lap = (leg, corners) => corners.map((move, index) => ({ t: index * leg, move }));
const ROUND_A_TILE = [
  [0, 0],
  [16, -8],
  [0, -16],
  [-16, -8],
];
const ground = [tile('lawn', 0, 0), tile('lawn', 1, 0), tile('lawn', 0, 1), tile('lawn', 1, 1)];

export const MOVING = {
  'changes-of-place': {
    changes: every(50, 1600),
    items: [...ground, tile('tower', 0, 0), px('red', 0, 8, { id: 'walker' }), px('blue', 0, -8, { id: 'other' })],
    motion: {
      duration: 1600,
      tracks: [
        { item: 'walker', keys: lap(400, ROUND_A_TILE) },
        {
          item: 'other',
          keys: lap(400, [
            [0, 0],
            [24, 8],
            [0, 16],
            [-24, 8],
          ]),
        },
      ],
    },
  },
  'turns-of-a-rig': {
    changes: every(100, 4000),
    items: [
      tile('hall', 0, 0, 1),
      px('figure', 0, 24, { id: 'auto', facing: 'auto' }),
      px('figure', -30, 30, { id: 'keyed' }),
    ],
    motion: {
      duration: 4000,
      tracks: [
        // Right, forward, left, standing still, forward.
        {
          item: 'auto',
          keys: lap(800, [
            [0, 0],
            [32, -16],
            [32, -24],
            [0, -32],
            [0, -32],
          ]).concat({ t: 3600, move: [0, -4] }),
        },
        {
          item: 'keyed',
          keys: [
            { t: 0, facing: 'left' },
            { t: 700, facing: 'forward' },
            { t: 1900, facing: 'right' },
            { t: 3100, facing: 'left' },
          ],
        },
      ],
    },
  },
  // A child that is shown must not peep out of a parent that is hidden.
  'poses-and-show': {
    changes: every(100, 2400),
    items: [tile('tower', 0, 0), px('blinker', 8, 6, { id: 'actor' }), px('figure', -12, 12, { id: 'late' })],
    motion: {
      duration: 2400,
      tracks: [
        {
          item: 'actor',
          keys: [
            { t: 0 },
            { t: 400, pose: 'flag', move: [0, -4] },
            { t: 800, show: false, move: [0, -16] },
            { t: 1200, pose: 'blinker' },
            { t: 1600, show: true },
            { t: 2000, pose: 'red', move: [0, -4] },
          ],
        },
        {
          item: 'late',
          keys: [
            { t: 0, show: false },
            { t: 500, show: true },
            { t: 900, show: false, facing: 'left' },
            { t: 1500, show: true },
          ],
        },
      ],
    },
  },
  'ambients-with-offsets': {
    changes: every(50, 1200),
    items: [
      px('red', -24, 0, { ambient: swing(600, [6, 3]) }),
      px('red', -4, 0, { ambient: swing(600, [6, 3], 250) }),
      px('blinker', 20, 0, { ambient: swing(400, [0, -4], 950) }),
      px('swaying', 0, 20, { ambient: swing(1200, [-12, 0], 600) }),
    ],
  },
  'uneven-frames': {
    changes: [...[0, 1000].flatMap((start) => [0, 30, 200, 270].map((time) => start + time)), ...every(1000 / 6, 2000)],
    items: [px('uneven', 0, 0), px('uneven', 9, 5), px('ripple', -9, -9), px('ripple', 0, 9)],
  },
  // Times that are awkward as percentages, in a loop long enough to show any rounding, and again laps later.
  'a-long-loop': {
    changes: [0, 5 * 600_014].flatMap((start) =>
      [...every(1000 / 7, 1000), 333_331, 333_333, ...every(2, 14).map((ms) => 600_000 + ms)].map(
        (time) => start + time,
      ),
    ),
    items: [tile('tower', 0, 0), px('red', 4, -4, { id: 'slow' })],
    motion: {
      duration: 600_014,
      tracks: [
        {
          item: 'slow',
          keys: [
            { t: 0 },
            { t: 1000, move: [7, 14] },
            { t: 333_331, show: false },
            { t: 333_333, show: true },
            { t: 600_000 },
          ],
        },
      ],
    },
  },
  'a-mover-in-a-group': {
    changes: every(100, 3200),
    items: [
      {
        group: { class: 'yard' },
        items: [tile('tower', 0, 0, 0, { class: 'tower' }), px('blinker', 0, 8, { id: 'walker', class: 'walker' })],
      },
      px('blue', 0, 34),
    ],
    motion: { duration: 3200, tracks: [{ item: 'walker', keys: lap(800, ROUND_A_TILE) }] },
  },
  'a-glide': {
    changes: [...every(1000 / 11, 2000), ...every(1000 / 7, 2000)],
    items: [tile('tower', 0, 0), px('red', -4, -4, { id: 'walker' })],
    motion: { duration: 2000, tracks: [{ item: 'walker', keys: [{ t: 0 }, { t: 1000, move: [11, 7] }] }] },
  },
  'on-ticks': {
    tick: 90,
    changes: every(90, 1800),
    items: [tile('tower', 0, 0), px('blinker', 0, 8, { id: 'walker' }), px('uneven', -20, 0), px('swaying', 20, 20)],
    motion: { duration: 1750, tracks: [{ item: 'walker', keys: lap(440, ROUND_A_TILE) }] },
  },
  'a-long-filmstrip': {
    changes: every(100, 2000),
    items: [...ground, px('gauge', -20, 0), px('gauge', -20, 9)],
  },
  alpha: {
    changes: every(200, 1600),
    tolerance: 2,
    items: [...ground, tile('tower', 0, 0), px('glass', -30, 0), px('glass', 0, 8, { id: 'ghost' })],
    motion: { duration: 1600, tracks: [{ item: 'ghost', keys: lap(400, ROUND_A_TILE) }] },
  },
};

const objects = {
  ...OBJECTS,
  swaying: sprite(
    [0, 0],
    { map: ['.gg.', '.gg.', '.nn.'] },
    { map: ['yy..', '....', '....'], ambient: swing(300, [3, 0], 100) },
  ),
  // Its frames abut a part that stays, so a seam between the two would show.
  gauge: sprite(
    [0, 0],
    { map: Array(8).fill('g.'.repeat(21)) },
    { ms: 100, frames: every(2, 38).map((x) => Array(8).fill('.y'.repeat(21).replace(RegExp(`(?<=^.{${x + 1}})y`), 'n'))) },
  ),
  uneven: { kind: 'sprite', image: 'uneven.gif' },
  // Paint that overlaps itself would blend twice, so the colours here enclose each other.
  glass: {
    kind: 'sprite',
    anchor: [3, 5],
    keys: { a: '#2080ff80', b: '#ffe02040', c: '#10a040', d: '#ffffffc3' },
    layers: [
      { map: ['aaaaaaa', 'abbbbba', 'abcacba', 'abbbbba', 'aa.a.aa', 'aaaaaaa'] },
      { ms: 200, frames: ['ddd....', '..ddd..'].map((row) => Array(6).fill(row)) },
    ],
  },
};

/** A site with these scenes, which all get one viewBox. */
export function writeScenes(scenes, { name, moreObjects } = {}) {
  const asSource = ({ items, motion, title, variant, tick }) => ({ viewBox: VIEW, title, variant, tick, items, motion });
  return writeSite({
    name,
    objects: { ...objects, ...moreObjects },
    scenes: Object.fromEntries(Object.entries(scenes).map(([key, scene]) => [key, asSource(scene)])),
    files: { 'objects/uneven.gif': unevenGif([30, 170, 70, 730]) },
  });
}
