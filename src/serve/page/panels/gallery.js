// The first page: every site's scenes and objects.

import { budgets, button, problemCard, searchBox, thumbnail } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { isUnauthorised, state, watch } from '../core/store.js';
import { addressOf } from '../core/sync.js';
import { count, prose } from '../core/text.js';
import { newSceneButton } from './scenes.js';

/** @import { Card, ProblemView, SiteView } from '../core/types.js' */

/** Of a long list, this many show until the user asks for all. */
const FIRST_FEW = { scenes: 24, objects: 120, files: 5 };

let wanted = '';
/** The lists that show in full. @type {Set<string>} */
const unfolded = new Set();

/**
 * The start of a long list, and a button that shows the rest.
 * @template T
 * @param {T[]} all
 * @param {keyof typeof FIRST_FEW} kind
 * @returns {[T[], HTMLElement | false]}
 */
function firstFew(all, kind, site = '') {
  const shown = unfolded.has(site + kind) ? all : all.slice(0, FIRST_FEW[kind]);
  const showAll = () => unfolded.add(site + kind) && draw();
  return [shown, shown.length < all.length && button(`Show all ${all.length} ${kind}`, showAll, { icon: 'open' })];
}

/** @param {Card} card */
function isWanted({ name, folder, output }) {
  return [name, folder, output?.name].some((text) => text?.toLowerCase().includes(wanted));
}

/**
 * One fold for each file, those with errors first. A lone file's is open.
 * @param {ProblemView[]} problems
 */
function foldedProblems(problems) {
  const hasError = (/** @type {ProblemView[]} */ list) => list.some(({ severity }) => severity === 'error');
  /** @type {Map<string, ProblemView[]>} */
  const byFile = new Map();
  for (const problem of problems) {
    const file = problem.place?.replace(/(:\d+){1,2}$/, '') ?? 'The site';
    byFile.set(file, [...(byFile.get(file) ?? []), problem]);
  }
  const files = [...byFile]
    .filter(([file]) => file.toLowerCase().includes(wanted))
    .sort(([, a], [, b]) => Number(hasError(b)) - Number(hasError(a)));
  const fold = (/** @type {(typeof files)[0]} */ [file, list]) => {
    const ontoggle = (/** @type {{ target: HTMLDetailsElement }} */ { target }) =>
      unfolded[target.open ? 'add' : 'delete'](file);
    const badge = h(hasError(list) ? 'span.badge.bad' : 'span.badge.warn', {}, count(list.length, 'problem'));
    return h(
      'details',
      { key: file, open: files.length === 1 || unfolded.has(file), ontoggle },
      h('summary', {}, h('code', {}, file), ' ', badge),
      list.map((problem) => problemCard(problem, { source: true })),
    );
  };
  const [shown, more] = firstFew(files, 'files');
  return files.length > 0 && h('section.problems', { 'aria-label': 'Problems' }, shown.map(fold), more);
}

/**
 * Objects by the folder that they are in.
 * @template {{ folder: string | null }} T
 * @param {T[]} cards
 */
export function byFolder(cards) {
  const folders = [...new Set(cards.map((card) => card.folder))].sort();
  return folders.map((folder) => ({
    name: folder === '.' ? 'objects' : folder,
    cards: cards.filter((card) => card.folder === folder),
  }));
}

/**
 * @param {SiteView} site
 * @param {Card} card
 */
function sceneCard(site, { name, picture, broken, output }) {
  const link = h('a', { href: addressOf({ site: site.id, kind: 'scene', name }) }, name);
  const lack = state.gallery?.full && 'not published';
  const note = broken ? h('span.badge.bad', {}, 'has errors') : h('small', {}, output?.name ?? lack);
  return h(
    'li.scene-card',
    { key: name },
    h('div.well', {}, thumbnail(picture ?? (broken ? null : undefined), 300, 210)),
    h('h3', {}, link, note),
    output &&
      budgets({
        ...output,
        budgets: output.budgets.filter((gauge) => gauge.excess || !gauge.measure.startsWith('copies')),
      }),
  );
}

/**
 * @param {SiteView} site
 * @param {Card} card
 */
function objectCard(site, { name, picture, broken }) {
  const href = addressOf({ site: site.id, kind: 'object', name });
  const well = h('span.well', {}, thumbnail(broken ? null : picture, 80, 72, 3));
  return h('li', { key: name }, h('a.tile', { href, title: name }, well, h('span', {}, name)));
}

/** @param {SiteView} site */
function siteSection(site) {
  const facts = `${count(site.scenes.length, 'scene')} and ${count(site.objects.length, 'object')}`;
  const [scenes, moreScenes] = firstFew(site.scenes.filter(isWanted), 'scenes', site.id);
  const [objects, moreObjects] = firstFew(site.objects.filter(isWanted), 'objects', site.id);
  const broken = site.scenes.filter((card) => card.broken).length;
  const counted = broken ? `Its SVGs, without ${count(broken, 'scene')} with errors` : 'All its SVGs';
  const folder = (/** @type {{ name: string | null, cards: Card[] }} */ { name, cards }) =>
    h(
      'div.folder',
      { key: name },
      h('h3', {}, name),
      h(
        'ul.tiles',
        {},
        cards.map((card) => objectCard(site, card)),
      ),
    );
  return h(
    'section.site',
    { key: site.id, style: { '--ground-light': site.colors.card, '--ground-dark': site.colors.dark } },
    h(
      'div.site-head',
      {},
      h('div', {}, h('h1', {}, site.name), h('p.quiet', {}, facts)),
      site.total && broken < site.scenes.length && h('div', {}, h('b', {}, counted), budgets(site.total)),
    ),
    h('div.heading', {}, h('h2', {}, 'Scenes'), newSceneButton(site.id)),
    scenes.length
      ? h(
          'ul.scenes',
          {},
          scenes.map((card) => sceneCard(site, card)),
        )
      : h('p.quiet', {}, wanted ? 'No scene has such a name.' : 'There are none yet.'),
    moreScenes,
    h('h2', {}, 'Objects'),
    site.objects.length === 0 && h('p.quiet', {}, 'Drop a PNG, GIF or Aseprite file on this page to make one.'),
    h('div.folders', {}, byFolder(objects).map(folder)),
    moreObjects,
  );
}

function draw() {
  if (isUnauthorised()) {
    const advice = 'each `pixpub watch` prints an address with a new token, to keep other users out. Open that one.';
    return render(byId('gallery'), h('h1', {}, 'This address does not open the site'), h('p.quiet', {}, prose(advice)));
  }
  if (state.subject || !state.gallery) return;
  const { sites, problems } = state.gallery;
  const search = (/** @type {string} */ text) => {
    wanted = text;
    draw();
  };
  render(
    byId('gallery'),
    searchBox('Find a scene or an object', search),
    sites.length === 0 && h('h1', {}, 'The site cannot be read'),
    foldedProblems(problems),
    sites.map(siteSection),
  );
}

export function startGallery() {
  watch(['gallery', 'subject', 'connected'], draw);
}
