// The properties of the selected item, group or layer.

import { button, choice, field, menu, stepper, textBox, thumbnail } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { addKey, duplicate, editItem, group, keyTime, onScene, onSelected, pauseHere } from '../core/edits.js';
import { putInGroup, remove, set, snap } from '../core/edits.js';
import { icon } from '../core/icons.js';
import { edit, isSaving } from '../core/saving.js';
import {
  isWithin,
  itemsOf,
  parentOf,
  select,
  selectedEntries,
  selectedItem,
  selectedLayer,
} from '../core/selection.js';
import { entries, pictureOf, state, update, watch } from '../core/store.js';
import { count, seconds } from '../core/text.js';
import { interactionFields, keyFields, routeFields } from './motion.js';
import { sceneActions, settingsFields } from './scenes.js';

/** @import { Child } from '../core/dom.js' */
/** @import { EntryView, GroupView, ItemView, LayerView, SceneView } from '../core/types.js' */

/** @type {(picture: Child, name: string, facts: string, ...actions: Child[]) => HTMLElement} */
const head = (picture, name, facts, ...actions) =>
  h(
    'div.head',
    {},
    h('span.well', {}, picture),
    h('div', {}, h('h2', { title: name }, name), h('p.quiet', {}, facts)),
    ...actions,
  );

/** @param {ItemView} item */
function itemThumbnail(item) {
  return thumbnail(pictureOf(item.object), 36, 36, 2);
}

/** @param {ItemView} item */
function coordinates({ at }) {
  return 'tile' in at ? at.tile : [...at.px, at.level];
}

/** @param {ItemView} item */
function position(item) {
  if (keyTime()) return h('p.quiet', {}, 'Go to time 0 to change the place that its keys start from.');
  const labels = 'tile' in item.at ? ['Column', 'Row', 'Level'] : ['x', 'y', 'Level'];
  const axis = (/** @type {string} */ label, /** @type {number} */ index) =>
    stepper(label, coordinates(item)[index], (change) =>
      editItem('scene_move', (item) => {
        const to = coordinates(item).with(index, change(coordinates(item)[index]));
        return 'tile' in item.at ? { tile: to } : { px: to.slice(0, 2), level: to[2] };
      }),
    );
  return h('div.steppers', {}, labels.map(axis));
}

/**
 * A footprint belongs to the object, so a change reaches all the object's items.
 * @param {() => ItemView | undefined} current
 */
function footprint(current) {
  const side = (/** @type {string} */ label, /** @type {number} */ index) => {
    const save = (/** @type {(old: number) => number} */ change) =>
      edit(() => {
        const { object: name, footprint: old } = current() ?? {};
        return old
          ? { command: 'object_footprint', params: { name, footprint: old.with(index, change(old[index])) } }
          : undefined;
      });
    return stepper(label, current()?.footprint?.[index] ?? 1, save, { min: 1, max: 16 });
  };
  return current()?.footprint && field('Footprint', h('div.steppers', {}, ['Wide', 'Deep'].map(side)));
}

/** @param {ItemView | GroupView} entry */
function depth(entry) {
  return field(
    'Depth',
    choice('Depth', ['auto', 'front', 'back'], entry.depth, (depth) => set({ depth })),
  );
}

/** @param {string | null | undefined} name */
function classBox(name) {
  return textBox('Class', name ?? '', (name) => set({ class: name }));
}

/** @param {ItemView | GroupView} entry */
function groupMenu(entry) {
  const groups = entries().filter((other) => other.kind === 'group' && !isWithin(other.path, entry.path));
  /** @type {[string, string][]} */
  const options = [
    ['', 'None'],
    ...groups.map(({ path, name }) => /** @type {[string, string]} */ ([path, `${name} (${path})`])),
    ['new', 'New group'],
  ];
  const move = (/** @type {string} */ path) => (path === 'new' ? group() : putInGroup(path));
  const parent = parentOf(entry.path);
  const up = parent && button('Select its group', () => select(parent), { icon: 'group', bare: true });
  return field('Group', menu('Group', options, parent, move), up);
}

/** @param {ItemView} item */
function facing(item) {
  const turn = item.keys.find((key) => key.facing);
  const facings = choice('Facing', ['auto', 'left', 'forward', 'right'], item.facing, (facing) => set({ facing }));
  return [
    turn?.t !== 0 && field('Facing', facings),
    turn && h('p.quiet', {}, `From ${seconds(turn.t)} on, its keys set its facing.`),
  ];
}

/**
 * @param {SceneView} scene
 * @param {string | null | undefined} chosen
 */
function layerMenu({ layers }, chosen) {
  const options = /** @type {[string, string][]} */ ([['', 'None'], ...layers.map(({ id, name }) => [id, name])]);
  if (chosen === undefined) options.unshift(['?', 'Several']);
  const choose = (/** @type {string} */ layer) => set({ layer });
  return (
    layers.length > 0 && field('Layer', menu('Layer', options, chosen === undefined ? '?' : (chosen ?? ''), choose))
  );
}

/**
 * @param {ItemView} item
 * @param {SceneView} scene
 */
