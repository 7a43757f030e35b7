// The keyboard. One table both runs the shortcuts and lists them.

import { pauseAt, timeInLoop, togglePlaying } from '../core/clock.js';
import { byId, dropTyping, h } from '../core/dom.js';
import { addKey, copy, duplicate, group, nudge, paste, redo, remove, snap, undo } from '../core/edits.js';
import { isSaving } from '../core/saving.js';
import { parentOf, select, selectNext, selectedEntry } from '../core/selection.js';
import { entries, isEditable, state } from '../core/store.js';
import { capitalised } from '../core/text.js';
import { fit, pan, zoomBy } from '../stage/camera.js';
import { endDrag, moveCursor, pressCursor, showCursor } from '../stage/cursor.js';
import { stopPlacing } from '../stage/placing.js';
import { cancelGesture } from '../stage/pointer.js';
import { TOOLS, toggleBoxes, toggleGrid, useTool } from '../stage/tools.js';
import { dialog, fillDialog, openDialog } from './dialog.js';
import { searchLibrary } from './library.js';
import { goToKey } from './timeline.js';

/** @import { Tool } from '../core/store.js' */
/** @import { Point } from '../stage/camera.js' */
/** @typedef {[words: string, shown: string[], actions: Record<string, () => unknown>]} Shortcut */

const PAN_STEP = 48;
const TIME_STEP = 100;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(modifier: string, action: (direction: Point) => unknown) => Shortcut[2]} */
const arrows = (modifier, action) =>
  Object.fromEntries(Object.entries(ARROWS).map(([key, way]) => [modifier + key, () => action(way)]));
/** @type {(action: () => unknown) => () => unknown} */
const editing = (action) => () => isEditable() && action();
/** @type {(levels: number) => () => unknown} */
const lift = (levels) => editing(() => nudge({ by_tile: [0, 0, levels] }));

const hasTool = () => isEditable() && state.tool !== 'select';

/** @param {Point} direction */
function moveOrPan([x, y]) {
  if (hasTool()) return moveCursor([x, y]);
  return state.selection && isEditable() ? nudge({ by_tile: [x, y, 0] }) : pan([x * PAN_STEP, y * PAN_STEP]);
}

/** @param {Point} direction */
function nudgeOrDrag(direction) {
  return hasTool() ? moveCursor(direction, true) : isEditable() && nudge({ by_px: direction });
}

/** @param {Tool} tool */
function takeTool(tool) {
  useTool(tool);
  if (hasTool()) showCursor();
}

/** @param {1 | -1} direction */
function step(direction) {
  selectNext(direction);
  byId('stage').focus();
}

function escape() {
  if (cancelGesture() || endDrag(false)) return;
  if (state.placing) stopPlacing();
  else if (state.tool !== 'select') useTool('select');
  else select(parentOf(selectedEntry()?.path ?? ''));
}

/**
 * @param {Tool} tool
 * @returns {Shortcut}
 */
function toolShortcut(tool) {
  const [key] = TOOLS[tool];
  return [capitalised(tool), [key], { [key.toLowerCase()]: editing(() => takeTool(tool)) }];
}

