// The properties of the selected item, group or layer.

import { button, choice, entryPicture, field, menu, stepper, textBox } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { duplicate, group, keyTime, onScene, onSelected, putInGroup, remove, set, snap } from '../core/edits.js';
import { icon } from '../core/icons.js';
import { edit, isSaving } from '../core/saving.js';
import {
  isWithin,
  itemsOf,
  membersOf,
  parentOf,
  select,
  selectedEntries,
  selectedItem,
  selectedLayer,
  selectedOwner,
} from '../core/selection.js';
import { entries, pictureOf, state, update, watch } from '../core/store.js';
import { count, seconds } from '../core/text.js';
import { imageFields } from './images.js';
import { driftFields, interactionFields, keyButtons, keyFields, routeFields } from './motion.js';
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
function coordinates({ at }) {
  return 'tile' in at ? at.tile : [...at.px, at.level];
}

/** @param {ItemView} item */
function position(item) {
  if (keyTime()) return h('p.quiet', {}, 'Go to time 0 to change the place that its keys start from.');
  const labels = 'tile' in item.at ? ['Column', 'Row', 'Level'] : ['x', 'y', 'Level'];
  const axis = (/** @type {string} */ label, /** @type {number} */ index) =>
    stepper(label, coordinates(item)[index], (change) =>
      edit(() => {
        const now = selectedItem() ?? item;
        const to = coordinates(now).with(index, change(coordinates(now)[index]));
        return onSelected('scene_move', 'tile' in now.at ? { tile: to } : { px: to.slice(0, 2), level: to[2] });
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
  const step = (/** @type {string} */ label, /** @type {number} */ by) =>
    button(label, () => edit(() => onSelected('scene_order', { by })));
  return [
    field(
      'Depth',
      choice('Depth', ['auto', 'front', 'back'], entry.depth, (depth) => set({ depth })),
    ),
    state.scene?.in_file_order && field('Order', step('Backward', -1), step('Forward', 1)),
  ];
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
  if (item.is_routed) return field('Facing', h('span.quiet', {}, 'The way that its route goes'));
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

/** @param {ItemView} item */
function textFields({ written: { text, color, scale, align } }) {
  const resize = (/** @type {(old: number) => number} */ change) =>
    edit(() => onSelected('scene_set', { scale: change(selectedItem()?.written.scale ?? 1) }));
  // A box has one line, so a new line is typed as it is in the file.
  const write = (/** @type {string} */ typed) => set({ text: typed.replaceAll('\\n', '\n') });
  if (text === null) return [];
  return [
    field('Text', textBox('Text', text.replaceAll('\n', '\\n'), write)),
    field(
      'Colour',
      textBox('Colour', color ?? '', (color) => set({ color })),
    ),
    field('Size', stepper('Scale', scale ?? 1, resize, { min: 1 })),
    field(
      'Align',
      choice('Align', ['left', 'center', 'right'], align ?? 'left', (align) => set({ align })),
    ),
  ];
}

/** @param {EntryView} entry */
function idBox({ id }) {
  return textBox('Id', id ?? '', (id) => set({ id }));
}

/**
 * @param {EntryView & ItemView} item
 * @param {SceneView} scene
 */
function itemFields(item, scene) {
  const owner = selectedOwner() ?? item;
  const kind = item.written.text === null ? item.object_kind : 'text';
  const isNamedApart = item.object && item.name !== item.object;
  const snapping = { tip: 'Snap to the nearest tile (S)', disabled: 'tile' in item.at && !keyTime() };
  return [
    head(entryPicture(item, 36, 2), item.name, isNamedApart ? `${kind} ${item.object}` : kind, commonActions()),
    position(item),
    keyFields(owner),
    textFields(item),
    depth(item),
    item.object_kind === 'rig' && facing(item),
    pictureOf(item.object) !== undefined && footprint(selectedItem),
    layerMenu(scene, item.layer),
    groupMenu(item),
    item.object ? field('Id, class', idBox(item), classBox(item.class)) : field('Id', idBox(item)),
    interactionFields(owner),
    item.object && driftFields(item),
    keyButtons(owner, button('Snap to tile', snap, { icon: 'snap', ...snapping })),
    routeFields(owner),
  ];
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

/** @param {EntryView & GroupView} group */
function groupFields(group) {
  const { class: className, ...others } = Object.fromEntries(group.attributes);
  const ungroup = () => edit(() => onSelected('scene_ungroup'));
  return [
    head(icon('group'), group.name, `group of ${membersOf(group.path).length}`, commonActions()),
    keyFields(group),
    depth(group),
    groupMenu(group),
    field('Id, class', idBox(group), classBox(className)),
    Object.entries(others).map(([name, value]) => field(name, h('code', {}, value))),
    interactionFields(group),
    keyButtons(group, button('Ungroup', ungroup, { icon: 'ungroup' })),
    routeFields(group),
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
      head(entryPicture(items[0], 36, 2), name, `${items[0].object_kind}, ${sides}`),
      footprint(() => entries().find((entry) => entry.kind !== 'group')),
    ];
  }
  return [
    head(icon('boxes'), name, `${count(items.length, 'item')}, ${sides}`),
    h('p.place', {}, file),
    sceneActions(),
    settingsFields(scene),
    imageFields(scene),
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
