// Putting an object from the library on the stage: by dragging it there, by two clicks, or with Enter.

import { latest, refusal } from '../core/api.js';
import { timeInLoop } from '../core/clock.js';
import { byId } from '../core/dom.js';
import { onScene } from '../core/edits.js';
import { edit } from '../core/saving.js';
import { parentOf, selectedEntry, selectedItem, selectedLayer } from '../core/selection.js';
import { cardOf, isEditable, state, update, watch } from '../core/store.js';
import { pointOf } from './camera.js';
import { followGesture, pick } from './pointer.js';
import { dropDryRun, endDryRuns, showDryRun } from './dry-run.js';

/** @import { Picked } from '../core/types.js' */
/** @import { Point } from './camera.js' */

const stage = byId('stage');
/** The time that the dry runs show: the moment at which the object was picked up. */
let time = 0;
/** The selected item is the last of a series that is being placed with Shift. */
let isInSeries = false;

/**
 * The command that stands an object on the ground. A block hangs from its level, so it goes up by its own height.
 * The new item joins the selected group or layer, or the layer of the selected item.
 * @param {string} object
 * @param {Picked} picked
 */
function placing(object, { tile: [col, row, level], ground }, joinsSeries = isInSeries) {
  const entry = selectedEntry();
  const group = entry?.kind === 'group' ? entry.path : joinsSeries && parentOf(entry?.path ?? '');
  const command = onScene('scene_place', {
    object,
    tile: [col, row, ground === null ? level : level + (cardOf(object)?.high ?? 0)],
    group: group ? `path:${group}` : undefined,
    layer: selectedLayer()?.id ?? selectedItem()?.layer ?? undefined,
  });
  return { ...command, onto: group ? null : ground };
}

/** @param {number[]} point */
function isOutsideViewBox(point) {
  const box = state.scene?.settings.viewBox;
  return box && point.some((at, axis) => at < box[axis] || at >= box[axis] + box[axis + 2]);
}

const preview = latest(async (/** @type {Point | null} */ point) => {
  const picked = point && (await pick(point));
  if (!state.placing) return;
  if (picked) showDryRun(placing(state.placing, picked), time);
  else dropDryRun();
});

/**
 * Places an object on the level of the block that is drawn at the point.
 * @param {string} object
 * @param {number[]} point
 * @param {boolean} again Keep the object picked up, to place another.
 */
export function placeAt(object, point, again = false) {
  const joinsSeries = isInSeries;
  isInSeries = again;
  update({ placing: again ? object : null });
  stage.focus();
  const command = async () => {
    if (!isOutsideViewBox(point)) return placing(object, await pick(point), joinsSeries);
    throw refusal('that is outside the `viewBox`, where nothing shows', "widen it in the scene's settings first");
  };
  endDryRuns(edit(command));
}

export function stopPlacing() {
  isInSeries = false;
  update({ placing: null });
  dropDryRun();
}

/**
 * @param {string} object
 * @param {PointerEvent} press On its thumbnail.
 */
export function pickUp(object, press) {
  if (press.button !== 0 || !isEditable()) return;
  const wasInHand = state.placing === object;
  let hasMoved = false;
  time = timeInLoop();
  isInSeries = false;
  update({ placing: object, tool: 'select' });
  const end = (/** @type {PointerEvent | null} */ release) => {
    const target = release && document.elementFromPoint(release.clientX, release.clientY);
    if (release && stage.contains(target)) placeAt(object, pointOf(release));
    else if (hasMoved || wasInHand || !release) stopPlacing();
  };
  followGesture(press, Promise.resolve({ move: () => (hasMoved = true), end }));
}

export function startPlacing() {
  stage.addEventListener('pointermove', (event) => state.placing && preview(pointOf(event)));
  stage.addEventListener('pointerleave', () => state.placing && preview(null));
  stage.addEventListener('pointerdown', (press) => {
    if (state.placing && press.button === 0) placeAt(state.placing, pointOf(press), press.shiftKey);
  });
  watch(['placing'], () => stage.classList.toggle('placing', state.placing !== null));
}
