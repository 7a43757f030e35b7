// What is selected, and how it is found again in a scene that has changed.

import { announce } from './notice.js';
import { entries, state, update } from './store.js';

/** @import { EntryView, SceneView } from './types.js' */

let selections = 0;

/** Goes up when the user selects something else, but not when the selection only follows its item. */
export function selectionCount() {
  return selections;
}

/** @param {string | null} layer */
export function selectLayer(layer) {
  selections++;
  update({ selection: layer === null ? null : { layer }, key: null });
}

/** @param {string[]} paths */
export function selectionOf(paths) {
  return paths.length ? { paths } : null;
}

/** @param {(string | null | undefined)[]} paths */
export function select(...paths) {
  const wanted = new Set(paths);
  const chosen = entries().filter((entry) => wanted.has(entry.path));
  update({ key: null });
  if (chosen.length === 1 && chosen[0] === selectedEntry()) return;
  selections++;
  update({ selection: selectionOf(chosen.map((entry) => entry.path)) });
  const entry = selectedEntry();
  announce(entry ? `${entry.name}, ${describePosition(entry)}` : `${chosen.length || 'Nothing'} selected`);
}

/**
 * Adds an entry to the selection, or takes it out.
 * @param {string} path
 */
export function toggleSelected(path) {
  const paths = selectedEntries().map((entry) => entry.path);
  select(...(paths.includes(path) ? paths.filter((other) => other !== path) : [...paths, path]));
}

/** @param {1 | -1} direction Towards the front or the back. */
export function selectNext(direction) {
  const index = entries()
    .map((entry) => entry.path)
    .indexOf(selectedEntry()?.path ?? '');
  select(entries().at(index < 0 ? Math.min(direction, 0) : (index + direction) % entries().length)?.path);
}

/** Without those that are inside another selected one. */
export function selectedEntries() {
  const paths = new Set(state.selection && 'paths' in state.selection ? state.selection.paths : []);
  /** @type {(path: string) => boolean} */
  const isCovered = (path) => path !== '' && (paths.has(path) || isCovered(parentOf(path)));
  return paths.size ? entries().filter(({ path }) => paths.has(path) && !isCovered(parentOf(path))) : [];
}

/** If exactly one is selected. */
export function selectedEntry() {
  const all = selectedEntries();
  return all.length === 1 ? all[0] : undefined;
}

export function selectedItem() {
  const entry = selectedEntry();
  return entry?.kind === 'group' ? undefined : entry;
}

/**
 * Whether it is a grid or an included scene.
 * @param {EntryView} entry
 */
export function isExpansion(entry) {
  return entry.kind === 'item' && !entry.object;
}

/**
 * What has the selection's keys, route and link. A grid or an included scene cannot have them, so if a group holds only
 * that, it is the group.
 */
export function selectedOwner() {
  const entry = selectedEntry();
  const holder = entry && isExpansion(entry) && entries().find(({ path }) => path === parentOf(entry.path));
  return holder && membersOf(holder.path).length === 1 ? holder : entry;
}

/** @param {string} group Its path. */
export function membersOf(group) {
  return entries().filter((entry) => parentOf(entry.path) === group);
}

export function selectedLayer() {
  const { selection } = state;
  return selection && 'layer' in selection
    ? state.scene?.layers.find((layer) => layer.id === selection.layer)
    : undefined;
}

/** The selected entries' paths, or those of the selected layer's items. */
export function selectedPaths() {
  const layer = selectedLayer();
  return (layer ? itemsOf(layer.id) : selectedEntries()).map((entry) => entry.path);
}

/**
 * The items of a layer and of its sublayers.
 * @param {string} layer
 * @returns {EntryView[]}
 */
export function itemsOf(layer) {
  const sublayers = state.scene?.layers.filter((other) => other.parent === layer) ?? [];
  const own = entries().filter((entry) => entry.kind !== 'group' && entry.layer === layer);
  return [...own, ...sublayers.flatMap((sublayer) => itemsOf(sublayer.id))];
}

/**
 * The path of an entry's group, or '' at the top.
 * @param {string} path
 */
export function parentOf(path) {
  return path.split('.').slice(0, -1).join('.');
}

/**
 * @param {string} path
 * @param {string} ancestor
 */
export function isWithin(path, ancestor) {
  return `${path}.`.startsWith(`${ancestor}.`);
}

/** @param {EntryView} entry */
export function describePosition(entry) {
  if (entry.kind === 'group') return 'group';
  const { at } = entry;
  return 'tile' in at
    ? `column ${at.tile[0]}, row ${at.tile[1]}, level ${at.tile[2]}`
    : `x ${at.px[0]}, y ${at.px[1]}, level ${at.level}`;
}

/**
 * Finds the selection again in a new version of the scene, where paths may differ.
 * @param {SceneView} scene
 */
export function follow(scene) {
  const layer = selectedLayer();
  if (layer) return scene.layers.some(({ id }) => id === layer.id) ? state.selection : null;
  return selectionOf(selectedEntries().flatMap((old) => counterpart(old, scene.entries)?.path ?? []));
}

/**
 * The entry with the same id, or with the same name and position. Failing that, one of that name at a new position,
 * if no other of that name has changed.
 * @param {EntryView} old
 * @param {EntryView[]} fresh
 */
function counterpart(old, fresh) {
  const identity = (/** @type {EntryView} */ entry) => `${entry.name} ${entry.id}`;
  const [before, after] = [entries(), fresh].map(
    (all) => new Map(all.filter((it) => identity(it) === identity(old)).map((it) => [it, fingerprint(it, all)])),
  );
  const [known, kept] = [before, after].map((prints) => new Set(prints.values()));
  const unmoved = [...after.keys()].filter((entry) => after.get(entry) === before.get(old));
  if (unmoved.length) return unmoved.find((entry) => entry.path === old.path) ?? unmoved[0];
  const moved = [...after].filter(([, print]) => !known.has(print));
  const gone = [...known].filter((print) => !kept.has(print));
  return moved.length === 1 && gone.length === 1 ? moved[0][0] : undefined;
}

/**
 * Variants often hold the same item at the same position, so the name of its group counts too.
 * @param {EntryView} entry
 * @param {EntryView[]} all
 */
function fingerprint(entry, all) {
  const items = entry.kind === 'group' ? all.filter((other) => isWithin(other.path, entry.path)) : [entry];
  const parent = parentOf(entry.path);
  const group = parent && all.find((other) => other.path === parent)?.name;
  return [group, ...items.map((item) => `${item.name} ${describePosition(item)}`).sort()].join();
}
