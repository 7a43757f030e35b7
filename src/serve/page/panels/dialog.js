// The one modal dialog, which shows the shortcuts, the proposals or the report.

import { button } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';

/** @import { Child } from '../core/dom.js' */

export const dialog = /** @type {HTMLDialogElement} */ (byId('dialog'));

/** @param {string} title */
export function openDialog(title) {
  dialog.dataset.title = title;
  dialog.replaceChildren();
  fillDialog(title);
  dialog.showModal();
}

/**
 * Does nothing if the dialog has since been opened for something else.
 * @param {string} title
 * @param {Child[]} content
 */
export function fillDialog(title, ...content) {
  if (dialog.dataset.title !== title) return;
  const close = button('Close', () => dialog.close(), { icon: 'close', bare: true });
  render(dialog, h('div.heading', {}, h('h2', { id: 'dialog-title' }, title), close), ...content);
}
