// The inspector's parts for what an item does: its keys, its route, and its answers to a visitor.

import { button, choice, field, menu, orNone, part, stepper, textBox } from '../core/controls.js';
import { h } from '../core/dom.js';
import { editItem, moveKey, onSelected, removeKey, set } from '../core/edits.js';
import { edit } from '../core/saving.js';
import { currentSite } from '../core/store.js';
import { seconds } from '../core/text.js';
import { changeStops } from '../stage/routes.js';

/** @import { ItemView, KeyView } from '../core/types.js' */

/**
 * @param {ItemView} item
 * @param {KeyView} key
 */
export function keyFields(item, { t, move, show, pose, facing, state: keyState, states }) {
  const axis = (/** @type {string} */ label, /** @type {number} */ index) =>
    stepper(label, move[index], (change) =>
      editItem('scene_key_set', (item) => {
        const old = item.keys.find((key) => key.t === t)?.move ?? move;
        return { t, move: old.with(index, change(old[index])) };
      }),
    );
  const setKey = (/** @type {Record<string, unknown>} */ values) => editItem('scene_key_set', () => ({ t, ...values }));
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
    keyMenu('Pose', currentSite()?.objects.map((card) => card.name) ?? [], pose, (pose) => ({ pose })),
    (item.object_kind === 'rig' || facing) &&
      keyMenu('Facing', ['auto', 'left', 'forward', 'right'], facing, (facing) => ({ facing: facing || 'default' })),
    states.length > 0 && keyMenu('State', states, keyState, (state) => ({ state })),
  );
}

/** @param {ItemView} item */
export function routeFields({ written: { route } }) {
  if (!route) return null;
  const removeRoute = () => edit(() => onSelected('scene_route_remove'));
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
    return field(
      `${number}: ${cell.join(', ')}`,
      stepper(`Wait at stop ${number}, ms`, waitAfter(route.via), setWait, { min: 0, step: 500 }),
      button(`Remove stop ${number}`, drop, { icon: 'close', bare: true }),
    );
  };
  const setSpeed = (/** @type {string} */ text) => editItem('scene_route_set', () => ({ speed: Number(text) || text }));
  return part(
    'Route',
    button('Remove route', removeRoute, { icon: 'remove', bare: true }),
    field('Speed', textBox('Speed', `${route.speed ?? ''}`, setSpeed, 'about 1'), h('small', {}, 'tiles a second')),
    route.via.map(stop),
  );
}

/** @param {ItemView} item */
export function interactionFields({ states, written }) {
  const stateMenu = (/** @type {string} */ label, /** @type {'state' | 'hover' | 'click'} */ key) =>
    field(
      label,
      menu(label, orNone(states, key === 'state' ? 'Its first' : 'None'), written[key] ?? '', (name) =>
        set({ [key]: name }),
      ),
    );
  // A link must have a title, so one without gets its address as that.
  const link = (/** @type {string} */ href) =>
    editItem('scene_set', (item) => ({ href, title: item.written.title ?? (href || undefined) }));
  return [
    states.length > 0 && stateMenu('State', 'state'),
    states.length > 0 && stateMenu('On hover', 'hover'),
    states.length > 0 && stateMenu('On click', 'click'),
    field(
      'Link, title',
      textBox('Link', written.href ?? '', link),
      textBox('Title', written.title ?? '', (title) => set({ title })),
    ),
  ];
}
