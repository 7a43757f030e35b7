// The inspector's parts for what an item or a group does: its keys, its route, and its answers to a visitor.

import { button, choice, field, menu, orNone, part, stepper, textBox } from '../core/controls.js';
import { h } from '../core/dom.js';
import { addKey, batch, editOwner, moveKey, onEach, onOwner, pauseHere, removeKey, set } from '../core/edits.js';
import { edit } from '../core/saving.js';
import { isWithin, selectedOwner } from '../core/selection.js';
import { currentSite, entries, state } from '../core/store.js';
import { seconds } from '../core/text.js';
import { changeStops } from '../stage/routes.js';

/** @import { EntryView, KeyView } from '../core/types.js' */

/**
 * @param {EntryView} item
 * @param {KeyView} key
 */
function fieldsOfKey(item, { t, move, show, pose, facing, state: keyState, states }) {
  const axis = (/** @type {string} */ label, /** @type {number} */ index) =>
    stepper(label, move[index], (change) =>
      editOwner('scene_key_set', (item) => {
        const old = item.keys.find((key) => key.t === t)?.move ?? move;
        return { t, move: old.with(index, change(old[index])) };
      }),
    );
  const setKey = (/** @type {Record<string, unknown>} */ values) => editOwner('scene_key_set', () => ({ t, ...values }));
  /** @type {(label: string, names: string[], chosen: string | null, values: (name: string) => Record<string, unknown>) => HTMLElement} */
  const keyMenu = (label, names, chosen, values) => {
    const options = orNone([...names, chosen ?? ''], t ? 'As before' : "The item's");
    return field(
      label,
      menu(`Key's ${label.toLowerCase()}`, options, chosen ?? '', (name) => setKey(values(name))),
    );
  };
  const disabled = t === 0 && item.keys.length > 1;
  const showing = (/** @type {string} */ option) => setKey({ show: option === 'shown' });
  return part(
    `Key at ${seconds(t)}`,
    button('Remove key', () => removeKey(t), { icon: 'remove', bare: true, disabled }),
    t > 0 &&
      field(
        'Time',
        stepper('Key time, ms', t, (change) => moveKey(t, change(t)), { min: 1, step: 100 }),
      ),
    field('Offset', h('div.steppers', {}, ['Move x', 'Move y'].map(axis))),
    field('From here', choice('From here', ['shown', 'hidden'], show ? 'shown' : 'hidden', showing)),
    item.kind === 'item' &&
      keyMenu('Pose', currentSite()?.objects.map((card) => card.name) ?? [], pose, (pose) => ({ pose })),
    ((item.kind === 'item' && item.object_kind === 'rig') || facing) &&
      keyMenu('Facing', ['auto', 'left', 'forward', 'right'], facing, (facing) => ({ facing: facing || 'default' })),
    states.length > 0 && keyMenu('State', states, keyState, (state) => ({ state })),
  );
}

/** @param {EntryView} owner */
export function keyFields(owner) {
  const key = presentKey(owner);
  return key && fieldsOfKey(owner, key);
}

/** @param {EntryView} owner */
function presentKey({ keys, is_routed: isRouted }) {
  return state.playing || isRouted ? undefined : keys.find((key) => key.t === state.time);
}

/**
 * @param {EntryView} owner
 * @param {HTMLElement} other A button that shares the first row.
 */
export function keyButtons(owner, other) {
  const obstacle = owner.kind === 'item' && owner.has_ambient ? 'an ambient' : owner.is_routed && 'a route';
  const tip = obstacle ? `What has ${obstacle} cannot have keys` : 'Add a key at this time (K)';
  const add = button('Add key', addKey, { icon: 'key', tip, disabled: Boolean(obstacle || presentKey(owner)) });
  const pause = owner.keys.length > 0 && !obstacle && button('Pause here', pauseHere, { icon: 'pause' });
  return [h('div.actions', {}, other, add), pause && h('div.actions', { key: 'pause' }, pause)];
}

