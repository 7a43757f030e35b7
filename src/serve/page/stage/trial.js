// Showing what a command would do, without saving it.

import { call, latest } from '../core/api.js';
import { selectedLayer } from '../core/selection.js';
import { state, update } from '../core/store.js';

/** @import { Command, Trial } from '../core/types.js' */

/** A pointer that rests this long may be about to let go, so the SVG is fetched and set up behind the trial. */
const REST_MS = 150;

/** Counts gestures, so that a picture that comes after its own has ended is dropped. */
let gesture = 0;
let asked = '';
let resting = 0;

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
  const question = { ...command, subject: state.subject, time, layer, boxes: state.boxes };
  fetchTrial(question, gesture);
  clearTimeout(resting);
  resting = window.setTimeout(fetchTrial, REST_MS, { ...question, svg: true }, gesture);
}

/**
 * Keeps trials showing, even one that is still on its way, until the edit that they tried is done.
 * @param {Promise<unknown>} edit
 */
export async function endTrials(edit) {
  clearTimeout(resting);
  await edit;
  dropTrial();
}

export function dropTrial() {
  gesture++;
  asked = '';
  update({ trial: null });
}
