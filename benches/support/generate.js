// A seeded site with the four kinds of scene that the benchmark needs, for when there is no real art.
import { join } from 'node:path';
import { block, seeded, sprite } from './art.js';
import { writeJson } from './tools.js';

/** @import { Random } from './art.js' */
/** @typedef {{ side: number, plants: number, houses: number, walkers: number, grouped?: boolean }} Plan */

/** @type {Record<string, Plan>} */
const PLANS = {
  island: { side: 12, plants: 55, houses: 0, walkers: 40, grouped: true },
  crowd: { side: 12, plants: 55, houses: 0, walkers: 40 },
  town: { side: 16, plants: 60, houses: 40, walkers: 0 },
  yard: { side: 8, plants: 6, houses: 4, walkers: 4 },
};
const KINDS = { ground: 12, plant: 30, person: 12, house: 2 };
const LOOP_MS = 24_000;
/** Every third row and column is a lane, on which nothing stands. */
const LANE = 3;

/**
 * @param {Random} random
 * @param {Plan} plan
 * @param {number} scale
 */
function scene(random, plan, scale) {
  const side = Math.round(plan.side * Math.sqrt(scale));
  const item = (/** @type {keyof typeof KINDS} */ kind, /** @type {number[]} */ tile) => ({ object: `${kind}-${random(KINDS[kind])}`, at: { tile } });
  const tiles = Array.from({ length: side * side }, (_, index) => [index % side, Math.floor(index / side)]);
  const plots = tiles.filter((tile) => tile.every((place) => place % LANE !== 0));
  if (plots.length < (plan.houses + plan.plants) * scale) throw new Error(`A side of ${side} has too few plots for its houses and plants.`);
  const takePlots = (/** @type {number} */ count) => Array.from({ length: count * scale }, () => plots.splice(random(plots.length), 1)).flat();
  const crossing = () => LANE * random(Math.ceil(side / LANE) - 1);
  const walkers = Array.from({ length: plan.walkers * scale }, (_, number) => ({ ...item('person', [crossing(), crossing(), 0]), id: `walker-${number}` }));
  const items = [
    ...tiles.map((tile) => item('ground', [...tile, 0])),
    ...takePlots(plan.houses).flatMap((tile) => [1, 2].map((level) => item('house', [...tile, level]))),
    ...takePlots(plan.plants).map((tile) => item('plant', [...tile, 0])),
    ...walkers,
  ];
  const tracks = walkers.map(({ id }) => ({ item: id, keys: lap(random) }));
  return {
    viewBox: [-16 * side, -48, 32 * side, 16 * side + 72],
    items: plan.grouped ? items.map((member, number) => ({ group: { class: 'enter', 'data-turn': `${number}` }, items: [member] })) : items,
    ...(tracks.length > 0 && { motion: { duration: LOOP_MS, tracks } }),
  };
}

/**
 * Keys that go once round a block of plots, each side at its own pace.
 * @param {Random} random
 */
function lap(random) {
  const way = random(2) ? 1 : -1;
  const corners = [[0, 0], [16 * way, 8], [0, 16], [-16 * way, 8]];
  return corners.map((corner, leg) => ({ t: leg && (leg * LOOP_MS) / 4 + random(2000), move: corner.map((length) => length * LANE) }));
}

/**
 * @param {string} folder
 * @param {{ seed: number, scale: number, copies: number }} options
 */
export function generateSite(folder, { seed, scale, copies }) {
  const random = seeded(seed);
  const write = (/** @type {string} */ name, /** @type {object} */ value) => writeJson(join(folder, `${name}.json`), value);
  /** @type {Record<string, (number: number) => object>} */
  const draw = {
    ground: (number) => block(random, number % 2, 4),
    plant: () => sprite(random, 32),
    person: (number) => sprite(random, 16, number % 4 ? 1 : 4),
    house: (number) => block(random, 6 + number, 0),
  };
  write('manifest', { format: 2, name: 'sample', publish: { dir: 'out' } });
  for (const [kind, count] of Object.entries(KINDS)) {
    for (let number = 0; number < count; number++) write(`objects/${kind}-${number}`, draw[kind](number));
  }
  for (let copy = 0; copy < copies; copy++) {
    for (const [kind, plan] of Object.entries(PLANS)) {
      const name = copy ? `${kind}-${copy}` : kind;
      write(`scenes/${name}`, { output: `${name}.svg`, ...scene(random, plan, kind === 'yard' ? 1 : scale) });
    }
  }
}
