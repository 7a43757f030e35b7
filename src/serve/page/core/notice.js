// Messages that show for a few seconds: what an edit did, what is wrong with its result, or why it was refused.

import { Refusal } from './api.js';
import { problemCard } from './controls.js';
import { byId, h } from './dom.js';
import { icon } from './icons.js';
import { prose } from './text.js';

/** @import { ProblemView } from './types.js' */

let timer = 0;

/**
 * @param {HTMLElement[]} content
 * @param {number} ms
 */
function show(content, ms) {
  const notice = byId('notice');
  notice.replaceChildren(...content);
  // Showing it anew puts it above an open dialog.
  notice.hidePopover();
  notice.showPopover();
  clearTimeout(timer);
  timer = window.setTimeout(dismiss, ms);
}

export function dismiss() {
  // It stays shown, so that screen readers go on listening to it.
  byId('notice').showPopover();
  byId('notice').replaceChildren();
}

/** @param {string} message */
export function showStatus(message) {
  show([h('p.done', {}, icon('check'), h('span', {}, prose(message)))], 3000);
}

/**
 * @param {ProblemView} warning
 * @param {HTMLElement | false} fix A button that puts it right.
 */
export function showWarning(warning, fix) {
  show([problemCard(warning, { fix })], 20000);
}

/** @param {unknown} error */
export function showError(error) {
  if (!(error instanceof Refusal)) return reportError(error);
  const cards = error.problems.slice(0, 3).map((problem) => problemCard(problem));
  show(cards, 10000);
}

/**
 * For screen readers only.
 * @param {string} message
 */
export function announce(message) {
  byId('spoken').textContent = message;
}
