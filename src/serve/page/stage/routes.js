// Drawing the selection's route: a click adds a stop, and a stop's handle drags.

import { refusal } from '../core/api.js';
import { byId, h, render } from '../core/dom.js';
import { editOwner } from '../core/edits.js';
import { selectedOwner } from '../core/selection.js';
import { state, watch } from '../core/store.js';
import { cellAt, pointOfTile } from './tiles.js';

/** @import { EntryView } from '../core/types.js' */
/** @import { ToolGesture } from './pointer.js' */
/** @typedef {NonNullable<EntryView['written']['route']>['via']} Stops */

/** In pixels of the screen. */
const HANDLE_RADIUS = 9;

const stopsOf = (owner = selectedOwner()) => owner?.written.route?.via ?? [];
const level = () => selectedOwner()?.floor ?? 0;

/** @param {(stops: Stops) => Stops} change */
export function changeStops(change) {
  return editOwner('scene_route_set', (owner) => ({ via: change(stopsOf(owner)) }));
}

/** @param {Stops} stops */
function drawHandles(stops = stopsOf()) {
  const handles = stops
    .filter((stop) => Array.isArray(stop))
    .map((cell, index) => {
      const transform = `translate(${pointOfTile([...cell, level()])}) scale(${1 / state.zoom})`;
      return h('svg:g.handle', { transform }, h('svg:circle', { r: HANDLE_RADIUS }), h('svg:text', {}, index + 1));
    });
  render(byId('handles'), state.tool === 'route' && handles);
}

/**
 * @param {number[]} from
 * @returns {ToolGesture}
 */
export function routing(from) {
  if (!selectedOwner()) throw refusal('no item or group is selected', 'select the one that is to walk first');
  let cell = cellAt(from, level());
  const held = stopsOf().findLastIndex((stop) => `${stop}` === `${cell}`);
  const change = (/** @type {Stops} */ stops) => (held < 0 ? [...stops, cell] : stops.with(held, cell));
  drawHandles(change(stopsOf()));
  return {
    move(point) {
      cell = cellAt(point, level());
      drawHandles(change(stopsOf()));
    },
    async end(isDone) {
      if (isDone) await changeStops(change);
      drawHandles();
    },
  };
}

export function startRoutes() {
  watch(['scene', 'selection', 'tool', 'zoom'], () => drawHandles());
}
