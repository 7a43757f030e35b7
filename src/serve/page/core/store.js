// All that the page shows. Views draw themselves again when a part that they watch changes.

/** @import { Checks, DryRun, EntryView, Gallery, History } from './types.js' */
/** @import { ProblemView, Proposal, SceneView, Subject } from './types.js' */

/** @typedef {'select' | 'brush' | 'rectangle' | 'fill' | 'eraser' | 'route'} Tool */
/** @typedef {{ kind: 'object' | 'scene' | 'text', name: string }} Placeable */

export const state = {
  connected: true,
  /** Goes up with each build. */
  builds: 0,
  gallery: /** @type {Gallery | null} */ (null),
  proposals: /** @type {Proposal[]} */ ([]),
  history: /** @type {History | null} */ (null),

  /** What is open. Without it, the gallery shows. */
  subject: /** @type {Subject | null} */ (null),
  /** The subject as it last was without errors. */
  scene: /** @type {SceneView | null} */ (null),
  errors: /** @type {ProblemView[]} */ ([]),
  checks: /** @type {Checks | null} */ (null),

  selection: /** @type {{ paths: string[] } | { layer: string } | null} */ (null),
  /** The time of the selected item's key, if the key itself was clicked. */
  key: /** @type {number | null} */ (null),
  tool: /** @type {Tool} */ ('select'),
  /** The object that the brush, the rectangle and the fill paint with. */
  paint: /** @type {string | null} */ (null),
  /** The level that they paint on. Without one, it is that of the grid under the pointer. */
  paintLevel: /** @type {number | null} */ (null),
  /** The tile of level 0 on which the keyboard works the tool. */
  cursor: /** @type {number[] | null} */ (null),
  /** What a click on the stage will place. */
  placing: /** @type {Placeable | null} */ (null),
  /** What the drag in progress would do. */
  dryRun: /** @type {DryRun | null} */ (null),

  playing: false,
  /** Milliseconds into the loop at which it is paused. */
  time: 0,
  zoom: 1,
  /** The scene's pixel in the middle of the stage. */
  centre: [0, 0],
  grid: false,
  boxes: false,
  ground: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
  /** The `data-state` and `data-theme` that are being tried. */
  trial: { state: '', theme: '' },
  panel: 'layers',
};

/** @typedef {keyof typeof state} Part */

/** @type {{ parts: Part[], draw: () => void }[]} */
const watchers = [];

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  const parts = /** @type {Part[]} */ (Object.keys(changes));
  const changed = parts.filter((part) => changes[part] !== state[part]);
  Object.assign(state, changes);
  for (const watcher of watchers) {
    if (watcher.parts.some((part) => changed.includes(part))) watcher.draw();
  }
}

/**
 * Calls `draw` now, and after each change to one of the parts.
 * @param {Part[]} parts
 * @param {() => void} draw
 */
export function watch(parts, draw) {
  watchers.push({ parts, draw });
  draw();
}

/** Whether the server has never let this page in. */
export function isUnauthorised() {
  return !state.connected && !state.gallery;
}

export function currentSite() {
  return state.gallery?.sites.find((site) => site.id === state.subject?.site);
}

/** @param {string} object A piece of a sheet has its own card, and a tag, as in `hero#walk`, gets that of `hero`. */
export function cardOf(object) {
  const whole = currentSite()?.objects.find(({ name }) => name === object || name === object.split('#')[0]);
  return whole?.pieces.find(({ name }) => name === object) ?? whole;
}

/** @param {string} object */
export function pictureOf(object) {
  return cardOf(object)?.picture;
}

export function isPainting() {
  return ['brush', 'rectangle', 'fill'].includes(state.tool);
}

/** Whether a scene is open, and its file is as the stage shows it. */
export function isEditable() {
  return state.subject?.kind === 'scene' && state.scene !== null && state.errors.length === 0;
}

/** @returns {EntryView[]} */
export function entries() {
  return state.scene?.entries ?? [];
}
