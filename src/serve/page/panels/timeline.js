// Play, pause and scrub, with each track's keys and changes of place.

import { pauseAt, timeInLoop, togglePlaying } from '../core/clock.js';
import { button } from '../core/controls.js';
import { byId, h, render, setStyle } from '../core/dom.js';
import { moveKey } from '../core/edits.js';
import { select, selectedOwner, selectedPaths } from '../core/selection.js';
import { entries, isEditable, state, update, watch } from '../core/store.js';
import { count, seconds } from '../core/text.js';
import { followGesture } from '../stage/pointer.js';

/** @import { EntryView, KeyView } from '../core/types.js' */

const SCRUB_STEP = 10;
const MOST_MARKS = 8;
const MOST_ZOOM = 64;
/** The playhead goes to a key that is within this many pixels of the screen. */
const SNAP_DISTANCE = 6;

const timeline = byId('timeline');
/** The timeline shows one `zoom`th of the loop, from `start`. */
let [zoom, start] = [1, 0];
let isScrubbing = false;

const shownLength = () => (state.scene?.duration || 1) / zoom;
const msPerPixel = () => shownLength() / (timeline.querySelector('.scrubber')?.clientWidth || 1);
/** @param {number} ms */
const share = (ms) => `${(100 * ms) / shownLength()}%`;
/** @param {number} time */
const along = (time) => share(time - start);
const trackedEntries = () => entries().filter((entry) => entry.keys.length > 0);

/** @param {number} time */
function scrollTo(time) {
  start = SCRUB_STEP * Math.floor(Math.max(0, Math.min(time, shownLength() * (zoom - 1))) / SCRUB_STEP);
  draw();
}

/** @param {number} factor */
function zoomBy(factor) {
  zoom = Math.max(1, Math.min(zoom * factor, MOST_ZOOM));
  scrollTo(timeInLoop() - shownLength() / 2);
}

/**
 * The time of a key that is near, or else a round time.
 * @param {number} time
 * @param {KeyView} [except]
 */
function snapped(time, except) {
  const distance = (/** @type {KeyView} */ key) => Math.abs(key.t - time);
  const keys = trackedEntries().flatMap((item) => item.keys);
  const near = keys.filter((key) => key !== except && distance(key) <= SNAP_DISTANCE * msPerPixel());
  return near.sort((a, b) => distance(a) - distance(b))[0]?.t ?? SCRUB_STEP * Math.round(time / SCRUB_STEP);
}

/**
 * @param {EntryView} item
 * @param {KeyView} key
 */
function selectKey(item, { t }) {
  select(item.path);
  pauseAt(t);
  update({ key: t });
}

/**
 * A key stays between its neighbours, and the first stays at 0.
 * @param {EntryView} item
 * @param {number} index
 * @param {PointerEvent & { target: HTMLElement }} press
 */
function dragKey(item, index, press) {
  const [before, key, after] = [-1, 0, 1].map((by) => item.keys[index + by]);
  if (press.button !== 0) return;
  selectKey(item, key);
  if (!before || item.is_routed || !isEditable()) return;
  let to = key.t;
  const move = (/** @type {PointerEvent} */ event) => {
    const wanted = snapped(key.t + (event.clientX - press.clientX) * msPerPixel(), key);
    to = Math.max(before.t + 1, Math.min(wanted, (after?.t ?? state.scene?.duration) - 1));
    setStyle(press.target, { left: along(to) });
    pauseAt(to);
  };
  const end = async (/** @type {PointerEvent | null} */ release) => {
    if (release && to !== key.t) await moveKey(key.t, to);
    else selectKey(item, key);
    draw();
  };
  followGesture(press, Promise.resolve({ move, end }));
}

/** @param {1 | -1} direction To the selection's next key, or to the one before. */
export function goToKey(direction) {
  const times = selectedOwner()?.keys.map((key) => key.t) ?? [];
  const now = timeInLoop();
  pauseAt(
    (direction > 0 ? times.find((time) => time > now) : times.findLast((time) => time < now)) ??
      times.at(Math.min(direction, 0)),
  );
}

function ruler() {
  const duration = shownLength();
  const steps = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(duration / MOST_MARKS)));
  const step = Math.max(1, steps.find((step) => duration / step <= MOST_MARKS) ?? duration);
  const times = Array.from(
    { length: Math.ceil(duration / step) },
    (_, index) => (Math.ceil(start / step) + index) * step,
  );
  return h(
    'div.ruler',
    { 'aria-hidden': true },
    times.map((time) => h('span', { style: { left: along(time) } }, seconds(time))),
  );
}

/**
 * @param {EntryView} item
 * @param {number} duration
 */
