// The bar of view settings above the stage, and the hint below it.

import { button, menu, orNone } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { keyTime } from '../core/edits.js';
import { isWithin, select, selectedEntry, selectedOwner } from '../core/selection.js';
import { entries, isEditable, isPainting, state, update, watch } from '../core/store.js';
import { showVariant } from '../core/sync.js';
import { capitalised, prose, seconds } from '../core/text.js';
import { fit, zoomBy } from './camera.js';

/** @import { Tool } from '../core/store.js' */

/** Each tool's key, and its hint. @type {Record<Tool, [key: string, hint: string]>} */
export const TOOLS = {
  select: ['V', ''],
  brush: ['P', 'drag to paint'],
  rectangle: ['R', 'drag from corner to corner to paint'],
  fill: ['F', 'click a grid to fill like cells'],
  eraser: ['E', 'drag to empty cells of the selected grid, or of the one under the pointer'],
  route: ['W', "click to add a stop to the selection's route, or drag a stop"],
};

const PAINT_LEVELS = [-2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8];

/** @param {Tool} tool */
export function useTool(tool) {
  update({ tool, paint: state.placing?.kind === 'object' ? state.placing.name : state.paint, placing: null, dryRun: null });
  if (isPainting()) update({ panel: 'library' });
}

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
  return h('label.inline', {}, label, menu(label, options, shownVariant() ?? '', chooseVariant));
}

/** @param {string} variant */
function chooseVariant(variant) {
  // A selection in another variant would bring that one back.
  if (variant && selectedVariants().length && !selectedVariants().includes(variant)) select();
  showVariant(variant);
}

/**
 * @param {'state' | 'theme'} kind
 * @param {string[]} names
 */
function trialMenu(kind, names) {
  const tryOut = (/** @type {string} */ name) => update({ trial: { ...state.trial, [kind]: name } });
  const options = orNone(names, kind === 'state' ? 'Usual states' : 'Plain colours');
  return names.length > 0 && menu(`Try a ${kind}`, options, state.trial[kind], tryOut);
}

function levelMenu() {
  const options = orNone(PAINT_LEVELS.map(String), 'Any level').map(
    ([level, words]) => /** @type {[string, string]} */ ([level, level ? `Level ${level}` : words]),
  );
  const choose = (/** @type {string} */ level) => update({ paintLevel: level ? Number(level) : null });
  const isUsed = isPainting() || state.tool === 'eraser';
  return isUsed && menu('Level to paint on', options, `${state.paintLevel ?? ''}`, choose);
}

/** @param {Tool} tool */
function toolButton(tool) {
  const [label, pressed] = [capitalised(tool), state.tool === tool];
  return button(label, () => useTool(tool), { icon: tool, bare: true, pressed, tip: `${label} (${TOOLS[tool][0]})` });
}

function drawTools() {
  const ground = (/** @type {'light' | 'dark'} */ ground, /** @type {string} */ label) =>
    button(label, () => update({ ground }), { icon: ground, bare: true, pressed: state.ground === ground });
  render(
    byId('view-tools'),
    state.subject?.kind === 'scene' &&
      h('div.tools.cluster', {}, /** @type {Tool[]} */ (Object.keys(TOOLS)).map(toolButton), levelMenu()),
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
    h(
      'div.cluster.end',
      {},
      trialMenu('state', state.scene?.states ?? []),
      trialMenu('theme', state.scene?.settings.themes ?? []),
      variantMenu(),
      ground('light', 'Light ground'),
      ground('dark', 'Dark ground'),
    ),
  );
}

function hint() {
  const time = keyTime();
  if (!isEditable()) return 'drag to look around';
  if (state.placing) return `click to place \`${state.placing.name}\`, with \`Shift\` to place more. \`Esc\` puts it back`;
  if (state.dryRun) return `not saved yet: ${state.dryRun.summary}`;
  if (isPainting() && !state.paint) return 'choose an object in the library to paint with';
  if (state.cursor) return 'the arrows move the cursor, and drag with `Shift`. `Enter` clicks or ends a drag';
  if (state.tool !== 'select') return `${TOOLS[state.tool][1]}${isPainting() ? ` with \`${state.paint}\`` : ''}`;
  if (time) return `moving it sets its key at ${seconds(time)}. Go to time 0 to move its whole track`;
  if (selectedOwner()?.is_routed) return 'it follows a route. Moving it leaves the stops where they are';
  if (selectedOwner()?.keys.length) return 'moving it moves its whole track. Pause at a later time to set a key';
  if (state.selection) return 'drag it or use the arrows. `Shift` moves by pixel, `Alt` by level';
  return 'click an item to select it, with `Shift` to select more, or drag a box with `Ctrl`';
}

/** The variants that the selected entry is in. */
function selectedVariants() {
  const path = selectedEntry()?.path ?? '';
  const attributes = entries().flatMap((entry) =>
    entry.kind === 'group' && isWithin(path, entry.path) ? entry.attributes : [],
  );
  return attributes.filter(([attribute]) => attribute === 'data-class').map(([, name]) => name);
}

/** Switches to the selected item's variant, so that edits to the item can be seen. */
function showSelectedVariant() {
  const [names, shown] = [selectedVariants(), shownVariant()];
  if (shown && names.length && !names.includes(shown)) showVariant(names[0]);
}

export function startTools() {
  watch(['selection'], showSelectedVariant);
  watch(['zoom', 'grid', 'boxes', 'ground', 'scene', 'subject', 'tool', 'trial', 'paintLevel'], drawTools);
  watch(['tool'], () => (byId('stage').dataset.tool = state.tool));
  watch(['scene', 'errors', 'selection', 'placing', 'dryRun', 'playing', 'time', 'tool', 'paint', 'cursor'], () =>
    render(byId('hint'), prose(hint())),
  );
}
