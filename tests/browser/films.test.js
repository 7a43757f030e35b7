// Films, as Chromium and ffmpeg decode them, against the stills that `render` draws.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { serve, writeFiles } from './support/common.js';
import { launchChromium } from './support/engines.js';
import { pixpub, writeSite } from './support/pixpub.js';

const sprite = (keys, layer, more) => ({ kind: 'sprite', keys, layers: [layer], ...more });
const at = (object, x, y, more) => ({ object, at: { px: [x, y] }, ...more });
const walk = { ambient: { duration: 480, keys: [{ t: 0 }, { t: 240, move: [6, 0] }] } };

/** A picture with so many opaque colours. */
function ramp(count) {
  const picture = new PNG({ width: 20, height: 16 });
  for (let pixel = 0; pixel < 320; pixel++) picture.data.set([(pixel % count) % 32 << 3, (pixel % count) >> 5 << 4, 9, 255], 4 * pixel);
  return PNG.sync.write(picture);
}

const COLORS = [255, 256, 300];
const folder = writeSite({
  objects: {
    wall: sprite({ a: '#864', b: '#a86' }, { map: ['abab', 'baba', 'abab'] }),
    dot: sprite({ x: '#08f' }, { map: ['xx', 'x.'] }),
    mist: sprite({ x: '#ffffff80' }, { map: ['xx'] }),
    lamp: sprite({ x: '#fe0', y: '#f00' }, { frames: [['x.'], ['.y'], ['yx']], ms: 120 }, {
      states: { idle: { frames: [0, 1], ms: 160 }, flash: { frames: [2, 1, 2], ms: 200, loop: false, then: 'idle' } },
    }),
    ...Object.fromEntries(COLORS.map((count) => [`ramp${count}`, { kind: 'sprite', image: `../sheets/${count}.png`, anchor: [0, 0] }])),
  },
  scenes: {
    yard: { items: [at('wall', 2, 0), at('dot', 0, 2, walk), at('lamp', 9, 5)] },
    misty: { items: [at('wall', 2, 0), at('mist', 0, 2, walk)] },
    ...Object.fromEntries(COLORS.map((count) => [`ramp${count}`, { items: [at(`ramp${count}`, 0, 0), at('dot', 1, 1, { ...walk, depth: 'front' })] }])),
  },
  files: {
    'manifest.json5': { themes: { dark: { multiply: '#88c' } } },
    'index.html': '<!doctype html>',
    ...Object.fromEntries(COLORS.map((count) => [`sheets/${count}.png`, ramp(count - 1)])),
  },
});
const [server, browser] = [await serve(folder), await launchChromium()];
after(() => Promise.all([server.close(), browser.close()]));
const page = await browser.newPage();
await page.goto(server.url);

let files = 0;
/** Renders to a new file, and gives the command's JSON. */
const render = (extension, ...args) => JSON.parse(pixpub(folder, 'render', ...args, '--json', '--out', `${files++}.${extension}`));

/** Each frame of an image, with its start in milliseconds. */
function decode(path, type) {
  return page.evaluate(async ([path, type]) => {
    const decoder = new ImageDecoder({ data: await (await fetch(path)).arrayBuffer(), type });
    await decoder.tracks.ready;
    const frames = [];
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const canvas = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext('2d');
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.displayWidth, image.displayHeight);
      frames.push({ start: image.timestamp / 1000, pixels: [...data] });
    }
    return frames;
  }, [path, type]);
}

/** Checks what the film shows at every 40 ms, on which all the scenes' changes fall. */
async function expectExact(extension, ms, ...args) {
  const { path, problems, duration } = render(extension, ...args);
  assert.deepEqual([problems, duration], [[], ms]);
  const frames = await decode(path, extension === 'gif' ? 'image/gif' : 'image/png');
  for (let time = 0; time < duration; time += 40) {
    const [still] = await decode(render('png', ...args, '--time', `${time}`).path, 'image/png');
    assert.deepEqual(frames.findLast(({ start }) => start <= time).pixels, still.pixels, `${args.join(' ')} at ${time} ms`);
  }
}

for (const extension of ['gif', 'apng']) {
  test(`every pixel of a .${extension} is the scene’s`, async () => {
    await expectExact(extension, 960, 'yard');
    await expectExact(extension, 960, 'yard', '--size', '41x30', '--background', '#123', '--theme', 'dark');
    await expectExact(extension, 960, 'yard', '--size', '30x41', '--state', 'flash');
    for (const scene of ['ramp255', 'ramp256']) await expectExact(extension, 480, scene);
  });
}

test('an APNG keeps half-clear pixels and any number of colours, and a GIF says what it lost', async () => {
  for (const scene of ['misty', 'ramp300']) await expectExact('apng', 480, scene);
  const { path, problems } = render('gif', 'ramp300');
  assert.match(problems[0].message, /300 colours/);
  const [[frame], [still]] = [await decode(path, 'image/gif'), await decode(render('png', 'ramp300').path, 'image/png')];
  assert.ok(frame.pixels.every((value, index) => Math.abs(value - still.pixels[index]) <= 16));
});

test('a WebM is exact and an MP4 is close, and Chromium plays both', async () => {
  const args = ['yard', '--scale', '4', '--background', '#eee'];
  for (const [extension, meanError] of [['webm', 0], ['mp4', 3]]) {
    const { path, frames, duration, problems } = render(extension, ...args);
    assert.deepEqual([frames, duration, problems.length], [24, 960, meanError ? 1 : 0]);
    const video = execFileSync('ffmpeg', ['-v', 'error', '-i', join(folder, path), '-f', 'rawvideo', '-pix_fmt', 'rgba', '-']);
    for (let frame = 0; frame < frames; frame++) {
      const { data } = PNG.sync.read(readFileSync(join(folder, render('png', ...args, '--time', `${40 * frame}`).path)));
      const error = data.reduce((sum, value, index) => sum + Math.abs(value - video[frame * data.length + index]), 0);
      assert.ok(error / data.length <= meanError, `${extension}, frame ${frame}: ${error / data.length}`);
    }
    const seconds = await page.evaluate(async (src) => {
      const player = Object.assign(document.createElement('video'), { src, muted: true });
      await player.play();
      return player.duration;
    }, path);
    assert.equal(seconds, 0.96);
  }
  const odd = render('mp4', 'yard', '--size', '33x21');
  assert.deepEqual([odd.width, odd.height], [34, 22]);
});

test('the recipe for a README shows the dark image to a reader in the dark', async () => {
  const manual = readFileSync(new URL('../../docs/pictures.md', import.meta.url), 'utf8').split('## In a README')[1];
  const [image, markup] = [...manual.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code);
  writeFiles(folder, { 'scenes/hello.json5': `{ ${image} items: [${JSON.stringify(at('wall', 0, 0))}] }`, 'readme.html': markup });
  pixpub(folder, 'build', 'hello');
  const reds = [];
  for (const colorScheme of ['light', 'dark']) {
    const reader = await browser.newPage({ colorScheme });
    await reader.goto(`${server.url}readme.html`);
    reds.push(PNG.sync.read(await reader.locator('img').screenshot()).data[0]);
  }
  assert.deepEqual(reds, [0x88, Math.round((0x88 * 0x88) / 255)]);
});
