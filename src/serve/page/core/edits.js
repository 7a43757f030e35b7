// Every change that the page can make, each as one of the registry's commands.

import { Refusal, call } from './api.js';
import { pauseAt } from './clock.js';
import { dropTyping } from './dom.js';
import { complain, tell } from './notice.js';
import { selectedEntry, selectedItem, selectedLayer, timesChosen } from './selection.js';
import { entries, state, update } from './store.js';
import { inTurn, receive, refresh } from './sync.js';

/** @import { Command, Item, Problem, Step, Tile } from './types.js' */

/** Milliseconds in the loop of a scene that gets its first motion. */
const FIRST_LOOP = 4000;

/** @type {Problem} */
const OVERTAKEN = {
  severity: 'warning',
  message: 'the selection changed before your last change could be made',
  hint: 'make it again',
};

let unfinished = 0;

export function isSaving() {
  return unfinished > 0;
}

/**
 * Runs a command and shows the scene that it leaves. Behind other edits, `make` waits for the paths that they leave,
 * and is refused if something else has been chosen by then.
 * @param {() => Command | undefined | Promise<Command>} make
 * @param {string | undefined} site
 * @returns {Promise<boolean>} Whether it was done.
 */
export function edit(make, site = state.subject?.site) {
  const [subject, choices] = [state.subject, timesChosen()];
  const isSameChoice = () => subject === state.subject && choices === timesChosen();
  const ready = isSaving() ? undefined : make();
  unfinished++;
  return inTurn(async () => {
    try {
      if (!ready && !isSameChoice()) throw new Refusal([OVERTAKEN]);
      const command = await (ready ?? make());
      if (command) await save(command, site, isSameChoice);
      return Boolean(command);
    } catch (error) {
      complain(error);
      // Draws the controls again with the values that still hold.
      dropTyping();
      update({ selection: state.selection && { ...state.selection } });
      refresh();
      return false;
    } finally {
      unfinished--;
      update({ trial: null });
    }
  });
}

/**
 * @param {Command} command
 * @param {string | undefined} site
 * @param {() => boolean} isSameChoice If so, the selection goes to where the reply says that its item is now.
 */
async function save(command, site, isSameChoice) {
  const { subject, scene } = state;
  const { reply, shown, history } = await call('edit', { ...command, site, subject, have: scene?.version });
  const selection = reply.path ? { path: reply.path } : null;
  const isFollowed = isSameChoice() && (reply.path || command.command === 'scene_remove');
  if (shown && subject === state.subject) receive(shown, { history, trial: null, ...(isFollowed && { selection }) });
  tell(reply.summary);
}

/**
 * A command on the open scene, which is refused if someone has changed its file since the page last saw it.
 * @param {string} command
 * @param {Record<string, unknown>} params
 * @returns {Command}
 */
export function onScene(command, params = {}) {
  return { command, params: { scene: state.subject?.name, if_version: state.scene?.revision, ...params } };
}

/**
 * @param {string} command
 * @param {Record<string, unknown>} params
 */
export function onSelected(command, params = {}) {
  const entry = selectedEntry();
  return entry && onScene(command, { item: `path:${entry.path}`, ...params });
}

/** The time at which moving the selection sets a key: that of a pause, for an item with a track. */
export function keyTime() {
  return selectedItem()?.keys.length && !state.playing && state.time > 0 ? state.time : undefined;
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
 * It joins the selected group or layer, or the layer of the selected item.
 * @param {string} object
 * @param {Tile} tile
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
 * Edits the selected item, with parameters worked out from it when its turn comes.
 * @param {string} command
 * @param {(item: Item) => Record<string, unknown>} params
 */
export function editItem(command, params) {
  return edit(() => {
    const item = selectedItem();
    return item && onSelected(command, params(item));
  });
}

/** Pins the selected item where it is now, and gives it a track if it has none. */
export function addKey() {
  pauseAt();
  const { time } = state;
  if (selectedItem()?.keys.length) return edit(() => moving({ by_px: [0, 0] }, time));
  const hasLoop = entries().some((entry) => entry.kind !== 'group' && entry.keys.length);
  const duration = hasLoop ? undefined : Math.max(state.scene?.duration ?? 0, FIRST_LOOP);
  return editItem('scene_key_set', () => ({ t: time, move: [0, 0], duration }));
}

/** @param {Record<string, unknown>} properties */
export const set = (properties) => edit(() => onSelected('scene_set', properties));
export const duplicate = () => edit(() => onSelected('scene_duplicate', { by_tile: [1, 0, 0] }));
export const remove = () => edit(() => onSelected('scene_remove'));
export const snap = () => edit(() => onSelected('scene_snap'));
export const sort = () => edit(() => onScene('scene_sort'));
export const undo = () => edit(() => ({ command: 'undo' }));
export const redo = () => edit(() => ({ command: 'redo' }));
