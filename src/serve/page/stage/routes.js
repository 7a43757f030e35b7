// Drawing the selected item's route: a click adds a stop, and a stop's handle drags.

import { refusal } from '../core/api.js';
import { byId, h, render } from '../core/dom.js';
import { editItem } from '../core/edits.js';
import { selectedItem } from '../core/selection.js';
import { state, watch } from '../core/store.js';
import { pointOf } from './camera.js';
import { cellAt, pointOfTile } from './tiles.js';

/** @import { ItemView } from '../core/types.js' */
/** @import { Gesture } from './pointer.js' */
/** @typedef {NonNullable<ItemView['written']['route']>['via']} Stops */

/** In pixels of the screen. */
const HANDLE_RADIUS = 9;

/** @param {ItemView | undefined} item */
const stopsOf = (item = selectedItem()) => item?.written.route?.via ?? [];

function level() {
  const at = selectedItem()?.at;
  return at ? ('tile' in at ? at.tile[2] : at.level) : 0;
}

/** @param {(stops: Stops) => Stops} change */
export function changeStops(change) {
  return editItem('scene_route_set', (item) => ({ via: change(stopsOf(item)) }));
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
 * @returns {Gesture}
 */
export function routing(from) {
  if (!selectedItem()?.object) throw refusal('no item is selected', 'select the one that is to walk first');
  let cell = cellAt(from, level());
  const held = stopsOf().findLastIndex((stop) => `${stop}` === `${cell}`);
  const change = (/** @type {Stops} */ stops) => (held < 0 ? [...stops, cell] : stops.with(held, cell));
  drawHandles(change(stopsOf()));
  return {
    move(event) {
      cell = cellAt(pointOf(event), level());
      drawHandles(change(stopsOf()));
    },
    async end(release) {
      if (release) await changeStops(change);
      drawHandles();
    },
  };
}

export function startRoutes() {
  watch(['scene', 'selection', 'tool', 'zoom'], () => drawHandles());
}
