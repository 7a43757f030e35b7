// What is selected, and how it is found again in a scene that has changed.

import { speak } from './notice.js';
import { entries, state, update } from './store.js';

/** @import { Entry, Scene } from './types.js' */

let choices = 0;

/** Goes up when the user selects something else, but not when the selection only follows its item. */
export function timesChosen() {
  return choices;
}

/** @param {string | null} layer */
export function selectLayer(layer) {
  choices++;
  update({ selection: layer === null ? null : { layer } });
}

/** @param {string | null | undefined} path */
export function select(path) {
  const entry = entries().find((entry) => entry.path === path);
  if (entry && entry === selectedEntry()) return;
  choices++;
  update({ selection: entry ? { path: entry.path } : null });
  speak(entry ? `${entry.name}, ${whereabouts(entry)}` : 'Nothing selected');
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
 * With those of its sublayers.
 * @param {string} layer
 * @returns {Entry[]}
 */
export function itemsOf(layer) {
  const sublayers = state.scene?.layers.filter((other) => other.parent === layer) ?? [];
  const own = entries().filter((entry) => entry.kind !== 'group' && entry.layer === layer);
  return [...own, ...sublayers.flatMap((sublayer) => itemsOf(sublayer.id))];
}

/**
 * The path of its group, or '' at the top.
 * @param {string} path
 */
export function parentOf(path) {
  return path.split('.').slice(0, -1).join('.');
}

/**
 * @param {string} path
 * @param {string} holder
 */
export function isWithin(path, holder) {
  return `${path}.`.startsWith(`${holder}.`);
}

/** @param {Entry} entry */
export function whereabouts(entry) {
  if (entry.kind === 'group') return 'group';
  const { at } = entry;
  return 'tile' in at
    ? `column ${at.tile[0]}, row ${at.tile[1]}, level ${at.tile[2]}`
    : `x ${at.px[0]}, y ${at.px[1]}, level ${at.level}`;
}

/**
 * The selection in the scene that is about to be shown. Paths change with each sort, and a text editor does not say
 * what it did, so this goes by the id, then by what is where, and last by being the only such thing that is new.
 * @param {Scene} scene
 */
export function follow(scene) {
  const old = selectedEntry();
  if (!old) return scene.layers.some((layer) => layer.id === selectedLayer()?.id) ? state.selection : null;
  const namesakes = scene.entries.filter((entry) => entry.name === old.name && entry.kind === old.kind);
  const before = new Set(
    entries()
      .filter((entry) => entry.name === old.name)
      .map((entry) => likeness(entry, entries())),
  );
  const wanted = likeness(old, entries());
  const unmoved = namesakes.filter((entry) => likeness(entry, scene.entries) === wanted);
  const moved = namesakes.filter((entry) => !before.has(likeness(entry, scene.entries)));
  const found =
    unmoved.find((entry) => entry.path === old.path) ?? unmoved[0] ?? (moved.length === 1 ? moved[0] : null);
  return found && { path: found.path };
}

/**
 * @param {Entry} entry
 * @param {Entry[]} all
 */
function likeness(entry, all) {
  const items = entry.kind === 'group' ? all.filter((other) => isWithin(other.path, entry.path)) : [entry];
  return items
    .map((item) => `${item.name} ${whereabouts(item)}`)
    .sort()
    .join();
}
