// The grid, and the outlines and boxes that the server draws.

import { call, latest } from '../core/api.js';
import { synchronise } from '../core/clock.js';
import { byId, h, setStyle } from '../core/dom.js';
import { selectedPaths } from '../core/selection.js';
import { state, watch } from '../core/store.js';
import { corner, groundRect, isBlank } from './camera.js';

/** @import { Figure } from '../core/types.js' */

const [overlay, figures, hovered] = ['overlay', 'figures', 'hovered'].map(byId);

/**
 * @param {Element} holder
 * @param {Figure[]} list
 */
function draw(holder, list) {
  const paths = list.flatMap(({ role, d, keyframes }) => {
    // A dark line under the bright one makes it show on any art.
    const roles = role === 'outline' || role === 'route' || role === 'stops' ? [`${role}.halo`, role] : [role];
    return roles.map((role) => ({ path: h(`svg:path.${role}`, { d }), keyframes }));
  });
  holder.replaceChildren(...paths.map(({ path }) => path));
  const timing = { duration: state.scene?.duration, iterations: Infinity };
  synchronise(paths.flatMap(({ path, keyframes }) => (keyframes ? [path.animate(keyframes, timing)] : [])));
}

/**
 * @param {string[]} selected
 * @param {boolean} boxes
 * @returns {Promise<Figure[]>}
 */
async function figuresOf(selected, boxes) {
  const { subject, scene, playing, time } = state;
  return subject && scene && (selected.length || boxes)
    ? call('overlay', { subject, selected, boxes, time: playing ? null : time })
    : [];
}

const drawFigures = latest(async () => {
  const list = state.dryRun ? [] : await figuresOf(selectedPaths(), state.boxes);
  draw(figures, state.dryRun?.figures ?? list);
});

/** Outlines the item that a click would select. */
export const showHovered = latest(async (/** @type {string | null} */ path) => {
  const list = await figuresOf(path ? [path] : [], false);
  draw(
    hovered,
    list.filter((figure) => figure.role === 'outline'),
  );
});

/**
 * @param {string} id
 * @param {Record<string, string | number>} attributes
 */
function setAttributes(id, attributes) {
  for (const [name, value] of Object.entries(attributes)) byId(id).setAttribute(name, `${value}`);
}

function layOut() {
  setStyle(overlay, { display: state.scene ? null : 'none' });
  const view = groundRect();
  if (!state.scene || !view) return;
  const {
    first_tile: [x, y],
    tile: [width, height],
    basis: [col, row],
  } = state.scene;
  setAttributes('world', { transform: `translate(${corner()}) scale(${state.zoom})` });
  setAttributes('tiles', { x: x - Math.floor(width / 2), y: y - Math.floor(height / 2), width, height });
  setAttributes('tile', {
    d: `M${(width - col[0] - row[0]) / 2} ${(height - col[1] - row[1]) / 2}l${col} ${row} ${-col[0]} ${-col[1]}z`,
    'stroke-width': 1 / state.zoom,
  });
  // Without a viewBox the picture grows to hold what is added, so the tiles go on past its edges.
  const isAdding = state.tool !== 'select' || isBlank();
  const whole = [...corner().map((at) => -at), overlay.clientWidth, overlay.clientHeight].map((at) => at / state.zoom);
  const area = isAdding && !state.scene.settings.viewBox ? whole : view;
  const visibility = state.grid || isAdding ? 'visible' : 'hidden';
  setAttributes('grid', { x: area[0], y: area[1], width: area[2], height: area[3], visibility });
}

export function startOverlay() {
  watch(['scene', 'zoom', 'centre', 'grid', 'tool', 'dryRun'], layOut);
  watch(['playing', 'time'], () => synchronise(overlay.getAnimations({ subtree: true })));
  watch(['scene', 'selection', 'boxes', 'playing', 'time', 'dryRun'], drawFigures);
  new ResizeObserver(layOut).observe(byId('stage'));
}
