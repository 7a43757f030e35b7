// One clock for the SVG's animations, the overlay's and the timeline.

import { state, update } from './store.js';

/** The document's time at which the scene's was 0, while it plays. */
let epoch = 0;

/** Milliseconds since the scene's time 0. Loops of other lengths go on past the end of the scene's. */
export function elapsed() {
  return state.playing ? Math.floor(performance.now() - epoch) : state.time;
}

export function timeInLoop() {
  return elapsed() % (state.scene?.duration || 1);
}

export function play() {
  epoch = performance.now() - elapsed();
  update({ playing: true });
}

/** @param {number} time */
export function pauseAt(time = timeInLoop()) {
  update({ playing: false, time: Math.max(0, Math.min(Math.round(time), (state.scene?.duration ?? 0) - 1)) });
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
      animation.currentTime = state.time;
    }
  }
}
