// Seeded pixel art: shaded lumps with outlines and speckles, in ramps of a few colours.

/** @typedef {(below: number) => number} Random */

/**
 * Whole numbers from 0 up to `below`, by a linear congruence.
 * @param {number} seed
 * @returns {Random}
 */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

const SHADES = 5;

/**
 * Keys 0 to 4, from dark to light, in one of a dozen hues.
 * @param {number} hue
 */
function ramp(hue) {
  const channel = (/** @type {number} */ shade, /** @type {number} */ turn) =>
    Math.round((30 + 34 * shade) * (1 + 0.45 * Math.cos((hue / 6 + turn / 1.5) * Math.PI))).toString(16).padStart(2, '0');
  return Object.fromEntries(Array.from({ length: SHADES }, (_, shade) => [shade, `#${[0, 1, 2].map((turn) => channel(shade, turn)).join('')}`]));
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => string | number} key
 */
function map(width, height, key) {
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => key(x, y)).join(''));
}

/**
 * Overlapping balls that are lit from the upper left. In later frames the lower rows sway.
 * @param {Random} random
 * @param {number} size
 * @param {number} frameCount
 */
export function sprite(random, size, frameCount = 1) {
  const balls = Array.from({ length: 6 }, () => [size / 4 + random(size / 2), size / 4 + random(size / 2), 2 + random(size / 4 - 1)]);
  const still = map(size, size, (x, y) => {
    const ball = balls.find(([left, top, radius]) => Math.hypot(x - left, y - top) <= radius);
    if (!ball) return '.';
    const [left, top, radius] = ball;
    if (Math.hypot(x - left, y - top) > radius - 1) return 0;
    return Math.max(1, Math.min(SHADES - 1, Math.round(2.2 + (left - x + top - y) / radius + random(4) / 4)));
  });
  const frames = Array.from({ length: frameCount }, (_, frame) => still.map((row, y) => (y < size * 0.6 ? row : row.slice(frame) + row.slice(0, frame))));
  const layer = frameCount > 1 ? { frames, ms: 150 } : { map: still };
  return { kind: 'sprite', anchor: [size / 2, size - 4], keys: ramp(random(12)), layers: [layer] };
}

/**
 * A cube whose top and sides are speckled, more thickly the higher `grain` is.
 * @param {Random} random
 * @param {number} hue
 * @param {number} grain
 */
export function block(random, hue, grain) {
  const keys = ramp(hue);
  const speckles = (/** @type {number} */ width, /** @type {number} */ rows) =>
    map(width, 16, (_, y) => (y < rows && random(20) < grain ? 1 + random(SHADES - 1) : '.'));
  return {
    kind: 'block',
    size: [1, 1, 1],
    faces: { top: keys[3], left: keys[2], right: keys[1] },
    surface: { keys, map: speckles(32, 16) },
    sides: { keys, left: speckles(16, 5), right: speckles(16, 5) },
  };
}
