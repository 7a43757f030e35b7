// The properties of the selected item, group or layer.

import { button, choice, menu, stepper, textBox, thumbnail } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { addKey, duplicate, edit, editItem, isSaving, onScene, onSelected, remove, set, snap } from '../core/edits.js';
import { icon } from '../core/icons.js';
import { isWithin, itemsOf, parentOf, select, selectedEntry, selectedItem, selectedLayer } from '../core/selection.js';
import { entries, pictureOf, state, watch } from '../core/store.js';
import { count, seconds } from '../core/text.js';

/** @import { Child } from '../core/dom.js' */
/** @import { GroupView, ItemView, KeyView, LayerView, SceneView } from '../core/types.js' */

/** @type {(label: string, ...controls: Child[]) => HTMLElement} */
const field = (label, ...controls) => h('div.field', { key: label }, h('span', {}, label), h('div', {}, ...controls));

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
  const move = (/** @type {string} */ path) =>
    path === 'new'
      ? edit(() => onScene('scene_group', { items: [`path:${selectedEntry()?.path}`] }))
      : set({ group: path && `path:${path}` });
  const parent = parentOf(entry.path);
  const up = parent && button('Select its group', () => select(parent), { icon: 'group', bare: true });
  return field('Group', menu('Group', options, parent, move), up);
}

/**
 * @param {ItemView} item
 * @param {KeyView} key
 */
function keyFields(item, { t, move, show }) {
  const axis = (/** @type {string} */ label, /** @type {number} */ index) =>
    stepper(label, move[index], (change) =>
      editItem('scene_key_set', (item) => {
        const old = item.keys.find((key) => key.t === t)?.move ?? move;
        return { t, move: old.with(index, change(old[index])) };
      }),
    );
  const showing = (/** @type {string} */ option) => editItem('scene_key_set', () => ({ t, show: option === 'shown' }));
  const removal = button('Remove key', () => editItem('scene_key_remove', () => ({ t })), {
    icon: 'remove',
    bare: true,
    disabled: t === 0 && item.keys.length > 1,
  });
  return h(
    'div.part',
    {},
    h('div.heading', {}, h('h3', {}, `Key at ${seconds(t)}`), removal),
    field('Offset', h('div.steppers', {}, ['Move x', 'Move y'].map(axis))),
    field('From here', choice('From here', ['shown', 'hidden'], show ? 'shown' : 'hidden', showing)),
  );
}

/**
 * @param {ItemView} item
 * @param {SceneView} scene
 */
function itemFields(item, scene) {
  const key = state.playing || item.is_routed ? undefined : item.keys.find((key) => key.t === state.time);
  /** @type {[string, string][]} */
  const layers = scene.layers.map(({ id, name }) => [id, name]);
  const isMany = !item.object;
  const isKeyless = item.has_ambient || item.is_routed;
  return [
    head(
      isMany ? icon('boxes') : itemThumbnail(item),
      item.name,
      isMany || item.name === item.object ? item.object_kind : `${item.object_kind} ${item.object}`,
      commonActions(),
    ),
    position(item),
    depth(item),
    item.object_kind === 'rig' &&
      field(
        'Facing',
        choice('Facing', ['auto', 'left', 'forward', 'right'], item.facing, (facing) => set({ facing })),
      ),
    pictureOf(item.object) !== undefined && footprint(selectedItem),
    layers.length > 0 &&
      field(
        'Layer',
        menu('Layer', [['', 'None'], ...layers], item.layer ?? '', (layer) => set({ layer })),
      ),
    groupMenu(item),
    field(
      isMany ? 'Id' : 'Id, class',
      textBox('Id', item.id ?? '', (id) => set({ id })),
      !isMany && classBox(item.class),
    ),
    h(
      'div.actions',
      {},
      button('Snap to tile', snap, { icon: 'snap', tip: 'Snap to the nearest tile (S)', disabled: 'tile' in item.at }),
      !isMany && button('Add key', addKey, {
        icon: 'key',
        tip: isKeyless ? 'An item with an ambient or a route cannot have keys' : 'Add a key at this time (K)',
        disabled: isKeyless || !!key,
      }),
    ),
    key && keyFields(item, key),
  ];
}

function commonActions() {
  return [
    button('Duplicate', duplicate, { icon: 'duplicate', bare: true, tip: 'Duplicate (D)' }),
    button('Remove', remove, { icon: 'remove', bare: true, tip: 'Remove (Delete)' }),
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
    h('p.quiet', {}, 'Drag any of its items, or use the arrow keys, to move them all.'),
    h('div.actions', {}, button('Remove layer', removal, { icon: 'remove', tip: 'Its items stay in the scene' })),
  ];
}

/** @param {SceneView} scene */
function subjectFields({ view, file }) {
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
    h(
      'p.quiet',
      {},
      'Select an item to change it, or place one from the library. Each change is saved to this file at once.',
    ),
  ];
}

function fields() {
  const [{ scene }, entry, layer] = [state, selectedEntry(), selectedLayer()];
  if (!scene) return [];
  if (entry) return entry.kind === 'group' ? groupFields(entry) : itemFields(entry, scene);
  return layer ? layerFields(layer) : subjectFields(scene);
}

function draw() {
  render(byId('inspector'), h('fieldset', { disabled: state.errors.length > 0 }, ...fields()));
}

export function startInspector() {
  watch(['scene', 'selection', 'errors'], draw);
  // A control that has just been changed must not flick back while it is being saved.
  watch(['gallery', 'playing', 'time'], () => isSaving() || draw());
}
