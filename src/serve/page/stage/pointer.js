// The pointer on the stage: selecting, dragging, panning and zooming.

import { call, latest } from '../core/api.js';
import { elapsed, pauseAt, play } from '../core/clock.js';
import { byId, h } from '../core/dom.js';
import { inSight, keyTime, moving } from '../core/edits.js';
import { showError } from '../core/notice.js';
import { edit } from '../core/saving.js';
import { select, selectedItem, selectedPaths, toggleSelected } from '../core/selection.js';
import { entries, isEditable, state, watch } from '../core/store.js';
import { enqueue } from '../core/sync.js';
import { stroke } from './brushes.js';
import { pan, pointOf, zoomBy } from './camera.js';
import { showHovered } from './overlay.js';
import { dropDryRun, endDryRuns, showDryRun } from './dry-run.js';
import { routing } from './routes.js';
import { tilesIn } from './tiles.js';

/** @import { Command, Picked, Step, Subject } from '../core/types.js' */
/** @import { Point } from './camera.js' */
/** @typedef {{ move: (event: PointerEvent) => void, end: (event: PointerEvent | null) => void }} Gesture */
/** @typedef {{ move: (point: number[]) => void, end: (isDone: boolean) => void }} ToolGesture */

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
export function pick([x, y], selected = /** @type {string[]} */ ([])) {
  const subject = /** @type {Subject} */ (state.subject);
  return call('pick', { subject, point: [Math.floor(x), Math.floor(y)], time: elapsed(), selected });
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
 * @returns {Gesture}
 */
function panning(press) {
  let last = press;
  return {
    move(event) {
      stage.dataset.gesture = 'pan';
      pan([last.clientX - event.clientX, last.clientY - event.clientY]);
      last = event;
    },
    end: () => delete stage.dataset.gesture,
  };
}

/**
 * Selects what lies wholly inside a dragged box. With Shift, it adds to the selection.
 * @param {PointerEvent} press
 * @param {string | null} path What was pressed.
 * @returns {Gesture}
 */
function boxing(press, path) {
  const [from, box] = [pointOf(press), byId('strokes').appendChild(h('svg:path.floor'))];
  let to = from;
  return {
    move(event) {
      to = pointOf(event);
      box.setAttribute('d', `M${from}H${to[0]}V${to[1]}H${from[0]}z`);
    },
    async end(release) {
      box.remove();
      if (!release || !state.subject) return;
      if (to === from && path) return toggleSelected(path);
      const corners = /** @type {[Point, Point]} */ ([from, to].map((point) => point.map(Math.floor)));
      const inside = to === from ? [] : await call('enclosed', { subject: state.subject, corners, time: elapsed() });
      select(...(press.shiftKey ? selectedPaths() : []), ...inside);
    },
  };
}

/**
 * A drag moves by whole tiles, or by pixels with Shift, or by levels with Alt.
 * @param {Point} from
 * @param {PointerEvent} event
 * @param {number | undefined} keyAt
 * @returns {{ isMove: boolean, command: () => Command | undefined }}
 */
function dragOf(from, event, keyAt) {
  const [x, y] = pointOf(event).map((at, axis) => Math.round(at - from[axis]));
  const levels = Math.round(-y / (state.scene?.tile[1] ?? 1));
  /** @type {Step} */
  const step = event.shiftKey
    ? { by_px: [x, y] }
    : { by_tile: event.altKey ? [0, 0, levels] : [...tilesIn([x, y]), 0] };
  const command = () => {
    if (event.shiftKey || event.altKey) return moving(step, keyAt);
    if (keyAt !== undefined) return moving({ near: [x, y] }, keyAt);
    // As a step, the server keeps the item on the ground.
    const plain = moving(step, keyAt);
    return plain && selectedItem() ? { ...plain, step } : plain;
  };
  return { isMove: Object.values(step).flat().some(Boolean), command: () => inSight(command()) };
}

/**
 * A press inside the selection's outline drags all of it, even where something hides it. A click selects the item on top.
 * @param {PointerEvent} press
 * @param {Picked} picked
 * @returns {Gesture}
 */
function dragging(press, { path, is_selected: isSelected }) {
  const [from, wasPlaying] = [pointOf(press), state.playing];
  /** @type {ReturnType<typeof dragOf> | null} */
  let drag = null;
  if (!isSelected && !press.shiftKey) select(path);
  /** @type {number | undefined} */
  let keyAt;
  return {
    move(event) {
      if (!drag) {
        if (!isSelected) select(path);
        keyAt = keyTime();
      }
      if (state.playing) pauseAt();
      stage.dataset.gesture = 'drag';
      drag = dragOf(from, event, keyAt);
      showDryRun(drag.command(), state.time);
    },
    async end(release) {
      delete stage.dataset.gesture;
      if (release && drag?.isMove) await endDryRuns(edit(drag.command));
      else dropDryRun();
      if (release && !drag && path) (press.shiftKey ? toggleSelected : select)(path);
      if (drag && wasPlaying) play();
    },
  };
}

/**
 * Begins a stroke, or a stop of a route. It shows at once, so it does not wait for the one before to be saved.
 * @param {number[]} from
 * @returns {Promise<ToolGesture>}
 */
export async function toolGesture(from) {
  return state.tool === 'route' ? routing(from) : stroke(from, await pick(from));
}

/**
 * @param {PointerEvent} press
 * @returns {Promise<Gesture>}
 */
async function gestureOf(press) {
  if (press.button !== 0 || !isEditable()) return panning(press);
  const from = pointOf(press);
  if (state.tool !== 'select') {
    const { move, end } = await toolGesture(from);
    return { move: (event) => move(pointOf(event)), end: (release) => end(release !== null) };
  }
  const picked = await enqueue(() => pick(from, selectedPaths()));
  const isBox = press.ctrlKey || press.metaKey || !(picked.path || picked.is_selected);
  return isBox ? boxing(press, picked.path) : dragging(press, picked);
}

const hover = latest(async (/** @type {Point | null} */ point) => {
  const picked = point && (await pick(point));
  const isSelecting = isEditable() && !abort && state.tool === 'select';
  const entry = isSelecting ? entries().find((entry) => entry.path === picked?.path) : undefined;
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