function lane(item, duration) {
  const { name, keys, changes } = item;
  const isSelected = item === selectedOwner() || selectedPaths().includes(item.path);
  const span = (/** @type {KeyView} */ { t, show }, /** @type {number} */ index) =>
    show && h('i.span', { style: { left: along(t), width: share((keys[index + 1]?.t ?? duration) - t) } });
  const change = (/** @type {number} */ time) =>
    h('i.change', { title: `Changes place at ${seconds(time)}`, style: { left: along(time) } });
  const key = (/** @type {KeyView} */ own, /** @type {number} */ index) => {
    const { t } = own;
    const attributes = {
      type: 'button',
      title: [`Key at ${seconds(t)}`, own.pose, own.facing, own.state].filter(Boolean).join(', '),
      'aria-label': `${name}, key at ${seconds(t)}`,
      'aria-current': isSelected && state.key === t,
      onpointerdown: (/** @type {PointerEvent & { target: HTMLElement }} */ press) => dragKey(item, index, press),
      onclick: (/** @type {MouseEvent} */ click) => click.detail === 0 && selectKey(item, own),
    };
    return h('button.key', { ...attributes, tabindex: isSelected ? 0 : -1, style: { left: along(t) } });
  };
  const label = `${name}: ${count(keys.length, 'key')}, ${count(changes.length, 'change')} of place`;
  return h(
    'div.lane',
    { key: name },
    h(
      'button.row',
      {
        type: 'button',
        title: label,
        'aria-label': label,
        'aria-pressed': isSelected,
        onclick: () => select(item.path),
      },
      h('span.name', {}, name),
    ),
    h('div.strip', {}, keys.map(span), changes.map(change), keys.map(key)),
  );
}

function draw() {
  const duration = state.scene?.duration ?? 0;
  timeline.hidden = duration === 0;
  if (timeline.hidden) return render(timeline);
  const scrub = (/** @type {{ target: HTMLInputElement }} */ { target: { valueAsNumber: time } }) =>
    pauseAt(isScrubbing ? snapped(time) : time);
  const onpointerdown = () => {
    isScrubbing = true;
    pauseAt();
  };
  const type = (/** @type {{ target: HTMLInputElement }} */ { target }) => pauseAt(1000 * target.valueAsNumber || 0);
  const playback = state.playing ? 'Pause' : 'Play';
  render(
    timeline,
    h(
      'div.transport',
      {},
      button('Go to the start', () => pauseAt(0), { icon: 'start', bare: true, tip: 'Go to the start (Home)' }),
      button(playback, togglePlaying, {
        icon: state.playing ? 'pause' : 'play',
        bare: true,
        primary: true,
        tip: `${playback} (Space)`,
      }),
      h('input', {
        id: 'seconds',
        type: 'number',
        min: 0,
        step: 0.1,
        'aria-label': 'Time in seconds',
        onfocus: () => pauseAt(),
        onchange: type,
      }),
      h('span.quiet', { 'aria-hidden': true }, 's'),
      button('Show more time', () => zoomBy(0.5), { icon: 'minus', bare: true, disabled: zoom === 1 }),
      button('Show less time', () => zoomBy(2), { icon: 'plus', bare: true, disabled: zoom === MOST_ZOOM }),
    ),
    h(
      'div.scrubber',
      {},
      ruler(),
      h('input', {
        id: 'scrubber',
        type: 'range',
        'aria-label': 'Time',
        min: start,
        max: start + shownLength(),
        step: SCRUB_STEP,
        oninput: scrub,
        onpointerdown,
        onkeydown: () => (isScrubbing = false),
      }),
    ),
    h(
      'div.lanes',
      {},
      trackedEntries()
        .toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
        .map((item) => lane(item, duration)),
    ),
    h('div.course', {}, h('i', { id: 'playhead' })),
  );
  drawTime();
}

let frame = 0;

function drawTime() {
  cancelAnimationFrame(frame);
  if (timeline.hidden) return;
  const time = timeInLoop();
  const [scrubber, box] = /** @type {HTMLInputElement[]} */ (['scrubber', 'seconds'].map(byId));
  scrubber.value = `${time}`;
  box.value = (time / 1000).toFixed(state.playing ? 1 : time % 10 ? 3 : 2);
  setStyle(byId('playhead'), { left: along(time) });
  if (state.playing) frame = requestAnimationFrame(drawTime);
  else scrubber.setAttribute('aria-valuetext', seconds(time));
}

export function startTimeline() {
  timeline.addEventListener('wheel', (event) => event.deltaX && scrollTo(start + event.deltaX * msPerPixel()));
  watch(['subject'], () => ([zoom, start] = [1, 0]));
  watch(['scene', 'selection', 'key', 'playing'], () => scrollTo(start));
  watch(['time'], () => {
    const isInSight = start <= state.time && state.time <= start + shownLength();
    return isInSight ? drawTime() : scrollTo(state.time - shownLength() / 2);
  });
  watch(['selection'], () =>
    requestAnimationFrame(() => timeline.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest' })),
  );
}
