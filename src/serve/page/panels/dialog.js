// The one modal dialog, which shows the shortcuts, the proposals or the report, or asks for something.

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
  const close = button('Close', () => dialog.close(), { icon: 'close', bare: true, once: true });
  render(dialog, h('div.heading', {}, h('h2', { id: 'dialog-title' }, title), close), ...content);
}

/**
 * @param {string} title
 * @param {string} name What the box starts with.
 * @param {(name: string) => Promise<boolean>} use The dialog stays open unless it gives true.
 */
export function askName(title, name, use) {
  const box = /** @type {HTMLInputElement} */ (h('input', { type: 'text', 'aria-label': 'Name', value: name }));
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (await use(box.value.trim())) dialog.close();
  };
  openDialog(title);
  fillDialog(title, h('form.cluster', { onsubmit }, box, h('button.button.primary', {}, 'OK')));
  box.focus();
  box.select();
}

export function startDialog() {
  // A click beside the dialog closes it, unless it is the second of the double click that opened it.
  dialog.addEventListener('mousedown', ({ clientX: x, clientY: y, detail, target }) => {
    const { left, top, right, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && detail < 2 && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}
