// Random scenes that mix the format's features show what `pixpub render` draws. `SEEDS=100-199` tries others.
import { test } from 'node:test';
import { writeMixedSite } from './support/mixed.js';
import { BuiltSite } from './support/pixpub.js';
import { around } from './support/scenes.js';
import { expectPictures, inEachEngine } from './support/sheet.js';
import { SVGO } from './support/svgo.js';

const MOMENTS = 8;
/** A pixel may be off by 2 for each half-clear coat, and four may lie on each other. */
const BLENDED = 8;

const [first, last = first] = (process.env.SEEDS ?? '1-6').split('-').map(Number);
const { folder, mixers } = writeMixedSite(Array.from({ length: last - first + 1 }, (_, index) => first + index));
const site = new BuiltSite(folder);

/** What the page asks for at a random time, and its picture. A browser may show a change half a millisecond off, so none is that near. */
function steadyMoment(mixer) {
  for (;;) {
    const { time, state, theme } = mixer.moment();
    const asked = Object.entries({ state, theme }).filter(([, value]) => value);
    const args = asked.flatMap(([key, value]) => [`--${key}`, value]);
    const [before, after = before] = around([time]).map((time) => site.picture(mixer.name, time, 'all', args));
    const root = asked.map(([key, value]) => `data-${key}="${value}"`).join(' ');
    if (before.data.equals(after.data)) return { time, root, picture: before };
  }
}

/** The scene in each form at each moment. svgo is slow on many selectors, so the seeds take its releases in turn. */
function cellsOf(mixer) {
  const svg = site.svg(mixer.name);
  const [release, optimize] = Object.entries(SVGO)[mixer.seed % 2];
  const forms = [
    { form: 'as built', svg },
    { form: 'as built', svg, as: 'img' },
    { form: 'with --flat', svg: site.svg(mixer.name, { flat: true }) },
    { form: `after ${release}`, svg: optimize(svg, mixer.seed) },
  ];
  return Array.from({ length: MOMENTS }, () => steadyMoment(mixer)).flatMap(({ time, root, picture }) =>
    forms.map(({ form, svg, as }) => ({
      name: `${mixer.name} ${form} ${root} at ${time} ms`,
      svg: svg.replace('<svg ', `<svg ${root} `),
      picture,
      time,
      as,
      scale: 1,
      tolerance: mixer.blends ? BLENDED : 0,
    })),
  );
}

const cells = {};

inEachEngine((tab) => {
  for (const mixer of mixers) test(mixer.name, () => expectPictures(tab, (cells[mixer.name] ??= cellsOf(mixer))));
});
