// Shows SVGs side by side, each stopped at its own time, so that one screenshot checks many moments.
//
// A cell is { name, svg, picture } with these options:
//   time       where to stop the animations, in ms; null lets them play
//   as         'inline' (the default) or 'img'
//   scale      screen pixels to one of the picture's; the default is 2
//   tolerance  how far a channel may be off, for blended paint
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe } from 'node:test';
import { PNG } from 'pngjs';
import { REPOSITORY, writeFiles } from './common.js';
import { ENGINES, VIEWPORT, openTab } from './engines.js';
import { BACKDROP, wrongPixels } from './pixels.js';

const GAP = 4;

/** Declares the same tests for every engine. `tests` gets a tab, which is open by the time they run. */
export function inEachEngine(tests, options) {
  for (const engine of ENGINES) {
    describe([engine, options?.reducedMotion && 'with reduced motion', options?.dark && 'in the dark'].filter(Boolean).join(' '), () => {
      const tab = { engine };
      before(async () => Object.assign(tab, await openTab(engine, options)));
      after(() => tab.close?.());
      tests(tab);
    });
  }
}

/** Packs the cells in rows, and the rows in as many screens as they need. */
function paginate(cells) {
  const sheets = [[]];
  let [x, y, bottom] = [0, 0, 0];
  for (const cell of cells) {
    const { picture, scale = 2 } = cell;
    const [width, height] = [picture.width * scale, picture.height * scale];
    if (x + width > VIEWPORT.width) [x, y] = [0, bottom];
    if (y + height > VIEWPORT.height) {
      sheets.push([]);
      [x, y, bottom] = [0, 0, 0];
    }
    sheets.at(-1).push({ time: 0, ...cell, scale, x, y, width, height });
    x += Math.ceil(width) + GAP;
    bottom = Math.max(bottom, y + Math.ceil(height) + GAP);
  }
  return sheets;
}

/** Runs in the page. It styles through the CSSOM, which a Content Security Policy leaves alone. */
async function layOut({ cells, head, backdrop }) {
  document.head.insertAdjacentHTML('beforeend', head);
  document.documentElement.style.background = `rgb(${backdrop})`;

  // What plays once would be over, and out of reach, before it could be stopped at its time.
  const waiting = new CSSStyleSheet();
  waiting.replaceSync('[data-stopped] * { animation-play-state: paused !important }');
  document.adoptedStyleSheets = [waiting];

  // Nothing can seek inside an <img>, so the image gets delays that stop it at the right time.
  function stopped(svg, time) {
    const delays = [...svg.querySelectorAll('[class], [style]')].map(
      (element) => getComputedStyle(element).animationDelay,
    );
    const copy = svg.cloneNode(true);
    copy.querySelectorAll('[class], [style]').forEach((element, index) => {
      const delay = delays[index].split(',').map((seconds) => `${parseFloat(seconds) * 1000 - time}ms`);
      // As text, because the CSSOM keeps only six digits.
      element.setAttribute('style', `${element.style.cssText};animation-delay:${delay};animation-play-state:paused`);
    });
    return new XMLSerializer().serializeToString(copy);
  }

  // All reading comes between two rounds of writing, so that the browser works out styles only once.
  document.body.innerHTML = cells.map(({ svg, time }) => `<div ${time === null ? '' : 'data-stopped'}>${svg}</div>`).join('');
  const boxes = [...document.body.children];
  const files = cells.map(({ svg, as, time }, index) =>
    as === 'img' && time !== null ? stopped(boxes[index].firstElementChild, time) : svg,
  );
  cells.forEach(({ as, x, y, width, height }, index) => {
    const box = boxes[index];
    if (as === 'img')
      box.replaceChildren(
        Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(files[index])}` }),
      );
    box.style.cssText = `position:absolute;left:${x}px;top:${y}px`;
    Object.assign(box.firstElementChild.style, { display: 'block', width: `${width}px`, height: `${height}px` });
  });
  await Promise.all([...document.images].map((image) => image.decode()));
}

/** Stops the animations of each cell on the page at its time. */
export function seek(tab, times) {
  return tab.evaluate((times) => {
    const boxes = [...document.body.children];
    for (const animation of document.getAnimations()) {
      const time = times[boxes.indexOf(animation.effect.target.closest('body > *'))];
      if (time === null) continue;
      animation.pause();
      animation.currentTime = time;
    }
  }, times);
}

/** Opens a new page with the cells, which must fit one screen, and `head` as HTML in its head. Returns them placed. */
export async function show(tab, cells, head = '') {
  const [placed, ...overflow] = paginate(cells);
  assert.equal(overflow.length, 0, 'the cells do not fit one screen');
  await tab.goto('data:text/html,<!doctype html><title>Sheet</title><body>');
  await tab.evaluate(layOut, { cells: placed.map((cell) => ({ ...cell, picture: null })), head, backdrop: BACKDROP });
  await seek(
    tab,
    placed.map(({ time }) => time),
  );
  return placed;
}

/** Takes a screenshot, and describes each placed cell in which `judge` finds wrong pixels. */
export async function inspect(tab, placed, judge = wrongPixels) {
  // WebKit's screenshot is of the last frame painted.
  await tab.evaluate(
    () =>
      new Promise((painted) =>
        requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(painted))),
      ),
  );
  const png = await tab.screenshot();
  const screen = PNG.sync.read(png);
  const faults = placed.flatMap((cell) => {
    const wrong = judge(screen, cell);
    return wrong ? [{ cell, text: `${cell.name}, ${cell.as ?? 'inline'}, ×${cell.scale}: ${wrong}` }] : [];
  });
  return { png, faults };
}

/** Fails unless the screen shows each placed cell's picture. The evidence is kept under target/. */
export async function expectScreen(tab, placed, judge) {
  const { png, faults } = await inspect(tab, placed, judge);
  if (!faults.length) return;
  const [{ cell }] = faults;
  const folder = join(REPOSITORY, 'target/browser-failures', `${tab.engine} ${cell.name}`.replace(/[^\w.]+/g, '-'));
  writeFiles(folder, { 'screen.png': png, 'expected.png': PNG.sync.write(cell.picture), 'scene.svg': cell.svg });
  const lines = faults.slice(0, 8).map(({ text }) => text);
  assert.fail(
    [
      `${faults.length} of ${placed.length} pictures differ:`,
      ...lines,
      `See the cell at ${cell.x}, ${cell.y} in ${folder}`,
    ].join('\n'),
  );
}

/** Shows any number of cells, and fails unless each looks like its picture. */
export async function expectPictures(tab, cells, { head, judge } = {}) {
  assert.notEqual(cells.length, 0);
  for (const sheet of paginate(cells)) await expectScreen(tab, await show(tab, sheet, head), judge);
}
