// The first page: every site's scenes and objects.

import { budgets, problemCard, thumbnail } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { isUnauthorised, state, watch } from '../core/store.js';
import { addressOf } from '../core/sync.js';
import { count, prose } from '../core/text.js';

/** @import { Card, SiteView } from '../core/types.js' */

/**
 * Objects by the folder that they are in.
 * @param {Card[]} cards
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
  const note = broken ? h('span.badge.bad', {}, 'has errors') : h('small', {}, output?.name ?? 'not published');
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
  const folder = (/** @type {ReturnType<typeof byFolder>[0]} */ { name, cards }) =>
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
      site.total && h('div', {}, h('b', {}, 'All its SVGs'), budgets(site.total)),
    ),
    h('h2', {}, 'Scenes'),
    site.scenes.length
      ? h(
          'ul.scenes',
          {},
          site.scenes.map((card) => sceneCard(site, card)),
        )
      : h('p.quiet', {}, 'There are none yet. ', h('code', {}, 'pixpub scene new NAME'), ' makes one.'),
    site.objects.length > 0 && h('h2', {}, 'Objects'),
    h('div.folders', {}, byFolder(site.objects).map(folder)),
  );
}

function draw() {
  if (isUnauthorised()) {
    const advice = 'each `pixpub watch` prints an address with a new token, to keep other users out. Open that one.';
    return render(byId('gallery'), h('h1', {}, 'This address does not open the site'), h('p.quiet', {}, prose(advice)));
  }
  if (state.subject || !state.gallery) return;
  const { sites, problems } = state.gallery;
  const cards = problems.map((problem) => problemCard(problem, { source: true }));
  render(
    byId('gallery'),
    sites.length === 0 && h('h1', {}, 'The site cannot be read'),
    cards.length > 0 && h('section.problems', { 'aria-label': 'Problems' }, cards),
    sites.map(siteSection),
  );
}

export function startGallery() {
  watch(['gallery', 'subject', 'connected'], draw);
}
