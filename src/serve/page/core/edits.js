// Every change that the page can make, each as one of the registry's commands.

import { Refusal, call } from './api.js';
import { pauseAt } from './clock.js';
import { dropTyping } from './dom.js';
import { showError, showStatus } from './notice.js';
import { selectedEntry, selectedItem, selectedLayer, selectionCount } from './selection.js';
import { entries, state, update } from './store.js';
import { enqueue, receive, refresh } from './sync.js';

/** @import { Command, ItemView, ProblemView, Step } from './types.js' */

/** Milliseconds in the loop of a scene that gets its first motion. */
const FIRST_LOOP = 4000;

/** @type {ProblemView} */
const SELECTION_CHANGED = {
  severity: 'warning',
  message: 'the selection changed before your last change could be made',
  hint: 'make it again',
};

let unfinished = 0;

export function isSaving() {
  return unfinished > 0;
}

/**
 * Runs a command and shows the resulting scene. Every edit may change the entries' paths, so while other edits are
 * under way, `make` is called only after they finish. It is refused if the user has changed the selection by then.
 * @param {() => Command | undefined | Promise<Command>} make
 * @param {string} site
 * @returns {Promise<boolean>} Whether it was done.
 */
export function edit(make, site = state.subject?.site ?? '') {
  const [subject, selections] = [state.subject, selectionCount()];
  const isSameSelection = () => subject === state.subject && selections === selectionCount();
  const ready = isSaving() ? undefined : make();
  unfinished++;
  return enqueue(async () => {
    try {
      if (!ready && !isSameSelection()) throw new Refusal([SELECTION_CHANGED]);
      const command = await (ready ?? make());
      if (command) await save(command, site, isSameSelection);
      return Boolean(command);
    } catch (error) {
      showError(error);
      // Draws the controls again with the values that still hold.
      dropTyping();
      update({ selection: state.selection && { ...state.selection } });
      refresh();
      return false;
    } finally {
      unfinished--;
      update({ dryRun: null });
    }
  });
}

/**
 * @param {Command} command
 * @param {string} site
 * @param {() => boolean} isSameSelection If it holds, the selection follows the entry to its new path.
 */
async function save(command, site, isSameSelection) {
  const { subject, scene } = state;
  const request = { ...command, site, subject, known_version: scene?.version };
  const { summary, path, shown, history } = await call('edit', request);
  const selection = path ? { path } : null;
  const isFollowed = isSameSelection() && (path || command.command === 'scene_remove');
  if (shown && subject === state.subject) receive(shown, { history, dryRun: null, ...(isFollowed && { selection }) });
  showStatus(summary);
}

/**
 * A command on the open scene, which is refused if someone has changed its file since the page last saw it.
 * @param {string} command
 * @param {Record<string, unknown>} params
 * @returns {Command}
 */
export function onScene(command, params = {}) {
  return { command, params: { scene: state.subject?.name, if_version: state.scene?.file_version, ...params } };
}

/**
 * @param {string} command
 * @param {Record<string, unknown>} params
 */
export function onSelected(command, params = {}) {
  const entry = selectedEntry();
  return entry && onScene(command, { item: `path:${entry.path}`, ...params });
}

/** If moving the selection would set a key, the key's time. It does for an item with a track, paused after time 0. */
export function keyTime() {
  const item = selectedItem();
  return item?.keys.length && !item.is_routed && !state.playing && state.time > 0 ? state.time : undefined;
}

/**
 * @param {Step} step
 * @param {number | undefined} keyAt
 * @returns {Command | undefined}
 */
export function moving(step, keyAt) {
  const layer = selectedLayer();
  if (layer) return onScene('scene_layer_move', { layer: layer.id, ...step });
  if (keyAt === undefined) return onSelected('scene_move', step);
  const command = onSelected('scene_key_set', { t: keyAt });
  return command && { ...command, step };
}

/**
 * The command that places an object. The new item joins the selected group or layer, or the layer of the selected item.
 * @param {string} object
 * @param {number[]} tile
 */
export function placing(object, tile) {
  const entry = selectedEntry();
  const group = entry?.kind === 'group' ? `path:${entry.path}` : undefined;
  return onScene('scene_place', {
    object,
    tile,
    group,
    layer: selectedLayer()?.id ?? selectedItem()?.layer ?? undefined,
  });
}

/** @param {Step} step */
export function nudge(step) {
  const keyAt = keyTime();
  return edit(() => moving(step, keyAt));
}

/**
 * Edits the selected item, with parameters that are worked out after all earlier edits have finished.
 * @param {string} command
 * @param {(item: ItemView) => Record<string, unknown>} params
 */
export function editItem(command, params) {
  return edit(() => {
    const item = selectedItem();
    return item && onSelected(command, params(item));
  });
}

/** Adds a key at the selected item's present position, and gives the item a track if it has none. */
export function addKey() {
  pauseAt();
  const { time } = state;
  if (selectedItem()?.keys.length) return edit(() => moving({ by_px: [0, 0] }, time));
  const hasLoop = entries().some((entry) => entry.kind !== 'group' && entry.keys.length && !entry.is_routed);
  const duration = hasLoop ? undefined : Math.max(state.scene?.duration ?? 0, FIRST_LOOP);
  return editItem('scene_key_set', () => ({ t: time, move: [0, 0], duration }));
}

/** @param {Record<string, unknown>} properties */
export const set = (properties) => edit(() => onSelected('scene_set', properties));
export const duplicate = () => edit(() => onSelected('scene_duplicate', { by_tile: [1, 0, 0] }));
export const remove = () => edit(() => onSelected('scene_remove'));
export const snap = () => edit(() => onSelected('scene_snap'));
export const sort = () => edit(() => onScene('scene_sort'));
export const undo = () => edit(() => ({ command: 'undo', params: {} }));
export const redo = () => edit(() => ({ command: 'redo', params: {} }));