/** @type {Record<string, Shortcut[]>} */
const SHORTCUTS = {
  Move: [
    ['By a tile', ['Drag', 'Arrows'], arrows('', moveOrPan)],
    ['By a pixel', ['Shift Drag', 'Shift Arrows'], arrows('Shift ', nudgeOrDrag)],
    [
      'By a level',
      ['Alt Drag', 'Alt ↑ ↓', 'PgUp PgDn'],
      { PageUp: lift(1), PageDown: lift(-1), 'Alt ArrowUp': lift(1), 'Alt ArrowDown': lift(-1) },
    ],
    ['Snap to the nearest tile', ['S'], { s: editing(snap) }],
  ],
  Edit: [
    [
      'Select the next or previous item',
      ['N', 'Shift N'],
      { n: editing(() => step(1)), 'Shift n': editing(() => step(-1)) },
    ],
    ['Select more', ['Shift Click', 'Ctrl Drag'], {}],
    ['Select more in the list', ['Shift ↑ ↓', 'Ctrl Space'], {}],
    ['Select all', ['Ctrl A'], { 'Ctrl a': editing(() => select(...entries().map((entry) => entry.path))) }],
    ['Cancel, or select the group', ['Esc'], { Escape: escape }],
    ['Add or paint with an object', ['A'], { a: editing(searchLibrary) }],
    ['Duplicate', ['D'], { d: editing(duplicate), 'Ctrl d': editing(duplicate) }],
    ['Copy and paste', ['Ctrl C', 'Ctrl V'], { 'Ctrl c': editing(copy), 'Ctrl v': editing(paste) }],
    ['Group', ['Ctrl G'], { 'Ctrl g': editing(group) }],
    ['Remove', ['Delete'], { Delete: editing(remove), Backspace: editing(remove) }],
    ['Undo and redo', ['Ctrl Z', 'Ctrl Shift Z'], { 'Ctrl z': undo, 'Ctrl Shift z': redo, 'Ctrl y': redo }],
  ],
  Tools: [
    .../** @type {Tool[]} */ (Object.keys(TOOLS)).map(toolShortcut),
    ["Move a tool's cursor, and click", ['Arrows', 'Enter'], { Enter: () => hasTool() && pressCursor() }],
    ['Drag with the cursor', ['Shift Arrows', 'Enter'], {}],
  ],
  Time: [
    ['Play or pause', ['Space'], { ' ': togglePlaying }],
    ['Go to the start', ['Home'], { Home: () => pauseAt(0) }],
    [
      'A tenth of a second back or on',
      [',', '.'],
      { ',': () => pauseAt(timeInLoop() - TIME_STEP), '.': () => pauseAt(timeInLoop() + TIME_STEP) },
    ],
    ['The previous or next key', ['[', ']'], { '[': () => goToKey(-1), ']': () => goToKey(1) }],
    ['Add a key', ['K'], { k: editing(addKey) }],
  ],
  View: [
    ['Zoom', ['+', '−', 'Ctrl Wheel'], { '+': () => zoomBy(1), '=': () => zoomBy(1), '-': () => zoomBy(-1) }],
    ['Fit', ['0'], { 0: () => fit() }],
    ['Pan', ['Wheel', 'Middle-drag'], {}],
    ['Grid and depth boxes', ['G', 'B'], { g: toggleGrid, b: toggleBoxes }],
    ['These shortcuts', ['?'], { '?': showShortcuts }],
  ],
};

const ACTIONS = new Map(
  Object.values(SHORTCUTS)
    .flat()
    .flatMap(([, , actions]) => Object.entries(actions)),
);

export function showShortcuts() {
  const row = (/** @type {Shortcut} */ [words, shown]) =>
    h(
      'div',
      {},
      h('dt', {}, words),
      h(
        'dd',
        {},
        shown.map((keys) => h('kbd', {}, keys)),
      ),
    );
  const topics = Object.entries(SHORTCUTS).map(([topic, rows]) =>
    h('div', {}, h('h3', {}, topic), h('dl', {}, rows.map(row))),
  );
  openDialog('Shortcuts');
  fillDialog('Shortcuts', h('div.shortcuts', {}, topics));
}

/**
 * The name of a keystroke in `SHORTCUTS`. Shift and AltGr are left out for symbols, since some keyboards need them.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const isSymbol = /^[^a-z ]$/i.test(key);
  const modifiers = [
    (ctrlKey || metaKey) && !(isSymbol && altKey) && 'Ctrl',
    altKey && !isSymbol && 'Alt',
    shiftKey && !isSymbol && 'Shift',
  ];
  return [...modifiers.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join(' ');
}

/**
 * Whether the key means something to the control that has the focus.
 * @param {Element} focus
 * @param {string} name
 */
function isTaken(focus, name) {
  if (focus.matches('[type=text], [type=search]')) return true;
  if (focus.matches('select, [type=number]')) return !/^Ctrl .*[yz]$/.test(name);
  if (focus.matches('[type=range], [type=radio]') && /Arrow|Page|Home/.test(name)) return true;
  if (focus.matches('.tile') && /Delete|Backspace/.test(name)) return true;
  if (name === 'Enter') return !focus.matches('body, #stage');
  if (name === 'Ctrl c' && !getSelection()?.isCollapsed) return true;
  return name === ' ' && focus.matches('button:not(.key), [type=radio]');
}

function leaveControl() {
  dropTyping();
  byId('stage').focus();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const [name, focus] = [nameOf(event), /** @type {Element} */ (event.target)];
  if (event.defaultPrevented || dialog.open || (!state.subject && name !== '?')) return;
  const action = isTaken(focus, name) ? name === 'Escape' && leaveControl : ACTIONS.get(name);
  if (!action) return;
  event.preventDefault();
  // A held key must not run on after it is let go.
  if (!(event.repeat && isSaving())) action();
}

export function startShortcuts() {
  addEventListener('keydown', onkeydown);
}
