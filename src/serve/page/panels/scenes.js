// Making, copying, renaming and deleting scenes, and the open scene's settings.

import { button, field, menu, orNone, part, stepper, textBox } from '../core/controls.js';
import { h } from '../core/dom.js';
import { onScene } from '../core/edits.js';
import { edit } from '../core/saving.js';
import { state } from '../core/store.js';
import { addressOf } from '../core/sync.js';
import { askName } from './dialog.js';

/** @import { SceneView } from '../core/types.js' */

/**
 * Asks for a name, runs a command that makes a scene of that name, and opens the scene.
 * @param {string} title
 * @param {string} command
 * @param {{ site?: string, scene?: string, suggestion?: string }} from
 */
function makeScene(title, command, { site = state.subject?.site ?? '', scene, suggestion = '' }) {
  askName(title, suggestion, async (name) => {
    const isMade = await edit(() => ({ command, params: { scene, name } }), site);
    if (isMade) location.assign(addressOf({ site, kind: 'scene', name: name.split('/').at(-1) ?? name }));
    return isMade;
  });
}

/** @param {string} site */
export function newSceneButton(site, bare = false) {
  return button('New scene', () => makeScene('New scene', 'scene_new', { site }), {
    icon: 'plus',
    bare,
    primary: !bare,
  });
}

export function sceneActions() {
  const scene = state.subject?.name;
  const clone = () => makeScene('Duplicate scene', 'scene_clone', { scene, suggestion: `${scene}-2` });
  return h(
    'div.actions',
    {},
    button('Rename', () => makeScene('Rename scene', 'scene_rename', { scene, suggestion: scene })),
    button('Duplicate', clone),
    button('Delete', () => edit(() => ({ command: 'scene_delete', params: { scene } })), { once: true }),
  );
}

/** @param {() => Record<string, unknown>} params */
const change = (params) => edit(() => onScene('scene_settings', params()));

/** @param {SceneView} scene */
function viewBoxFields({ view, settings }) {
  const side = (/** @type {string} */ label, /** @type {number} */ index) => {
    const moved = (/** @type {(old: number) => number} */ by, box = state.scene?.view ?? view) =>
      box.with(index, by(box[index]));
    return stepper(label, view[index], (by) => change(() => ({ view_box: moved(by) })), {
      min: index < 2 ? -Infinity : 1,
    });
  };
  const sides = ['Left', 'Top', 'Width', 'Height'].map(side);
  const choose = (/** @type {string} */ fixed) => change(() => (fixed ? { view_box: view } : { fit: true }));
  return [
    field('viewBox', menu('viewBox', orNone(['Fixed'], 'All that is drawn'), settings.viewBox ? 'Fixed' : '', choose)),
    settings.viewBox && h('div.steppers', {}, sides.slice(0, 2)),
    settings.viewBox && h('div.steppers', {}, sides.slice(2)),
  ];
}

/** @param {SceneView} scene */
function themeButtons({ site_themes: all, settings }) {
  const toggle = (/** @type {string} */ theme) =>
    change(() => {
      const held = new Set(state.scene?.settings.themes);
      if (!held.delete(theme)) held.add(theme);
      return { themes: [...held].join() };
    });
  const each = all.map((name) =>
    button(name, () => toggle(name), { pressed: settings.themes?.includes(name) ?? false }),
  );
  return field('Themes', all.length ? h('div.chips', {}, each) : h('span.quiet', {}, 'The manifest has none'));
}

/** @param {SceneView} scene */
export function settingsFields(scene) {
  const { settings } = scene;
  const text = (/** @type {string} */ label, /** @type {'output' | 'title' | 'background'} */ key) =>
    field(
      label,
      textBox(label, settings[key] ?? '', (value) => change(() => ({ [key]: value }))),
    );
  const views = orNone(scene.view_names, "The site's");
  const length = () => state.scene?.settings.motion?.duration ?? state.scene?.duration ?? 0;
  const setLength = (/** @type {(old: number) => number} */ by) =>
    edit(() => onScene('scene_loop', { duration: by(length()) }));
  /** @type {(label: string, key: 'tick' | 'margin' | 'scale', step?: number) => HTMLElement} */
  const number = (label, key, step) =>
    stepper(label, settings[key] ?? 0, (by) => change(() => ({ [key]: by(state.scene?.settings[key] ?? 0) })), {
      min: 0,
      step,
    });
  return part(
    'Settings',
    null,
    text('Output', 'output'),
    text('Title', 'title'),
    text('Background', 'background'),
    field(
      'View',
      menu('View', views, settings.view ?? '', (view) => change(() => ({ view }))),
    ),
    viewBoxFields(scene),
    h('div.steppers', { key: 'size' }, !settings.viewBox && number('Margin', 'margin'), number('Scale, 0 to fill', 'scale')),
    themeButtons(scene),
    h(
      'div.steppers',
      { key: 'times' },
      stepper('Loop, ms', length(), setLength, { min: 1, step: 500 }),
      number('Tick, ms', 'tick', 10),
    ),
  );
}
