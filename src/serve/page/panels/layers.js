// The scene's layers. Selecting one lets the stage move all its items.

import { button } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { onScene } from '../core/edits.js';
import { icon } from '../core/icons.js';
import { edit } from '../core/saving.js';
import { itemsOf, selectLayer, selectedLayer } from '../core/selection.js';
import { isEditable, state, watch } from '../core/store.js';

/** @import { LayerView } from '../core/types.js' */

let isNaming = false;

/** @param {boolean} naming */
function setNaming(naming) {
  isNaming = naming;
  draw();
  /** @type {HTMLElement | null} */ (byId('layers').querySelector(naming ? 'input' : 'button'))?.focus();
}

function nameBox() {
  const onkeydown = (/** @type {KeyboardEvent & { target: HTMLInputElement }} */ event) => {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    const name = event.target.value.trim();
    const layer = name.toLowerCase().replaceAll(/\s+/g, '-');
    if (name && event.key === 'Enter') edit(() => onScene('scene_layer_new', { layer, name }));
    setNaming(false);
  };
  return h('input', {
    type: 'text',
    'aria-label': 'Name of the new layer',
    placeholder: 'Name, then Enter',
    onkeydown,
  });
}

/**
 * @param {string | null} parent
 * @param {number} depth
 * @returns {HTMLElement[]}
 */
function rows(parent, depth) {
  const row = (/** @type {LayerView} */ layer) => {
    const isSelected = layer === selectedLayer();
    const onclick = () => selectLayer(isSelected ? null : layer.id);
    const attributes = {
      type: 'button',
      key: layer.id,
      'aria-pressed': isSelected,
      style: { '--depth': depth },
      onclick,
    };
    const own = h(
      'button.row',
      attributes,
      icon('layer'),
      h('span.name', {}, layer.name),
      h('small', {}, itemsOf(layer.id).length),
    );
    return [own, ...rows(layer.id, depth + 1)];
  };
  return (state.scene?.layers ?? []).filter((layer) => layer.parent === parent).flatMap(row);
}

function draw() {
  const add = button('New layer', () => setNaming(!isNaming), { icon: 'plus', bare: true, disabled: !isEditable() });
  render(
    byId('layers'),
    h('div.heading', {}, h('h2', {}, 'Layers'), add),
    isNaming && nameBox(),
    h('div.rows', {}, rows(null, 0)),
  );
}

export function startLayers() {
  watch(['scene', 'selection', 'errors'], draw);
}
