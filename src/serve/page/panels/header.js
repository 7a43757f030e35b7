// The bar at the top, and the choice between the gallery and the editor.

import { button, menu } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { redo, undo } from '../core/edits.js';
import { icon } from '../core/icons.js';
import { currentSite, isUnauthorised, state, watch } from '../core/store.js';
import { addressOf } from '../core/sync.js';
import { brief } from '../core/text.js';
import { showProposals } from './proposals.js';
import { publish } from './publish.js';
import { newSceneButton } from './scenes.js';
import { showShortcuts } from './shortcuts.js';

/** @import { Subject } from '../core/types.js' */

/** @param {Subject} subject */
function breadcrumbs(subject) {
  const site = currentSite();
  const names = (subject.kind === 'scene' ? site?.scenes : site?.objects)?.map((card) => card.name) ?? [];
  /** @type {[string, string][]} */
  const options = [...new Set([...names, subject.name])].map((name) => [name, name]);
  const open = (/** @type {string} */ name) => location.assign(addressOf({ ...subject, name }));
  return [
    h('a.button', { href: '#' }, 'Gallery'),
    icon('closed'),
    menu(`Open ${subject.kind}`, options, subject.name, open),
    newSceneButton(subject.site, true),
  ];
}

/**
 * @param {'Undo' | 'Redo'} label
 * @param {string | null | undefined} step
 */
function historyButton(label, step) {
  const tip = step ? `${label}: ${brief(step).replaceAll('`', '')}` : `Nothing to ${label.toLowerCase()}`;
  return button(label, label === 'Undo' ? undo : redo, {
    icon: label === 'Undo' ? 'undo' : 'redo',
    bare: true,
    disabled: !step,
    tip,
  });
}

function drawHeader() {
  const { subject, history, proposals, connected } = state;
  const proposalsButton = button('Proposals', showProposals, { icon: 'proposal' });
  if (proposals.length) proposalsButton.append(h('span.badge.accent', {}, proposals.length));
  render(
    byId('header'),
    h(
      'nav.cluster',
      {},
      h('a.brand', { href: '#' }, h('img', { src: '/logo.svg', alt: '' }), 'pixpub'),
      subject && breadcrumbs(subject),
    ),
    subject && h('div.history.cluster', {}, historyButton('Undo', history?.undo), historyButton('Redo', history?.redo)),
    h(
      connected ? 'p.connection' : 'p.connection.lost',
      { role: 'status' },
      connected ? 'Watching files' : 'Not connected: open the address that pixpub watch prints',
    ),
    h(
      'div.cluster',
      {},
      button('Shortcuts', showShortcuts, { icon: 'keyboard', bare: true, tip: 'Shortcuts (?)' }),
      proposalsButton,
      button('Publish', publish, { icon: 'publish', primary: true }),
    ),
  );
}

function drawFrame() {
  const { subject } = state;
  byId('editor').hidden = subject === null || isUnauthorised();
  byId('gallery').hidden = !byId('editor').hidden;
  byId('left').hidden = subject?.kind !== 'scene';
  byId('title').textContent = subject?.name ?? '';
  document.title = subject ? `${subject.name} · pixpub` : 'pixpub';
}

export function startHeader() {
  watch(['subject', 'connected'], drawFrame);
  watch(['subject', 'gallery', 'history', 'proposals', 'connected'], drawHeader);
}
