import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { goal, median, skip, table } from '../support/report.js';
import { Sample, plainSvg } from '../support/sample.js';
import { PIXPUB, REPOSITORY, output, scratchFolder, sizes, writeJson } from '../support/tools.js';
import { chromiumCpu, firefoxCpu } from '../support/visitor.js';

export const title = 'what a playing scene costs a visitor';

const TURNS = 3;

export async function run() {
  const sample = new Sample();
  const island = JSON.parse(readFileSync(sample.source('island'), 'utf8'));
  writeJson(sample.source('ticked'), { ...island, output: 'ticked.svg', tick: 100 });
  const built = sample.build();
  const [plain, harbour] = [plainSvg('island'), harbours()];
  goal('tick, times the gzip', sizes(built.ticked.path).gzip / sizes(built.island.path).gzip, 'at most', 1.15);
  goal("the harbour's animations", harbour.animations, 'at most', 54);
  goal("a dark theme, times the harbour's gzip", sizes(harbour.themed).gzip / sizes(harbour.plain).gzip, 'at most', 1.12);

  /** @type {Record<string, import('../support/visitor.js').Showing>} */
  const showings = {
    'island, inline': { file: built.island.path, as: 'inline' },
    'island, further down the page': { file: built.island.path, as: 'below' },
    'island, scrolled past': { file: built.island.path, as: 'passed' },
    'island with a tick, inline': { file: built.ticked.path, as: 'inline' },
    'island with a tick, <img>': { file: built.ticked.path, as: 'img' },
    'harbour with a theme': { file: harbour.themed, as: 'inline' },
    'harbour without': { file: harbour.plain, as: 'inline' },
    ...(plain && { 'plain, inline': { file: plain, as: 'inline' }, 'plain, <img>': { file: plain, as: 'img' } }),
  };
  const [names, all] = [Object.keys(showings), Object.values(showings)];
  // Taking turns spreads any disturbance over all of them.
  const turns = await chromiumCpu(Array(TURNS).fill(all).flat());
  const chromium = all.map((_, index) => median(turns.filter((_, at) => at % all.length === index)));
  const firefox = await firefoxCpu(all);
  table([['ms of CPU a second', 'Chromium', 'Firefox'], ...names.map((name, index) => [name, chromium[index], firefox[index]])]);

  const [inline, below, passed, ticked, image, themed, unthemed, plainInline, plainImage] = chromium;
  goal("a dark theme, times the harbour's CPU (1, give or take the noise)", themed / unthemed, 'at most', 1.1);
  if (!plain) return skip('island against the plain encoding', '../shared');
  goal('inline, against plain', inline / plainInline, 'at most', 1);
  goal('further down the page, against plain in sight', below / plainInline, 'at most', 0.04);
  goal('scrolled past, against plain in sight', passed / plainInline, 'at most', 0.04);
  goal('inline with a tick, against plain', ticked / plainInline, 'at most', 0.4);
  goal('<img> with a tick, against plain', image / plainImage, 'at most', 0.3);
}

/** The example's harbour as it is, and without its theme. */
function harbours() {
  const folder = scratchFolder();
  output(['cp', '-r', ...['manifests', 'site-example'].map((name) => join(REPOSITORY, name)), folder]);
  const build = () => JSON.parse(output([PIXPUB, 'build', 'harbour', '--json', '--site', folder, '--out', scratchFolder()]).toString()).outputs[0];
  const themed = build();
  const scene = join(folder, 'site-example/art/scenes/harbour.json5');
  writeFileSync(scene, readFileSync(scene, 'utf8').replace(/themes: \[.*?\],/, ''));
  return { themed: themed.path, plain: build().path, animations: themed.animations };
}
