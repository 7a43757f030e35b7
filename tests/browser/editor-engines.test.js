// The editor's main paths in every engine, with the engine's own mouse and keyboard.
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { until } from './support/common.js';
import { watchSite } from './support/editor.js';
import { ENGINES, openTab } from './support/engines.js';
import { at, writeFarm } from './support/farm.js';

/** Runs in the page: the middle of the button or link with this name. */
function middleOf(name) {
  const named = (control) => (control.ariaLabel ?? control.textContent) === name && control.checkVisibility();
  const box = [...document.querySelectorAll('button, a')].find(named)?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}

/** Runs in the page: the middle of a scene's pixel. */
function onScreen([x, y]) {
  const { a: zoom, e: left, f: top } = document.getElementById('world').transform.baseVal.consolidate().matrix;
  const stage = document.getElementById('stage').getBoundingClientRect();
  return [stage.x + left + (x + 0.5) * zoom, stage.y + top + (y + 0.5) * zoom];
}

/** Runs in the page. */
function dropFile([name, bytes]) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(Object.assign(new Event('drop', { bubbles: true }), { dataTransfer }));
}

/** Runs in the page: the middle of the element. */
function middleOfFirst(selector) {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}

const SLAB = PNG.sync.write(Object.assign(new PNG({ width: 8, height: 8 }), { data: Buffer.alloc(256, 'aa00aaff', 'hex') }));

for (const engine of ENGINES) {
  test(`in ${engine}, a new scene is painted, peopled, animated and published`, async (context) => {
    const site = await watchSite(writeFarm({ items: [] }));
    context.after(site.stop);
    const tab = await openTab(engine, { reducedMotion: true });
    context.after(tab.close);
    const find = (name) => until(name, () => tab.evaluate(middleOf, name));
    const press = async (name) => tab.drag([await find(name)]);
    const point = (pixel) => tab.evaluate(onScreen, pixel);
    const sees = (text) => until(text, () => tab.evaluate((text) => document.body.innerText.includes(text), text));
    const saved = (text) => until(text, () => site.read('scenes/yard.json5').replaceAll(/[\s"]/g, '').includes(text));
    const shows = (pixel, colour) =>
      until(`${colour} at ${pixel}`, async () => {
        const [[x, y], { data, width }] = [(await point(pixel)).map(Math.floor), PNG.sync.read(await tab.screenshot())];
        return `#${data.toString('hex', 4 * (y * width + x), 4 * (y * width + x) + 3)}` === colour;
      });

    await tab.goto(site.url);
    await press('New scene');
    await tab.type('yard\n');
    await sees('This scene is empty');
    await press('Rectangle');
    await press('Paint with grass');
    await tab.drag([await point(at(-1, -1)), await point(at(2, 1))]);
    await saved('grid:[gggg,gggg,gggg]');
    await sees('grass-grid');

    await tab.evaluate(dropFile, ['slab.png', [...SLAB]]);
    await find('Make the object');
    for (const selector of ['.choice label:nth-child(2) [name=Make]', '.sheet rect']) {
      await tab.drag([await tab.evaluate(middleOfFirst, selector)]);
    }
    await sees('Walkable');
    await press('Make the object');
    await press('Paint with slab#0');
    await tab.type('p\n');
    await saved('grid:[gggg,gsgg,gggg]');
    await sees('slab#0');

    await press('Select');
    await tab.drag([await find('Place hen'), await point(at(0, 1)), await point(at(0, 0))]);
    await saved('hen,at:{tile:[0,0,0]');
    await sees('Placed hen');
    await tab.type('k');
    await find('hen, key at 0 s');
    await tab.type('.'.repeat(10));
    await tab.drag([await point(at(0, 0)), await point(at(2, 0))]);
    await saved('t:1000,move:[32,16]');
    await find('hen, key at 1 s');
    await tab.evaluate(() => (document.getElementById('overlay').style.opacity = 0));
    await press('hen, key at 0 s');
    await shows(at(2, 0), '#77cc77');
    await press('hen, key at 1 s');
    await shows(at(2, 0), '#ffffff');

    await press('Undo');
    await shows(at(0, 0), '#ffffff');
    await press('Publish');
    await sees('Published 2 files');
  });
}
