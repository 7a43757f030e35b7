// Seeded scenes that mix the format's features. Each is valid: what is solid stays inside a clear path round the ground's edge.
import { seeded } from '../../../benches/support/art.js';
import { OBJECTS, patch, sprite, swing } from './art.js';
import { writeSite } from './pixpub.js';

/** The ground's tiles along each side. */
const SIDE = 4;
const VIEWS = [
  { view: 'isometric', tile: [32, 16], viewBox: [-60, -36, 120, 96] },
  { view: 'isometric', tile: [24, 12], viewBox: [-60, -36, 120, 96] },
  { view: 'top-down', tile: [16, 16], viewBox: [-24, -20, 120, 96] },
  { view: 'top-down', tile: [20, 12], viewBox: [-24, -20, 120, 96] },
  { view: 'side', tile: [16, 16], viewBox: [-24, -20, 120, 96] },
];

const frames = (keys, width, height) =>
  [...keys].map((key, index) => patch(key, width, height).map((row, y) => (y === index ? '.'.repeat(width) : row)));
const hop = [{ t: 0 }, { t: 200, move: [1, -4] }];
const flat = (top, more) => ({ kind: 'block', size: [1, 1, 0], faces: { top }, ...more });

/** Both `lamp` and `hen` have these, so that either can be swapped or posed for the other. */
const STATES = {
  rest: 0,
  lit: 3,
  sway: { frames: [1, 2, 1, 3], ms: 130 },
  open: { frames: [1, 2, 3], ms: 100, loop: false, move: hop },
  knock: { frames: [2, 3], ms: 150, loop: false, then: 'sway', flip: true },
};
const objects = {
  ...OBJECTS,
  sand: flat('#ed9'),
  water: flat('#49d', { walkable: false }),
  hut: { kind: 'block', size: [1, 1, 1], faces: { top: '#d33', left: '#a22', right: '#711', edge: '#000' } },
  glass: { kind: 'sprite', anchor: [4, 11], keys: { a: '#2080ff80' }, layers: [{ map: Array(12).fill('aaaa.aaaa') }] },
  lamp: { ...sprite([4, 13], { frames: frames('nrgy', 9, 14) }), states: STATES },
  hen: {
    ...sprite([3, 10], { frames: frames('ocvy', 8, 11) }),
    states: {
      ...STATES,
      idle: { frames: [0, 3], ms: 300 },
      'walk-right': { frames: [1, 2], ms: 100 },
      'walk-up': { frames: [2, 3, 0], ms: 200 },
    },
  },
};
const THEMES = {
  dark: { multiply: '#596bb3', keep: ['#ec3'], colors: { '#d33': '#101' }, state: 'lit' },
  sepia: { multiply: '#fda' },
};

/** Makes one seed's scenes, and the moments at which to look at them. */
class Mixer {
  #ids = 0;
  /** Whether any paint is half clear. */
  blends = false;

