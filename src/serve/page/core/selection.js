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
  update({ selection: layer === null ? null : { layer } });
}

/** @param {string | null | undefined} path */
export function select(path) {
  const entry = entries().find((entry) => entry.path === path);
  if (entry && entry === selectedEntry()) return;
  selections++;
  update({ selection: entry ? { path: entry.path } : null });
  announce(entry ? `${entry.name}, ${describePosition(entry)}` : 'Nothing selected');
}

/** @param {1 | -1} direction Towards the front or the back. */
export function selectNext(direction) {
  const index = entries().findIndex((entry) => entry === selectedEntry());
  select(entries().at(index < 0 ? Math.min(direction, 0) : (index + direction) % entries().length)?.path);
}

export function selectedEntry() {
  const { selection } = state;
  return selection && 'path' in selection ? entries().find((entry) => entry.path === selection.path) : undefined;
}

export function selectedItem() {
  const entry = selectedEntry();
  return entry?.kind === 'group' ? undefined : entry;
}

export function selectedLayer() {
  const { selection } = state;
  return selection && 'layer' in selection
    ? state.scene?.layers.find((layer) => layer.id === selection.layer)
    : undefined;
}

/** The selected entry's path, or those of the selected layer's items. */
export function selectedPaths() {
  const [layer, entry] = [selectedLayer(), selectedEntry()];
  return (layer ? itemsOf(layer.id) : entry ? [entry] : []).map((entry) => entry.path);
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
 * Finds the selected entry again in a new version of the scene, where its path may differ. It is the entry with the
 * same name and position or, failing that, the only entry of that name at a position that is new.
 * @param {SceneView} scene
 */
export function follow(scene) {
  const old = selectedEntry();
  if (!old) return scene.layers.some((layer) => layer.id === selectedLayer()?.id) ? state.selection : null;
  const namesakes = scene.entries.filter((entry) => entry.name === old.name && entry.kind === old.kind);
  const before = new Set(
    entries()
      .filter((entry) => entry.name === old.name)
      .map((entry) => fingerprint(entry, entries())),
  );
  const wanted = fingerprint(old, entries());
  const unmoved = namesakes.filter((entry) => fingerprint(entry, scene.entries) === wanted);
  const moved = namesakes.filter((entry) => !before.has(fingerprint(entry, scene.entries)));
  const found =
    unmoved.find((entry) => entry.path === old.path) ?? unmoved[0] ?? (moved.length === 1 ? moved[0] : null);
  return found && { path: found.path };
}

/**
 * @param {EntryView} entry
 * @param {EntryView[]} all
 */
function fingerprint(entry, all) {
  const items = entry.kind === 'group' ? all.filter((other) => isWithin(other.path, entry.path)) : [entry];
  return items
    .map((item) => `${item.name} ${describePosition(item)}`)
    .sort()
    .join();
}
