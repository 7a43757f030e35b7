// Putting an object from the library on the stage: by dragging it there, by two clicks, or with Enter.

import { latest } from '../core/api.js';
import { timeInLoop } from '../core/clock.js';
import { byId } from '../core/dom.js';
import { edit, placing } from '../core/edits.js';
import { isEditable, state, update, watch } from '../core/store.js';
import { pointOf } from './camera.js';
import { followGesture, pick } from './pointer.js';
import { dropDryRun, endDryRuns, showDryRun } from './dry-run.js';

/** @import { Point } from './camera.js' */

const stage = byId('stage');
/** The time that the dry runs show: the moment at which the object was picked up. */
let time = 0;

const preview = latest(async (/** @type {Point | null} */ point) => {
  const picked = point && (await pick(point));
  if (!state.placing) return;
  if (picked) showDryRun(placing(state.placing, picked.tile), time);
  else dropDryRun();
});

/**
 * Places an object on the level of the block that is drawn at the point.
 * @param {string} object
 * @param {number[]} point
 * @param {boolean} again Keep the object picked up, to place another.
 */
export function placeAt(object, point, again = false) {
  update({ placing: again ? object : null });
  stage.focus();
  endDryRuns(edit(async () => placing(object, (await pick(point)).tile)));
}

export function stopPlacing() {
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
  update({ placing: object });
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