  constructor(seed) {
    this.seed = seed;
    this.below = seeded(seed);
    this.name = `seed-${seed}`;
    const part = this.#scene(this.pick([4800, 9600]), []);
    // The lamp has every state that a moment may ask for.
    const lamp = { object: 'lamp', at: this.#inside() };
    const whole = this.#scene(9600, [lamp, ...this.some(2, () => this.#included())]);
    const view = this.pick(VIEWS);
    const settings = {
      ...this.maybe({ tick: this.pick([50, 100, 120, 200]) }),
      ...this.maybe({ background: '#bfe3f2' }),
      ...this.pick([{}, { theme: 'dark' }, { themes: ['dark'] }, { themes: ['dark', 'sepia'] }]),
    };
    whole.items.push(...this.some(1, () => this.#drifting()));
    this.scene = { ...view, ...settings, ...whole };
    this.part = { ...view, ...part, output: undefined };
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** The keys, one time in `odds`. */
  maybe(keys, odds = 2) {
    return this.below(odds) ? {} : keys;
  }

  some(most, make) {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  /** A time, and what the page asks for then. */
  moment() {
    return {
      time: this.pick([600, 9600, 40_000]) * (this.below(10_000) / 10_000),
      state: this.pick([null, null, ...Object.keys(STATES)]),
      theme: this.pick([null, ...(this.scene.themes ?? [])]),
    };
  }

  #scene(duration, more) {
    const tracks = [];
    const entries = [
      ...this.some(3, () => this.#standing()),
      ...this.some(1, () => this.#wood()),
      ...this.some(2, () => this.#walking()),
      ...this.some(2, () => this.#tracked(duration, tracks)),
      ...more,
    ];
    const shuffled = [];
    for (const entry of entries) shuffled.splice(this.below(shuffled.length + 1), 0, entry);
    return { items: [this.#ground(), ...shuffled], motion: { duration, tracks } };
  }

  #rows(edge, inside) {
    const isEdge = (at) => at % (SIDE - 1) === 0;
    const cell = (column, row) => this.pick(isEdge(column) || isEdge(row) ? edge : inside);
    return Array.from({ length: SIDE }, (_, row) => Array.from({ length: SIDE }, (_, column) => cell(column, row)).join(''));
  }

  #ground() {
    return { keys: { g: ['lawn', 'lawn', 'sand'], s: 'sand', w: 'water' }, grid: this.#rows('ggs', 'gw.') };
  }

  #wood() {
    return { keys: { t: ['tower', 'blue', 'blinker', 'lamp', 'hen#sway'] }, grid: this.#rows('.', 't.') };
  }

  #inside(level = 0) {
    return { tile: [1 + this.below(SIDE - 2), 1 + this.below(SIDE - 2), level] };
  }

  #onEdge() {
    const stop = [this.pick([0, SIDE - 1]), this.below(SIDE)];
    return this.below(2) ? stop : stop.reverse();
  }

  #move() {
    return this.pick([
      [8 * (this.below(9) - 4), 4 * (this.below(13) - 6)],
      [this.below(61) - 30, this.below(41) - 20],
    ]);
  }

  /** An item's art, and how it answers the page. */
  #look() {
    const object = this.pick(['lamp', 'lamp', 'hen', 'red', 'tower', 'blinker', 'ripple', 'figure', 'text', 'glass']);
    this.blends ||= object === 'glass';
    const art = object === 'text' ? { text: 'Hé\njo', color: '#d33', align: 'center' } : { object };
    const states = {
      ...this.maybe({ state: this.pick(Object.keys(STATES)) }),
      ...this.maybe({ [this.pick(['hover', 'click'])]: 'open' }, 4),
    };
    return {
      ...art,
      ...(objects[object]?.states && states),
      ...this.maybe({ class: 'hook' }, 5),
      ...this.maybe({ href: '#there', title: 'A link' }, 6),
      ...this.maybe({ actions: { jump: { duration: 400, keys: hop } } }, 8),
    };
  }

  #standing() {
    if (!this.below(4)) return { object: 'hut', at: this.#inside(1) };
    const ambient = swing(this.pick([400, 700, 1500]), [this.below(5), -2], this.below(400));
    return { ...this.#look(), at: this.#inside(), ...this.maybe({ ambient }, 3) };
  }

  #walking() {
    const via = [this.#onEdge(), ...this.some(1, () => ({ wait: 100 + this.below(500) }))];
    const at = { tile: [...this.#onEdge(), 0] };
    if (`${via[0]},0` === `${at.tile}`) via[0] = via[0].map((place) => SIDE - 1 - place);
    const route = { via, speed: this.pick([4, 5, 6.5]) };
    const walker = { object: this.pick(['hen', 'hen', 'figure', 'blinker']), at };
    if (this.below(3)) return { ...walker, route };
    return { group: this.maybe({ class: 'party' }), route, items: [walker, { ...this.#look(), at }] };
  }

  /** An item, or a group that may hold another of these. Its track is added to `tracks`. */
  #tracked(duration, tracks, depth = 0) {
    const id = `mover-${this.#ids++}`;
    const member = () => ({ ...this.#look(), at: { tile: [this.below(SIDE), this.below(SIDE), 0] } });
    const inner = () => (depth < 2 && this.below(2) ? this.#tracked(duration, tracks, depth + 1) : member());
    const entry = this.below(3) ? member() : { group: this.maybe({ class: 'cart' }), items: [member(), ...this.some(2, inner)] };
    const hasStates = objects[entry.object]?.states;
    const poses = hasStates ? ['lamp', 'hen'] : ['red', 'flag', 'blinker', 'figure'];
    const key = (t) => ({
      t,
      move: this.#move(),
      ...this.maybe({ show: this.below(3) > 0 }, 3),
      ...(entry.items ? {} : this.maybe({ pose: this.pick(poses) }, 4)),
      ...(hasStates && this.maybe({ state: this.pick(Object.keys(STATES)) }, 3)),
    });
    const times = new Set([0, ...this.some(4, () => this.pick([400, 1]) * this.below(duration) % duration)]);
    tracks.push({ item: id, keys: [...times].sort((a, b) => a - b).map(key) });
    // A track with one key stands still, and would be in a route's way.
    return { ...entry, id, solid: false };
  }

  /** The part lies anywhere on the level above, or on this level with an edge on one of the ground's. */
  #included() {
    const level = this.below(2);
    const offset = () => (level ? this.below(5) - 2 : this.pick([1 - SIDE, 0, SIDE - 1]));
    return {
      scene: `${this.name}-part`,
      at: { tile: [offset(), offset(), level] },
      solid: false,
      walkable: true,
      ...this.maybe({ swap: { lamp: 'hen', tower: 'red' } }),
      ...this.maybe({ recolor: { '#6b5': '#ec3', '#fff': '#d33' } }),
      ...this.maybe({ depth: this.pick(['back', 'front']) }, 4),
    };
  }

  #drifting() {
    return {
      object: this.pick(['flag', 'blinker', 'lamp']),
      at: { px: [this.below(40), this.below(60)] },
      depth: this.pick(['back', 'front']),
      ...this.maybe({ repeat: this.pick(['x', 'y']) }),
      drift: [this.pick([-10, 2.5, 7]), this.pick([0, 0, 5])],
    };
  }
}

/** A site with one published scene for each seed, and the mixers that made them. */
export function writeMixedSite(seeds) {
  const mixers = seeds.map((seed) => new Mixer(seed));
  const scenes = mixers.flatMap(({ name, scene, part }) => [
    [name, scene],
    [`${name}-part`, part],
  ]);
  const files = { 'manifest.json5': { name: 'mixed', themes: THEMES } };
  return { folder: writeSite({ objects, scenes: Object.fromEntries(scenes), files }), mixers };
}
