// Play, pause and scrub, with each track's keys and changes of place.

import { pauseAt, timeInLoop, togglePlaying } from '../core/clock.js';
import { button } from '../core/controls.js';
import { byId, h, render, setStyle } from '../core/dom.js';
import { select, selectedEntry, selectedItem } from '../core/selection.js';
import { entries, state, watch } from '../core/store.js';
import { count, seconds } from '../core/text.js';

/** @import { ItemView, KeyView } from '../core/types.js' */

const SCRUB_STEP = 10;
const MOST_MARKS = 8;

const timeline = byId('timeline');

/** @param {number} time */
function along(time) {
  return `${(100 * time) / (state.scene?.duration || 1)}%`;
}

/** @param {1 | -1} direction To the selected item's next key, or to the one before. */
export function goToKey(direction) {
  const times = selectedItem()?.keys.map((key) => key.t) ?? [];
  const now = timeInLoop();
  pauseAt(
    (direction > 0 ? times.find((time) => time > now) : times.findLast((time) => time < now)) ??
      times.at(Math.min(direction, 0)),
  );
}

/** @param {number} duration */
function ruler(duration) {
  const steps = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(duration / MOST_MARKS)));
  const step = Math.max(1, steps.find((step) => duration / step <= MOST_MARKS) ?? duration);
  const times = Array.from({ length: Math.ceil(duration / step) }, (_, index) => index * step);
  return h(
    'div.ruler',
    { 'aria-hidden': true },
    times.map((time) => h('span', { style: { left: along(time) } }, seconds(time))),
  );
}

/**
 * @param {ItemView} item
 * @param {number} duration
 */
function lane(item, duration) {
  const { name, keys, changes } = item;
  const isSelected = item === selectedEntry();
  const span = (/** @type {KeyView} */ { t, show }, /** @type {number} */ index) =>
    show && h('i.span', { style: { left: along(t), width: along((keys[index + 1]?.t ?? duration) - t) } });
  const change = (/** @type {number} */ time) =>
    h('i.change', { title: `Changes place at ${seconds(time)}`, style: { left: along(time) } });
  const key = (/** @type {KeyView} */ { t }) => {
    const onclick = () => {
      select(item.path);
      pauseAt(t);
    };
    const attributes = {
      type: 'button',
      title: `Key at ${seconds(t)}`,
      'aria-label': `${name}, key at ${seconds(t)}`,
      onclick,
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
  const tracked = entries().flatMap((entry) => (entry.kind !== 'group' && entry.keys.length ? [entry] : []));
  const scrub = (/** @type {{ target: HTMLInputElement }} */ { target }) => pauseAt(target.valueAsNumber);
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
    ),
    h(
      'div.scrubber',
      {},
      ruler(duration),
      h('input', {
        id: 'scrubber',
        type: 'range',
        'aria-label': 'Time',
        min: 0,
        max: duration,
        step: SCRUB_STEP,
        oninput: scrub,
        onpointerdown: () => pauseAt(),
      }),
    ),
    h(
      'div.lanes',
      {},
      tracked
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
  watch(['scene', 'selection', 'playing'], draw);
  watch(['time'], drawTime);
  watch(['selection'], () =>
    requestAnimationFrame(() => timeline.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest' })),
  );
}
