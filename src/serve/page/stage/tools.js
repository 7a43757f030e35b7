// The bar of view settings above the stage, and the hint below it.

import { button, menu } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { keyTime } from '../core/edits.js';
import { isWithin, selectedEntry, selectedItem } from '../core/selection.js';
import { entries, isEditable, state, update, watch } from '../core/store.js';
import { showVariant } from '../core/sync.js';
import { prose, seconds } from '../core/text.js';
import { fit, zoomBy } from './camera.js';

export const toggleGrid = () => update({ grid: !state.grid });
export const toggleBoxes = () => update({ boxes: !state.boxes });

const shownVariant = () => state.subject?.variant ?? state.scene?.variant ?? state.scene?.variants[0];

function variantMenu() {
  const { scene, subject } = state;
  if (!scene || !subject || scene.variants.length < 2) return null;
  const label = subject.kind === 'object' ? 'Facing' : 'Variant';
  /** @type {[string, string][]} */
  const options = scene.variants.map((name) => [name, name]);
  if (subject.kind === 'scene' && !scene.variant) options.push(['', 'All at once']);
  return h('label.inline', {}, label, menu(label, options, shownVariant() ?? '', showVariant));
}

function drawTools() {
  const ground = (/** @type {'light' | 'dark'} */ ground, /** @type {string} */ label) =>
    button(label, () => update({ ground }), { icon: ground, bare: true, pressed: state.ground === ground });
  render(
    byId('view-tools'),
    h(
      'div.cluster',
      {},
      button('Zoom out', () => zoomBy(-1), {
        icon: 'minus',
        bare: true,
        tip: 'Zoom out (−)',
        disabled: state.zoom === 1,
      }),
      h('output', { 'aria-label': 'Zoom' }, `${state.zoom}×`),
      button('Zoom in', () => zoomBy(1), { icon: 'plus', bare: true, tip: 'Zoom in (+)' }),
      button('Fit', () => fit(), { icon: 'fit', bare: true, tip: 'Fit (0)' }),
    ),
    h(
      'div.cluster',
      {},
      button('Grid', toggleGrid, { icon: 'grid', pressed: state.grid, tip: 'Grid (G)' }),
      button('Depth boxes', toggleBoxes, { icon: 'boxes', pressed: state.boxes, tip: 'Depth boxes (B)' }),
    ),
    h('div.cluster.end', {}, variantMenu(), ground('light', 'Light ground'), ground('dark', 'Dark ground')),
  );
}

function hint() {
  const time = keyTime();
  if (!isEditable()) return 'drag to look around';
  if (state.placing) return `click to place \`${state.placing}\`, with \`Shift\` to place more. \`Esc\` puts it back`;
  if (state.dryRun) return `not saved yet: ${state.dryRun.summary}`;
  if (time) return `moving it sets its key at ${seconds(time)}. Go to time 0 to move its whole track`;
  if (selectedItem()?.is_routed) return 'it follows a route. Moving it leaves the stops where they are';
  if (selectedItem()?.keys.length) return 'moving it moves its whole track. Pause at a later time to set a key';
  if (state.selection) return 'drag it or use the arrows. `Shift` moves by pixel, `Alt` by level';
  return 'click an item to select it, or press `N` for the next one';
}

/** Switches to the selected item's variant, so that edits to the item can be seen. */
function showSelectedVariant() {
  const path = selectedEntry()?.path ?? '';
  const attributes = entries().flatMap((entry) =>
    entry.kind === 'group' && isWithin(path, entry.path) ? entry.attributes : [],
  );
  const names = attributes.filter(([attribute]) => attribute === 'data-class').map(([, name]) => name);
  const shown = shownVariant();
  if (shown && names.length && !names.includes(shown)) showVariant(names[0]);
}

export function startTools() {
  watch(['selection'], showSelectedVariant);
  watch(['zoom', 'grid', 'boxes', 'ground', 'scene', 'subject'], drawTools);
  watch(['scene', 'errors', 'selection', 'placing', 'dryRun', 'playing', 'time'], () =>
    render(byId('hint'), prose(hint())),
  );
}