function itemFields(item, scene) {
  const key = state.playing || item.is_routed ? undefined : item.keys.find((key) => key.t === state.time);
  const isMany = !item.object;
  return [
    head(
      isMany ? icon('boxes') : itemThumbnail(item),
      item.name,
      isMany || item.name === item.object ? item.object_kind : `${item.object_kind} ${item.object}`,
      commonActions(),
    ),
    position(item),
    key && keyFields(item, key),
    depth(item),
    item.object_kind === 'rig' && facing(item),
    pictureOf(item.object) !== undefined && footprint(selectedItem),
    layerMenu(scene, item.layer),
    groupMenu(item),
    field(
      isMany ? 'Id' : 'Id, class',
      textBox('Id', item.id ?? '', (id) => set({ id })),
      !isMany && classBox(item.class),
    ),
    !isMany && interactionFields(item),
    h(
      'div.actions',
      {},
      button('Snap to tile', snap, {
        icon: 'snap',
        tip: 'Snap to the nearest tile (S)',
        disabled: 'tile' in item.at && !keyTime(),
      }),
      !isMany && keyButton(item, Boolean(key)),
    ),
    item.keys.length > 0 &&
      !item.is_routed &&
      h('div.actions', { key: 'pause' }, button('Pause here', pauseHere, { icon: 'pause' })),
    routeFields(item),
  ];
}

/**
 * @param {ItemView} item
 * @param {boolean} hasKey
 */
function keyButton(item, hasKey) {
  const obstacle = item.has_ambient ? 'an ambient' : item.is_routed && 'a route';
  const tip = obstacle ? `An item with ${obstacle} cannot have keys` : 'Add a key at this time (K)';
  return button('Add key', addKey, { icon: 'key', tip, disabled: Boolean(obstacle) || hasKey });
}

/**
 * @param {EntryView[]} all
 * @param {SceneView} scene
 */
function severalFields(all, scene) {
  const layers = new Set(all.map((entry) => (entry.kind === 'item' ? entry.layer : undefined)));
  return [
    head(icon('boxes'), `${all.length} selected`, all.map((entry) => entry.name).join(', '), commonActions()),
    layerMenu(scene, layers.size === 1 ? [...layers][0] : undefined),
    h('div.actions', {}, button('Group', group, { icon: 'group', tip: 'Group (Ctrl G)' })),
  ];
}

function commonActions() {
  const removeEntries = () => {
    update({ key: null });
    remove();
  };
  return [
    button('Duplicate', duplicate, { icon: 'duplicate', bare: true, tip: 'Duplicate (D)' }),
    button('Remove', removeEntries, { icon: 'remove', bare: true, once: true, tip: 'Remove (Delete)' }),
  ];
}

/** @param {GroupView} group */
function groupFields(group) {
  const members = entries().filter((entry) => parentOf(entry.path) === group.path);
  const { class: className, ...others } = Object.fromEntries(group.attributes);
  return [
    head(icon('group'), group.name, `group of ${members.length}`, commonActions()),
    depth(group),
    groupMenu(group),
    field('Class', classBox(className)),
    Object.entries(others).map(([name, value]) => field(name, h('code', {}, value))),
    h(
      'div.actions',
      {},
      button('Ungroup', () => edit(() => onSelected('scene_ungroup')), { icon: 'ungroup' }),
    ),
  ];
}

/** @param {LayerView} layer */
function layerFields({ id, name }) {
  const removal = () => edit(() => onScene('scene_layer_remove', { layer: id }));
  return [
    head(icon('layer'), name, `layer of ${count(itemsOf(id).length, 'item')}`),
    field(
      'Name',
      textBox('Name', name, (name) => edit(() => onScene('scene_layer_rename', { layer: id, name }))),
    ),
    h('p.quiet', {}, 'Drag any of its items, or use the arrow keys, to move them all.'),
    h('div.actions', {}, button('Remove layer', removal, { icon: 'remove', tip: 'Its items stay in the scene' })),
  ];
}

/** @param {SceneView} scene */
function subjectFields(scene) {
  const { view, file } = scene;
  const items = entries().filter((entry) => entry.kind !== 'group');
  const [name, sides] = [state.subject?.name ?? '', `${view[2]} × ${view[3]} px`];
  if (state.subject?.kind === 'object') {
    return [
      head(itemThumbnail(items[0]), name, `${items[0].object_kind}, ${sides}`),
      footprint(() => entries().find((entry) => entry.kind !== 'group')),
    ];
  }
  return [
    head(icon('boxes'), name, `${count(items.length, 'item')}, ${sides}`),
    h('p.place', {}, file),
    sceneActions(),
    settingsFields(scene),
  ];
}

function fields() {
  const [{ scene }, [entry, ...others], layer] = [state, selectedEntries(), selectedLayer()];
  if (!scene) return [];
  if (others.length) return severalFields([entry, ...others], scene);
  if (entry) return entry.kind === 'group' ? groupFields(entry) : itemFields(entry, scene);
  return layer ? layerFields(layer) : subjectFields(scene);
}

function draw() {
  // Disabling a box would take the focus from it, and lose what is half typed.
  const isTyping = byId('inspector').querySelector('input:focus') !== null;
  render(byId('inspector'), h('fieldset', { disabled: state.errors.length > 0 && !isTyping }, ...fields()));
}

export function startInspector() {
  watch(['scene', 'selection', 'errors'], draw);
  // A control that has just been changed must not flick back while it is being saved.
  watch(['gallery', 'playing', 'time'], () => isSaving() || draw());
}
