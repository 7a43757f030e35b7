// Keeping the page in step with the address and with the files.

import { Refusal, call, latest, listen } from './api.js';
import { pauseAt, play } from './clock.js';
import { dismiss } from './notice.js';
import { follow } from './selection.js';
import { state, update } from './store.js';

/** @import { SceneReply, Subject } from './types.js' */

/** How often to ask for proposals. Other processes write them, and that starts no build. */
const PROPOSALS_MS = 2000;

/** Checking a large scene takes as long as an edit does, so it waits for a pause between edits. */
const CHECKS_DELAY_MS = 300;

let checksTimer = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs `task` after all earlier ones, so that an edit starts from the scene that the last one left.
 * @template T
 * @param {() => Promise<T>} task
 */
export function enqueue(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

/** @param {Subject} subject */
export function addressOf({ site, kind, name }) {
  return `#${new URLSearchParams({ site, [kind]: name })}`;
}

/**
 * @param {SceneReply} reply
 * @param {Partial<typeof state>} changes
 */
export function receive({ scene, errors }, changes = {}) {
  // For a scene that is broken when it opens, the server's last good picture may be many saves old.
  const isUsable = scene && (state.scene || errors.length === 0);
  const fresh = isUsable ? { scene, selection: follow(scene), time: state.time % (scene.duration || 1) } : {};
  update({ ...(errors.length || state.errors.length ? { errors } : {}), ...fresh, ...changes });
}

/**
 * Updates a part of the state, unless it would stay the same.
 * @param {Partial<typeof state>} parts
 */
function updateIfChanged(parts) {
  const differs = (/** @type {[string, unknown]} */ [part, value]) =>
    JSON.stringify(value) !== JSON.stringify(Reflect.get(state, part));
  update(Object.fromEntries(Object.entries(parts).filter(differs)));
}

const refreshScene = latest(async () => {
  await enqueue(async () => {
    const { subject, scene } = state;
    if (!subject) return;
    const reply = await call('scene', { subject, known_version: scene?.version }).catch((error) => {
      if (!(error instanceof Refusal) || scene) throw error;
      return { scene: null, errors: error.problems };
    });
    if (subject === state.subject) receive(reply);
  });
  clearTimeout(checksTimer);
  checksTimer = window.setTimeout(refreshChecks, state.checks ? CHECKS_DELAY_MS : 0);
});

const refreshChecks = latest(async () => {
  const { subject } = state;
  const checks = subject && (await call('checks', { subject }));
  if (subject === state.subject) updateIfChanged({ checks });
});

const refreshGallery = latest(async () => {
  // The names come first, since a large site's pictures take a while.
  if (!state.gallery && !state.subject) update({ gallery: await call('gallery', { full: false }) });
  updateIfChanged({ gallery: await call('gallery', { full: !state.subject }) });
});

export const refreshPending = latest(async () => {
  updateIfChanged(await call('pending', { site: state.subject?.site }));
});

export function refresh() {
  return Promise.all([refreshScene(), refreshGallery(), refreshPending()]);
}

/** @param {string} variant */
export function showVariant(variant) {
  update({ subject: state.subject && { ...state.subject, variant } });
  refreshScene();
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const kind = address.has('object') ? 'object' : 'scene';
  const [site, name] = [address.get('site'), address.get(kind)];
  const subject = site && name ? /** @type {Subject} */ ({ site, kind, name }) : null;
  update({ subject, scene: null, errors: [], checks: null, selection: null, placing: null, dryRun: null });
  update({ tool: 'select', paint: null, paintLevel: null, trial: { state: '', theme: '' } });
  dismiss();
  pauseAt(0);
  if (!matchMedia('(prefers-reduced-motion: reduce)').matches) play();
}

export function startSync() {
  readAddress();
  addEventListener('hashchange', () => {
    readAddress();
    refresh();
  });
  listen(refresh);
  setInterval(() => state.connected && !document.hidden && refreshPending(), PROPOSALS_MS);
}
