// Changes that an agent has proposed, to look at and then apply or reject.

import { Refusal, call, latest } from '../core/api.js';
import { button, problemCard, thumbnail } from '../core/controls.js';
import { h } from '../core/dom.js';
import { edit, isSaving } from '../core/saving.js';
import { state, watch } from '../core/store.js';
import { refreshPending } from '../core/sync.js';
import { count, prose, seconds } from '../core/text.js';
import { dialog, fillDialog, openDialog } from './dialog.js';

/** @import { Comparison, Picture, Proposal, ProposalDetails } from '../core/types.js' */

const TITLE = 'Proposals';

/** @type {Proposal | undefined} */
let chosen;

/**
 * @param {Proposal} proposal
 * @param {'apply' | 'reject'} verdict
 */
async function decide({ site, id }, verdict) {
  if (isSaving()) return;
  const isLast = state.proposals.length === 1;
  if (await edit(() => ({ command: `proposal_${verdict}`, params: { id } }), site)) {
    if (isLast) dialog.close();
    await refreshPending();
  }
  draw();
}

/**
 * A frame round the pixels that differ, to lie over a picture.
 * @param {Picture} picture
 * @param {number[]} changed
 */
function frame({ size }, [x, y, width, height]) {
  const rect = h('svg:rect', { x: x - 3, y: y - 3, width: width + 6, height: height + 6, rx: 3 });
  return h('svg:svg', { viewBox: `0 0 ${size.join(' ')}`, 'aria-hidden': true }, rect);
}

/** @param {Comparison} scene */
function comparison({ name, before, after, changed, time, variant }) {
  const caption = [name, variant, time > 0 && `at ${seconds(time)}`].filter(Boolean).join(', ');
  const side = (/** @type {string} */ label, /** @type {Picture | null} */ picture) => {
    const image = picture && thumbnail(picture, 450, 320);
    image?.setAttribute('alt', `${name} ${label.toLowerCase()}`);
    const content = picture
      ? h('div.framed', {}, image, changed && frame(picture, changed))
      : h('span.badge', {}, 'no picture');
    return h('figure', {}, h('figcaption', {}, label, h('small', {}, caption)), h('div.well', {}, content));
  };
  return h('div.comparison', {}, side('Before', before), side('After', after));
}

/** @param {string} line */
function diffLine(line) {
  const tag = /^(\+\+\+|---|@@)/.test(line) ? 'span.quiet' : { '+': 'ins', '-': 'del' }[line[0]];
  return h(tag ?? 'span', {}, `${line}\n`);
}

/**
 * @param {Proposal} proposal
 * @param {ProposalDetails} details
 */
function review(proposal, { diff, scenes, problems, warnings }) {
  return h(
    'div.review',
    { key: proposal.id },
    h(
      'div.verdict',
      {},
      h(
        'div',
        {},
        h('h3', {}, h('span', {}, prose(proposal.title))),
        h(
          'p.quiet',
          {},
          `${count(proposal.files.length, 'file')}, ${new Date(1000 * proposal.created).toLocaleString()}`,
        ),
      ),
      button('Reject', () => decide(proposal, 'reject'), { icon: 'close', once: true }),
      button('Apply', () => decide(proposal, 'apply'), {
        icon: 'check',
        primary: true,
        once: true,
        disabled: problems.length > 0,
      }),
    ),
    h(
      'div.evidence',
      { tabindex: 0, role: 'group', 'aria-label': 'Pictures and diff' },
      [...problems, ...warnings].map((problem) => problemCard(problem)),
      scenes.map(comparison),
      h('pre.diff', {}, diff.trimEnd().split('\n').map(diffLine)),
    ),
  );
}

/** @param {Proposal} proposal */
function row(proposal) {
  const onclick = () => {
    chosen = proposal;
    draw();
  };
  return h(
    'button.row',
    { type: 'button', 'aria-pressed': proposal === chosen, onclick },
    h('span.name', {}, prose(proposal.title)),
  );
}

const draw = latest(async () => {
  const { proposals } = state;
  const proposal = (chosen =
    proposals.find(({ id, site }) => id === chosen?.id && site === chosen.site) ?? proposals[0]);
  if (!proposal) {
    const words = [
      'No proposals are waiting. An agent that works through ',
      h('code', {}, 'pixpub mcp'),
      ' leaves its changes here for you to review.',
    ];
    return fillDialog(TITLE, h('p.empty', {}, words));
  }
  const details = await call('proposal', { site: proposal.site, id: proposal.id }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { diff: '', scenes: [], problems: error.problems, warnings: [] };
  });
  fillDialog(
    TITLE,
    h('div.proposals', {}, proposals.length > 1 && h('div.rows', {}, proposals.map(row)), review(proposal, details)),
  );
});

export function showProposals() {
  openDialog(TITLE);
  draw();
}

export function startProposals() {
  watch(['proposals', 'builds'], () => dialog.open && dialog.dataset.title === TITLE && draw());
}
