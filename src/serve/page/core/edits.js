// Every change that the page can make, each as one of the registry's commands.

import { call } from './api.js';
import { pauseAt } from './clock.js';
import { byId } from './dom.js';
import { showError, showStatus } from './notice.js';
import { edit, stepsToSkip } from './saving.js';
import { isExpansion, membersOf, parentOf, selectedEntries, selectedLayer, selectedOwner } from './selection.js';
import { entries, state, update } from './store.js';
import { enqueue } from './sync.js';
import { count } from './text.js';

/** @import { Command, EntryView, IfHidden, Step } from './types.js' */

/** How long "Pause here" makes an item wait, if its next key leaves room. */
const PAUSE_MS = 1000;

/**
 * Edits to the open scene, as one undo step.
 * @param {(Command | undefined | false)[]} commands
 * @returns {Command | undefined}
 */
export function batch(commands) {
  const [first, ...also] = commands.flatMap((it) => (it ? [{ ...it, also: [] }, ...(it.also ?? [])] : []));
  return first && { ...first, also };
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
 * @param {EntryView[]} targets
 * @param {string} command
 * @param {Record<string, unknown>} params
 */
export function onEach(targets, command, params = {}) {
  return batch(targets.map((entry) => onScene(command, { item: `path:${entry.path}`, ...params })));
}

/**
 * @param {string} command
 * @param {Record<string, unknown>} params
 */
export function onSelected(command, params = {}) {
  return onEach(selectedEntries(), command, params);
}

/**
 * Has the server keep in sight what a command puts somewhere, or say why it cannot.
 * @param {Command | undefined} command
 * @param {IfHidden} ifHidden
 * @returns {Command | undefined}
 */
export function inSight(command, ifHidden = 'regroup') {
  return command && { ...command, if_hidden: ifHidden };
}

/** @param {string} stem */
export function freeId(stem) {
  const taken = new Set(entries().map((entry) => entry.id));
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
  return id;
}

/**
 * A command about keys, a route or a link. A grid or an included scene is first put in a group, which takes those.
 * @param {string} command
 * @param {Record<string, unknown>} params
 */
export function onOwner(command, params = {}) {
  const owner = selectedOwner();
  if (!owner || !isExpansion(owner)) return onEach(owner ? [owner] : [], command, params);
  const id = freeId(`${owner.name.replace(/^\d+ × \d+ /, '')}-group`);
  const wrap = onScene('scene_group', { items: [`path:${owner.path}`], id });
  return batch([wrap, onScene(command, { item: `id:${id}`, ...params })]);
}

/** If moving the selection would set a key, the key's time. It does for what has a track, paused after time 0. */
export function keyTime() {
  const owner = selectedOwner();
  return owner?.keys.length && !owner.is_routed && !state.playing && state.time > 0 ? state.time : undefined;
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
  const command = onOwner('scene_key_set', { t: keyAt });
  return command && { ...command, step };
}

/** @param {Step} step */
export function nudge(step) {
  const keyAt = keyTime();
  return edit(() => inSight(moving(step, keyAt)));
}

/**
 * Runs `onOwner`, with parameters that are worked out after all earlier edits have finished.
 * @param {string} command
 * @param {(owner: EntryView) => Record<string, unknown>} params
 */
export function editOwner(command, params) {
  return edit(() => {
    const owner = selectedOwner();
    return owner && onOwner(command, params(owner));
  });
}

/** Adds a key at the selection's present position, and gives it a track if it has none. */
export function addKey() {
  pauseAt();
  const { time } = state;
  if (selectedOwner()?.keys.length) return edit(() => moving({ by_px: [0, 0] }, time));
  return editOwner('scene_key_set', () => ({ t: time, move: [0, 0] }));
}

/** Makes the selection stand still from now, by a key now and one that repeats it. */
export function pauseHere() {
  pauseAt();
  const { time } = state;
  return edit(() => {
    const next = selectedOwner()?.keys.find((key) => key.t > time)?.t ?? state.scene?.duration ?? 0;
    const until = time + Math.min(PAUSE_MS, Math.floor((next - time) / 2));
    return batch([moving({ by_px: [0, 0] }, time), onOwner('scene_key_set', { t: until })]);
  });
}

/** @param {number} t */
export function removeKey(t) {
  byId('stage').focus();
  return editOwner('scene_key_remove', () => ({ t }));
}

/**
 * Moves a key of the selection to another time, and goes there.
 * @param {number} t
 * @param {number} to
 */
export async function moveKey(t, to) {
  if (!(await editOwner('scene_key_move', () => ({ t, to })))) return;
  pauseAt(to);
  update({ key: to });
}

/**
 * The outermost groups that are empty without these entries. An empty variant stays, since it stands for nothing there.
 * @param {EntryView[]} leaving
 * @param {string} [destination] The path of a group that they go to.
 */
function emptiedBy(leaving, destination = '') {
  const gone = new Set(leaving.map((entry) => entry.path));
  const groups = entries().filter((group) => group.kind === 'group');
  const emptied = groups.toReversed().filter(({ path, attributes }) => {
    const members = membersOf(path);
    const stays = gone.has(path) || path === destination || attributes.some(([name]) => name === 'data-class');
    return !stays && members.length > 0 && members.every((member) => gone.has(member.path)) && gone.add(path);
  });
  return emptied.filter((group) => !gone.has(parentOf(group.path)));
}

/**
 * @param {Command | undefined} command One that takes the selection out of its groups.
 * @param {string} [destination]
 */
function withoutEmptiedGroups(command, destination) {
  return batch([command, onEach(emptiedBy(selectedEntries(), destination), 'scene_remove')]);
}

/** @param {string} path Empty for no group. */
export function putInGroup(path) {
  return edit(() => withoutEmptiedGroups(onSelected('scene_set', { group: path && `path:${path}` }), path));
}

export function group() {
  const items = () => selectedEntries().map((entry) => `path:${entry.path}`);
  return edit(() => (items().length ? onScene('scene_group', { items: items() }) : undefined));
}

/** Removes the key that was clicked, or else the selection. */
export function remove() {
  if (state.key !== null) return removeKey(state.key);
  // The button that was pressed is about to go.
  if (byId('inspector').contains(document.activeElement)) byId('stage').focus();
  return edit(() => withoutEmptiedGroups(onSelected('scene_remove')));
}

/** A copy goes one column on, but a variant's stays, because it shows in place of the original. */
export function duplicate() {
  const isVariant = (/** @type {EntryView} */ entry) =>
    entry.kind === 'group' && entry.attributes.some(([name]) => name === 'data-class');
  const by = () => (selectedEntries().some(isVariant) ? undefined : [1, 0, 0]);
  return edit(() => inSight(onSelected('scene_duplicate', { by_tile: by() })));
}

/** The copied entries' texts, and the scene that they are from. */
let clipboard = { texts: /** @type {string[]} */ ([]), scene: '' };

export function copy() {
  return enqueue(async () => {
    const { subject } = state;
    if (!subject || selectedEntries().length === 0) return;
    const texts = [];
    for (const { path } of selectedEntries()) {
      const params = { scene: subject.name, item: `path:${path}` };
      texts.push((await call('edit', { site: subject.site, command: 'scene_copy', params })).summary);
    }
    clipboard = { texts, scene: subject.name };
    showStatus(`copied ${count(texts.length, 'item')}`);
  }).catch(showError);
}

export async function paste() {
  // A copy may still be on its way.
  const { texts, scene } = await enqueue(async () => clipboard);
  const by = scene === state.subject?.name ? [1, 0, 0] : undefined;
  return edit(() => inSight(batch(texts.map((text) => onScene('scene_paste', { text, by_tile: by })))));
}

/** Snaps the selection's place, or its key if moving it would set one. */
export function snap() {
  const keyAt = keyTime();
  return edit(() => (keyAt === undefined ? onSelected('scene_snap') : moving({ near: [0, 0] }, keyAt)));
}

/** @param {Record<string, unknown>} properties */
export const set = (properties) => edit(() => onSelected('scene_set', properties));
export const sort = () => edit(() => onScene('scene_sort'));
export const undo = () => edit(() => ({ command: 'undo', params: { skip: stepsToSkip('undo') } }));
export const redo = () => edit(() => ({ command: 'redo', params: { skip: stepsToSkip('redo') } }));
