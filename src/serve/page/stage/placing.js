// Putting an object, a scene or a text from the library on the stage: by dragging it there, by two clicks, or with Enter.

import { latest } from '../core/api.js';
import { timeInLoop } from '../core/clock.js';
import { byId } from '../core/dom.js';
import { inSight, onScene } from '../core/edits.js';
import { edit } from '../core/saving.js';
import { parentOf, selectedEntry, selectedItem, selectedLayer } from '../core/selection.js';
import { cardOf, isEditable, state, update, watch } from '../core/store.js';
import { pointOf, requireInViewBox } from './camera.js';
import { followGesture, pick } from './pointer.js';
import { dropDryRun, endDryRuns, showDryRun } from './dry-run.js';
import { pointOfTile } from './tiles.js';

/** @import { Placeable } from '../core/store.js' */
/** @import { Picked } from '../core/types.js' */
/** @import { Point } from './camera.js' */

const stage = byId('stage');
/** The time that the dry runs show: the moment at which the object was picked up. */
let time = 0;
/** The selected item is the last of a series that is being placed with Shift. */
let isInSeries = false;

/**
 * The command that stands something on the ground. A block hangs from its level, so it goes up by its own height.
 * The new entry joins the selected group or layer, or the layer of the selected item.
 * @param {Placeable} thing
 * @param {Picked} picked
 */
function placing({ kind, name }, { tile: [col, row, level], ground }, joinsSeries = isInSeries) {
  const entry = selectedEntry();
  const group = entry?.kind === 'group' ? entry.path : joinsSeries && parentOf(entry?.path ?? '');
  const high = kind === 'object' && ground !== null ? (cardOf(name)?.high ?? 0) : 0;
  const where = {
    tile: [col, row, level + high],
    group: group ? `path:${group}` : undefined,
    layer: selectedLayer()?.id ?? selectedItem()?.layer ?? undefined,
  };
  const commands = {
    scene: () => onScene('scene_include', { other: name, ...where }),
    text: () => onScene('scene_text', { text: name, align: 'center', depth: 'front', ...where }),
    object: () => onScene('scene_place', { object: name, ...where, ...onTilesFloor(name, where.tile) }),
  };
  return inSight(commands[kind](), entry?.kind === 'group' ? 'tell' : 'regroup');
}

/**
 * From the side, a sprite whose anchor is at its feet would hover in the middle of its tile, so it goes on a pixel.
 * @param {string} object
 * @param {number[]} tile
 */
function onTilesFloor(object, tile) {
  const { picture, anchor = [0, 0], high } = cardOf(object) ?? {};
  if (!state.scene?.in_file_order || !picture || high !== null) return null;
  const [[x, y], gap] = [pointOfTile(tile), Math.ceil(state.scene.tile[1] / 2) - (picture.size[1] - anchor[1])];
  return gap > 0 ? { tile: null, px: [x, y + gap], level: tile[2] } : null;
}

/** @param {Placeable} thing */
export function isInHand({ kind, name }) {
  return state.placing?.kind === kind && state.placing.name === name;
}

const preview = latest(async (/** @type {Point | null} */ point) => {
  const picked = point && (await pick(point));
  if (!state.placing) return;
  if (picked) showDryRun(placing(state.placing, picked), time);
  else dropDryRun();
});

/**
 * Places something on the level of the block that is drawn at the point.
 * @param {Placeable} thing
 * @param {number[]} point
 * @param {boolean} again Keep it picked up, to place another.
 */
export function placeAt(thing, point, again = false) {
  const joinsSeries = isInSeries;
  isInSeries = again;
  update({ placing: again ? thing : null });
  stage.focus();
  const command = async () => {
    requireInViewBox(point);
    return placing(thing, await pick(point), joinsSeries);
  };
  endDryRuns(edit(command));
}

export function stopPlacing() {
  isInSeries = false;
  update({ placing: null });
  dropDryRun();
}

/**
 * @param {Placeable} thing
 * @param {PointerEvent} press On its thumbnail.
 */
export function pickUp(thing, press) {
  if (press.button !== 0 || !isEditable()) return;
  const wasInHand = isInHand(thing);
  let hasMoved = false;
  time = timeInLoop();
  isInSeries = false;
  update({ placing: thing, tool: 'select' });
  const end = (/** @type {PointerEvent | null} */ release) => {
    const target = release && document.elementFromPoint(release.clientX, release.clientY);
    if (release && stage.contains(target)) placeAt(thing, pointOf(release));
    else if (hasMoved || wasInHand || !release) stopPlacing();
  };
  followGesture(press, Promise.resolve({ move: () => (hasMoved = true), end }));
}

export function startPlacing() {
  stage.addEventListener('pointermove', (event) => state.placing && preview(pointOf(event)));
  stage.addEventListener('pointerleave', () => state.placing && preview(null));
  stage.addEventListener('pointerdown', (press) => {
    if (state.placing && press.button === 0) placeAt(state.placing, pointOf(press), press.shiftKey);
  });
  watch(['placing'], () => stage.classList.toggle('placing', state.placing !== null));
}