/** @param {EntryView} item */
export function routeFields({ written: { route } }) {
  if (!route) return null;
  const removeRoute = () => edit(() => onOwner('scene_route_remove'));
  const cells = route.via.filter(Array.isArray);
  const stop = (/** @type {(typeof route.via)[0]} */ cell, /** @type {number} */ index) => {
    if (!Array.isArray(cell)) return null;
    const waitAfter = (/** @type {typeof route.via} */ stops, next = stops[index + 1]) =>
      next && 'wait' in next ? next.wait : 0;
    const setWait = (/** @type {(old: number) => number} */ change) =>
      changeStops((stops) => {
        const wait = change(waitAfter(stops));
        return stops.toSpliced(index + 1, waitAfter(stops) ? 1 : 0, ...(wait ? [{ wait }] : []));
      });
    const drop = () =>
      cells.length > 1 ? changeStops((stops) => stops.toSpliced(index, waitAfter(stops) ? 2 : 1)) : removeRoute();
    const number = cells.indexOf(cell) + 1;
    const row = field(
      `${number}: ${cell.join(', ')}`,
      stepper(`Wait at stop ${number}, ms`, waitAfter(route.via), setWait, { min: 0, step: 500 }),
      button(`Remove stop ${number}`, drop, { icon: 'close', bare: true }),
    );
    // The label changes when a drag of the stop is saved, which must not replace a box that is being typed in.
    row.dataset.key = `stop ${number}`;
    return row;
  };
  // A route loses its speed only by being written anew.
  const setSpeed = (/** @type {string} */ text) =>
    edit(() => {
      const params = { via: selectedOwner()?.written.route?.via, speed: text ? Number(text) || text : null };
      return batch([!text && onOwner('scene_route_remove'), onOwner('scene_route_set', params)]);
    });
  return part(
    'Route',
    button('Remove route', removeRoute, { icon: 'remove', bare: true }),
    field('Speed', textBox('Speed', `${route.speed ?? ''}`, setSpeed, 'about 1'), h('small', {}, 'tiles a second')),
    route.via.map(stop),
  );
}

/**
 * Scenery needs a viewBox to repeat across, and cannot also have keys.
 * @param {EntryView} item
 */
export function driftFields({ keys, written: { repeat, drift } }) {
  if (!state.scene?.settings.viewBox || keys.length > 0) return [];
  const setDrift = (/** @type {string} */ text) => {
    const [across, down = 0] = text.split(',').map(Number);
    set({ drift: [across, down] });
  };
  return [
    field(
      'Repeat',
      menu('Repeat', orNone(['x', 'y', 'both']), repeat ?? '', (repeat) => set({ repeat })),
    ),
    field('Drift', textBox('Drift', drift?.join(', ') ?? '', setDrift, '0, 0'), h('small', {}, 'pixels a second')),
  ];
}

/**
 * The items at a path or inside it that have states. A group has no state of its own, so they take it.
 * @param {string} path
 */
function itemsWithStates(path) {
  return entries().filter((it) => it.kind === 'item' && it.object && it.states.length && isWithin(it.path, path));
}

/** @param {EntryView} owner */
function stateMenu({ path }) {
  const items = itemsWithStates(path);
  const choose = (/** @type {string} */ name) =>
    edit(() => {
      const able = itemsWithStates(selectedOwner()?.path ?? '').filter((item) => !name || item.states.includes(name));
      return onEach(able, 'scene_set', { state: name });
    });
  const options = orNone(
    items.flatMap((item) => item.states),
    'Its first',
  );
  const chosen = items.find((item) => item.written.state)?.written.state ?? '';
  return items.length > 0 && field('State', menu('State', options, chosen, choose));
}

/** @param {EntryView} owner */
export function interactionFields(owner) {
  const { states, written } = owner;
  const setKey = (/** @type {string} */ key) => (/** @type {string} */ value) =>
    editOwner('scene_set', () => ({ [key]: value }));
  const answer = (/** @type {'hover' | 'click'} */ key) =>
    states.length > 0 && field(`On ${key}`, menu(`On ${key}`, orNone(states), written[key] ?? '', setKey(key)));
  // A link must have a title, so one without gets its address as that.
  const link = (/** @type {string} */ href) =>
    editOwner('scene_set', (item) => ({ href, title: item.written.title ?? (href || undefined) }));
  return [
    stateMenu(owner),
    answer('hover'),
    answer('click'),
    field(
      'Link, title',
      textBox('Link', written.href ?? '', link),
      textBox('Title', written.title ?? '', setKey('title')),
    ),
  ];
}
