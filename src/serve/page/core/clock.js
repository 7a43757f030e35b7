// One clock for the SVG's animations, the overlay's and the timeline.

import { state, update } from './store.js';

/** A keyframe's percentage is rounded, so at its very time the browser may still show the step before. */
const JUST_AFTER_MS = 0.05;

/** While the scene plays: the value of `performance.now()` at the scene's time 0. */
let epoch = 0;

/** Milliseconds since the scene's time 0. It does not wrap, since a sprite's loop may have another length. */
export function elapsed() {
  return state.playing ? Math.floor(performance.now() - epoch) : state.time;
}

export function timeInLoop() {
  return elapsed() % (state.scene?.duration || 1);
}

export function play() {
  epoch = performance.now() - elapsed();
  update({ playing: true, key: null });
}

/** @param {number} time */
export function pauseAt(time = timeInLoop()) {
  const last = (state.scene?.duration ?? 0) - 1;
  update({ playing: false, key: null, time: Math.max(0, Math.min(Math.round(time), last)) });
}

export function togglePlaying() {
  if (state.playing) pauseAt();
  else play();
}

/** @param {Animation[]} animations */
export function synchronise(animations) {
  for (const animation of animations) {
    if (state.playing) {
      animation.startTime = epoch;
    } else {
      animation.pause();
      animation.currentTime = state.time + JUST_AFTER_MS;
    }
  }
}
