// What `pixpub convert` writes, on a page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { gif } from './support/art.js';
import { scratchFolder, writeFiles } from './support/common.js';
import { seams } from './support/pixels.js';
import { pixpub } from './support/pixpub.js';
import { expectPictures, inEachEngine } from './support/sheet.js';

const [WIDTH, HEIGHT, MS] = [40, 24, 50];
/** Where the camera is in each frame: it pans, speeds up, and turns back. */
const CAMERA = [[0, 0], [1, 0], [2, 0], [3, 0], [6, 1], [9, 2], [12, 3], [10, 3]];
const PALETTE = Array.from({ length: 128 }, (_, index) => [(index * 50) % 200, 20 + index, (index * 90) % 200]);

function colorIndex(x, y, frame) {
  const [column, row] = [(x + CAMERA[frame][0]) >> 1, (y + CAMERA[frame][1]) >> 1];
  return ((column * column * 7 + row * row * 13 + column * row) % 31) % 5;
}

/** The frame, with clear margins of `margin` pixels to its left and right. */
function picture(frame, margin = 0) {
  const png = new PNG({ width: WIDTH + 2 * margin, height: HEIGHT });
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      png.data.set([...PALETTE[colorIndex(x, y, frame)], 255], 4 * (y * png.width + margin + x));
    }
  }
  return png;
}

const folder = scratchFolder();
writeFiles(folder, {
  'sprite.png': PNG.sync.write(picture(0)),
  'pan.gif': gif({ width: WIDTH, height: HEIGHT, frames: CAMERA.length, ms: MS, palette: PALETTE, at: colorIndex }),
});

function convert(input, ...options) {
  const out = join(scratchFolder(), 'out.svg');
  pixpub(folder, 'convert', input, '--out', out, ...options);
  return readFileSync(out, 'utf8');
}

/** Runs in the page: the size of the SVG in each of the `holders`, inline and as an `<img>`. */
async function sizesIn({ svg, holders }) {
  const img = `<img src="data:image/svg+xml,${encodeURIComponent(svg)}">`;
  document.body.innerHTML = holders.flatMap((holder) => [svg, img].map((art) => holder.replace('ART', art))).join('');
  await Promise.all([...document.images].map((image) => image.decode()));
  const boxes = [...document.querySelectorAll('svg, img')].map((art) => art.getBoundingClientRect());
  return boxes.map(({ width, height }) => `${width} × ${height}`);
}

inEachEngine((tab) => {
  const sizes = async (svg, holders) => {
    await tab.goto('data:text/html,<!doctype html><title>Sizes</title><body>');
    return [...new Set(await tab.evaluate(sizesIn, { svg, holders }))];
  };

  test('a sprite has its picture’s size in a flex link, a button, a table cell and a paragraph', async () => {
    const holders = [
      '<a href="#" style="display: inline-flex; align-items: center">ART Home</a>',
      '<button>ART</button>',
      '<table><tr><td>ART</td></tr></table>',
      '<p>Some ART text</p>',
    ];
    assert.deepEqual(await sizes(convert('sprite.png'), holders), ['40 × 24']);
    assert.deepEqual(await sizes(convert('sprite.png', '--scale', '3'), holders), ['120 × 72']);
  });

  test('with --responsive it is as wide as its container', async () => {
    const svg = convert('sprite.png', '--responsive');
    assert.deepEqual(await sizes(svg, ['<div style="width: 400px">ART</div>']), ['400 × 240']);
  });

  test('a pan slides through its frames, and shows nothing beside them in a wider box', async () => {
    const svg = convert('pan.gif');
    assert.equal(svg.match(/infinite/g).length, 1);
    const cells = (more, margin) =>
      CAMERA.flatMap((_, frame) =>
        [1, MS - 1].map((ms) => {
          const time = frame * MS + ms;
          return { name: `pan at ${time} ms`, svg, time, picture: picture(frame, margin), ...more };
        }),
      );
    await expectPictures(tab, [...cells({}), ...cells({ as: 'img' }), ...cells({}, 8)]);
    await expectPictures(tab, cells({ scale: 2.5 }), { judge: seams });
  });
});
