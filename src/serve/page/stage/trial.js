// Showing what a command would do, without saving it.

import { call, latest } from '../core/api.js';
import { selectedLayer } from '../core/selection.js';
import { state, update } from '../core/store.js';

/** @import { Command, Trial } from '../core/types.js' */

/** Counts gestures, so that a picture that comes after its own has ended is dropped. */
let gesture = 0;
let asked = '';

const fetchTrial = latest(async (/** @type {object} */ question, /** @type {number} */ during) => {
  if (during !== gesture) return;
  const trial = /** @type {Trial} */ (await call('trial', question));
  await Object.assign(new Image(), { src: trial.picture.url }).decode();
  if (during === gesture) update({ trial });
});

/**
 * @param {Command | undefined} command
 * @param {number} time
 */
export function tryOut(command, time) {
  if (!command || asked === JSON.stringify(command)) return;
  asked = JSON.stringify(command);
  const layer = state.placing ? undefined : selectedLayer()?.id;
  fetchTrial({ ...command, subject: state.subject, time, layer, boxes: state.boxes }, gesture);
}

/** Leaves the last picture up, for the edit that follows to replace. */
export function endTrials() {
  gesture++;
  asked = '';
}

export function dropTrial() {
  endTrials();
  update({ trial: null });
}
