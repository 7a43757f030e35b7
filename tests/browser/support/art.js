// Small objects for test scenes. Each is lopsided, so a shift, a flip or a wrong order changes some pixel.

const KEYS = {
  k: '#000',
  w: '#fff',
  r: '#d33',
  g: '#3a4',
  b: '#36c',
  y: '#ec3',
  c: '#4cd',
  o: '#e82',
  n: '#853',
  v: '#85c',
};

/** Rows from text such as 'rr. .gg'. */
const rows = (text) => text.split(' ');

/** A filled rectangle with a black top-left corner and a white diagonal. */
export function patch(key, width, height) {
  const at = (x, y) => (x + y === 0 ? 'k' : x === y ? 'w' : key);
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(x, y)).join(''));
}

export const sprite = (anchor, ...layers) => ({ kind: 'sprite', anchor, keys: KEYS, layers });
const post = (key, width, height) => sprite([width >> 1, height - 1], { map: patch(key, width, height) });
const block = (size, top, left, right) => ({ kind: 'block', size, faces: { top, left, right } });

export const tile = (object, column, row, level = 0, more = {}) => ({
  object,
  at: { tile: [column, row, level] },
  ...more,
});
export const px = (object, x, y, more = {}) => ({ object, at: { px: [x, y] }, ...more });

/** An ambient that goes out to `move` and back. */
export const swing = (duration, move, offset = 0) => ({
  duration,
  offset,
  keys: [
    { t: 0, move: [0, 0] },
    { t: duration / 2, move },
  ],
});

/** Limbs overlap the torso and each other, so each of the three orders looks different. */
const figure = {
  kind: 'rig',
  parts: {
    torso: { object: 'red', at: [0, -3] },
    head: { object: 'blinker', at: [0, -16], left: { object: 'flag', flip: true }, right: { object: 'flag' } },
    'left-upper-arm': { object: 'limb-green', at: [3, -10] },
    'left-lower-arm': { object: 'limb-yellow', at: [2, -6], ambient: swing(400, [2, 0]) },
    'right-upper-arm': { object: 'limb-blue', at: [-2, -10] },
    'right-lower-arm': { object: 'limb-cyan', at: [-1, -6], ambient: swing(400, [2, 0], 200) },
    'left-upper-leg': { object: 'limb-blue', at: [2, -3] },
    'left-lower-leg': { object: 'limb-cyan', at: [1, 0] },
    'right-upper-leg': { object: 'limb-green', at: [-2, -3] },
    'right-lower-leg': { object: 'limb-yellow', at: [-1, 0] },
  },
};

export const OBJECTS = {
  red: post('r', 10, 16),
  blue: post('b', 12, 20),
  tower: post('n', 18, 30),
  'limb-green': post('g', 4, 6),
  'limb-yellow': post('y', 4, 6),
  'limb-blue': post('b', 4, 6),
  'limb-cyan': post('c', 4, 6),
  flag: sprite([1, 3], { map: rows('ooooo ovvo. ooo.. o....') }),
  blinker: sprite(
    [3, 5],
    { map: patch('v', 6, 6) },
    {
      ms: 100,
      frames: ['y', 'c', 'o'].map((key, index) =>
        patch(key, 6, 6).map((row, y) => (y >> 1 === index ? row : '......')),
      ),
    },
  ),
  // One frame is empty and one comes twice, and 1000 ms does not divide by its six frames.
  ripple: sprite([0, 0], {
    loop: 'wf',
    frames: ['cc.. ....', '.cc. ..b.', '.... ....', '..cc b...', '.cc. ..b.', 'c..c .bb.'].map(rows),
  }),
  lawn: block([1, 1, 1], '#6b5', '#974', '#653'),
  hall: block([2, 1, 1], '#ddc', '#aa9', '#776'),
  figure,
};

/** A GIF of whole frames, each shown for `ms`. `palette` has 128 colours, and `at` gives the index of a pixel's. */
export function gif({ width, height, frames, ms, palette, at }) {
  const word = (value) => [value & 255, value >> 8];
  const [clear, end, perBlock] = [128, 129, 100];
  const bytes = [...Buffer.from('GIF89a'), ...word(width), ...word(height), 0x86, 0, 0, ...palette.flat()];
  for (let frame = 0; frame < frames; frame++) {
    bytes.push(0x21, 0xf9, 4, 0, ...word(ms / 10), 0, 0, 0x2c, 0, 0, 0, 0, ...word(width), ...word(height), 0, 7);
    const pixels = Array.from({ length: width * height }, (_, index) => at(index % width, Math.floor(index / width), frame));
    // Clearing the LZW table this often keeps every code one byte long.
    for (let start = 0; start < pixels.length; start += perBlock) {
      const block = pixels.slice(start, start + perBlock);
      bytes.push(block.length + 1, clear, ...block);
    }
    bytes.push(1, end, 0);
  }
  return Buffer.from([...bytes, 0x3b]);
}

/** A GIF with one pixel for each frame, which moves right and keeps each frame for its own time in ms. */
export function unevenGif(times) {
  const word = (value) => [value & 255, value >> 8];
  const frames = times.flatMap((ms, index) => [
    ...[0x21, 0xf9, 4, 0b1001, ...word(ms / 10), 0, 0], // clear afterwards; colour 0 is transparent
    ...[0x2c, ...word(index), ...word(0), ...word(1), ...word(1), 0],
    ...[2, 2, ...word(4 | ((1 + (index % 3)) << 3) | (5 << 6)), 0], // LZW codes: clear, one colour, end
  ]);
  const palette = [0, 0, 0, 200, 40, 40, 40, 200, 40, 40, 40, 200];
  return Buffer.from([
    ...Buffer.from('GIF89a'),
    ...word(times.length),
    ...word(1),
    0x81,
    0,
    0,
    ...palette,
    ...frames,
    0x3b,
  ]);
}
