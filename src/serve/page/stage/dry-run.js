// Showing what a command would do, without saving it.

import { call, latest } from '../core/api.js';
import { selectedLayer } from '../core/selection.js';
import { state, update } from '../core/store.js';

/** @import { Command, DryRunRequest } from '../core/types.js' */

/** A pointer that rests this long may be about to let go, so the SVG is fetched and set up behind the picture. */
const REST_MS = 150;

/** Counts gestures, so that a reply is dropped if its gesture has ended. */
let gesture = 0;
let asked = '';
let resting = 0;

const fetchDryRun = latest(async (/** @type {DryRunRequest} */ request, /** @type {number} */ during) => {
  if (during !== gesture) return;
  const dryRun = await call('dry_run', request);
  await Object.assign(new Image(), { src: dryRun.picture.url }).decode();
  if (during === gesture) update({ dryRun });
});

/**
 * @param {Command | undefined} command
 * @param {number} time
 */
export function showDryRun(command, time) {
  const { subject, boxes } = state;
  if (!command || !subject || asked === JSON.stringify(command)) return;
  asked = JSON.stringify(command);
  const layer = state.placing ? undefined : selectedLayer()?.id;
  const request = { ...command, subject, time, layer, boxes, svg: false };
  fetchDryRun(request, gesture);
  clearTimeout(resting);
  resting = window.setTimeout(fetchDryRun, REST_MS, { ...request, svg: true }, gesture);
}

/**
 * Keeps showing dry runs until the real edit is done, so that the item does not jump back meanwhile.
 * @param {Promise<unknown>} edit
 */
export async function endDryRuns(edit) {
  clearTimeout(resting);
  await edit;
  dropDryRun();
}

export function dropDryRun() {
  gesture++;
  asked = '';
  update({ dryRun: null });
}
