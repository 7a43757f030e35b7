// The switch between the two panels on the left.

import { byId, h, render } from '../core/dom.js';
import { state, update, watch } from '../core/store.js';
import { capitalised } from '../core/text.js';

const PANELS = ['layers', 'library'];

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
  event.preventDefault();
  update({ panel: PANELS.find((panel) => panel !== state.panel) });
  byId(`${state.panel}-tab`).focus();
}

/** @param {string} panel */
function tab(panel) {
  const isOpen = state.panel === panel;
  const attributes = { id: `${panel}-tab`, role: 'tab', 'aria-selected': isOpen, 'aria-controls': `${panel}-panel` };
  return h(
    'button',
    { ...attributes, tabindex: isOpen ? 0 : -1, onclick: () => update({ panel }), onkeydown },
    capitalised(panel),
  );
}

export function startTabs() {
  watch(['panel'], () => {
    render(byId('tabs'), PANELS.map(tab));
    for (const panel of PANELS) byId(`${panel}-panel`).hidden = state.panel !== panel;
  });
}
