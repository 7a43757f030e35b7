// The pointer on the stage: selecting, dragging, panning and zooming.

import { call, latest } from '../core/api.js';
import { elapsed, pauseAt, play } from '../core/clock.js';
import { byId } from '../core/dom.js';
import { edit, keyTime, moving } from '../core/edits.js';
import { showError } from '../core/notice.js';
import { isWithin, select, selectedPaths } from '../core/selection.js';
import { entries, isEditable, state, watch } from '../core/store.js';
import { enqueue } from '../core/sync.js';
import { pan, pointOf, zoomBy } from './camera.js';
import { showHovered } from './overlay.js';
import { dropDryRun, endDryRuns, showDryRun } from './dry-run.js';

/** @import { Step, Subject } from '../core/types.js' */
/** @import { Point } from './camera.js' */
/** @typedef {{ move: (event: PointerEvent) => void, end: (event: PointerEvent | null) => void }} Gesture */

/** A press that wanders fewer pixels of the screen than this is a click. */
const CLICK_DISTANCE = 4;
/** How far a wheel turns, or fingers spread, for one step of zoom. */
const ZOOM_STEP = 40;

const stage = byId('stage');
/** Ends the gesture in progress without its effect. @type {(() => void) | null} */
let abort = null;

export function cancelGesture() {
  const wasActive = abort !== null;
  abort?.();
  return wasActive;
}

/** @param {number[]} point */
export function pick([x, y]) {
  const subject = /** @type {Subject} */ (state.subject);
  return call('pick', { subject, point: [Math.floor(x), Math.floor(y)], time: elapsed() });
}

/**
 * Follows a press to its release. The server may have to say what was pressed, so events wait for the gesture.
 * @param {PointerEvent} press
 * @param {Promise<Gesture>} pending
 */
export function followGesture(press, pending) {
  const listening = new AbortController();
  const gesture = pending.catch((error) => void showError(error));
  let hasMoved = false;
  const finish = (/** @type {PointerEvent | null} */ release) => {
    listening.abort();
    abort = null;
    gesture.then((gesture) => gesture?.end(release));
  };
  const move = (/** @type {PointerEvent} */ event) => {
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= CLICK_DISTANCE;
    if (hasMoved) gesture.then((gesture) => gesture?.move(event));
  };
  abort = () => finish(null);
  addEventListener('pointermove', move, listening);
  addEventListener('pointerup', finish, listening);
  addEventListener('pointercancel', abort, listening);
}

/**
 * @param {PointerEvent} press
 * @param {() => void} onClick
 * @returns {Gesture}
 */
function panning(press, onClick) {
  let last = press;
  return {
    move(event) {
      stage.dataset.gesture = 'pan';
      pan([last.clientX - event.clientX, last.clientY - event.clientY]);
      last = event;
    },
    end(release) {
      delete stage.dataset.gesture;
      if (release && last === press) onClick();
    },
  };
}

/**
 * Whole tiles, or pixels with Shift, or levels with Alt.
 * @param {Point} from
 * @param {PointerEvent} event
 * @returns {Step}
 */
function stepOf(from, event) {
  const [x, y] = pointOf(event).map((at, axis) => at - from[axis]);
  if (event.shiftKey || !state.scene) return { by_px: [Math.round(x), Math.round(y)] };
  const [col, row] = state.scene.basis;
  if (event.altKey) return { by_tile: [0, 0, Math.round(-y / state.scene.tile[1])] };
  const area = col[0] * row[1] - col[1] * row[0];
  return { by_tile: [Math.round((x * row[1] - y * row[0]) / area), Math.round((y * col[0] - x * col[1]) / area), 0] };
}

/**
 * A press inside the selected group or layer drags all of it, and a click there selects the one item.
 * @param {Point} from
 * @param {string} path
 * @returns {Gesture}
 */
function dragging(from, path) {
  if (!selectedPaths().some((ancestor) => isWithin(path, ancestor))) select(path);
  const [keyAt, wasPlaying] = [keyTime(), state.playing];
  /** @type {Step | null} */
  let step = null;
  return {
    move(event) {
      if (state.playing) pauseAt();
      stage.dataset.gesture = 'drag';
      step = stepOf(from, event);
      showDryRun(moving(step, keyAt), state.time);
    },
    async end(release) {
      delete stage.dataset.gesture;
      const last = step;
      if (release && last && Object.values(last).flat().some(Boolean)) {
        await endDryRuns(edit(() => moving(last, keyAt)));
      } else {
        dropDryRun();
      }
      if (release && !last) select(path);
      if (last && wasPlaying) play();
    },
  };
}

/** @param {PointerEvent} press */
async function gestureOf(press) {
  if (press.button !== 0 || !isEditable()) return panning(press, () => {});
  const from = pointOf(press);
  const { path } = await enqueue(() => pick(from));
  return path ? dragging(from, path) : panning(press, () => select(null));
}

const hover = latest(async (/** @type {Point | null} */ point) => {
  const picked = point && (await pick(point));
  const entry = isEditable() && !abort ? entries().find((entry) => entry.path === picked?.path) : undefined;
  const words = point &&
    picked && [entry?.name, `tile ${picked.tile.join(', ')}`, `px ${point.map(Math.floor).join(', ')}`];
  byId('pointer-position').textContent = words?.filter(Boolean).join('  ·  ') ?? '';
  if (stage.dataset.over !== (entry?.path ?? '')) showHovered(entry?.path ?? null);
  stage.dataset.over = entry?.path ?? '';
});

let turned = 0;

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  if (!event.ctrlKey && !event.metaKey) return pan([event.deltaX, event.deltaY]);
  turned += event.deltaY;
  if (Math.abs(turned) < ZOOM_STEP) return;
  zoomBy(turned < 0 ? 1 : -1, pointOf(event));
  turned = 0;
}

export function startPointer() {
  stage.addEventListener('pointerdown', (press) => {
    if (abort || press.button > 1 || !state.scene || (state.placing && press.button === 0)) return;
    hover(null);
    // A value that is being typed is saved first, while its item is still the selected one.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    followGesture(press, gestureOf(press));
  });
  stage.addEventListener('pointermove', (event) =>
    hover(abort || state.placing || !state.scene ? null : pointOf(event)),
  );
  stage.addEventListener('pointerleave', () => hover(null));
  stage.addEventListener('wheel', wheel, { passive: false });
  watch(['scene', 'time'], () => hover(null));
}
