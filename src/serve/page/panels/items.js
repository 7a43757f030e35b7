// The scene's items and groups as a tree, in rest order. Only the rows in sight exist, since there may be thousands.

import { entryPicture } from '../core/controls.js';
import { byId, deferred, h, render } from '../core/dom.js';
import { icon } from '../core/icons.js';
import {
  isWithin,
  membersOf,
  parentOf,
  select,
  selectedEntry,
  selectedLayer,
  selectedPaths,
  toggleSelected,
  describePosition,
} from '../core/selection.js';
import { entries, state, watch } from '../core/store.js';
import { showHovered } from '../stage/overlay.js';

/** @import { EntryView } from '../core/types.js' */

/** Pixels, as in the style sheet. */
const ROW = 28;
const SPARE_ROWS = 8;

const tree = byId('items');
/** The groups that are folded, by `foldId`. */
const folded = new Set();
let scrolled = 0;
/** The path of the row that the arrow keys go on from. */
let active = '';

/**
 * Identifies a group across edits, which may change the group's path.
 * @param {EntryView} group
 */
function foldId(group) {
  return [group.name, ...membersOf(group.path).map((member) => member.name).sort()].join();
}

/** @param {EntryView} entry */
function isFolded(entry) {
  return entry.kind === 'group' && folded.size > 0 && folded.has(foldId(entry));
}

/** @param {EntryView} group */
function toggle(group) {
  if (!folded.delete(foldId(group))) folded.add(foldId(group));
  draw();
}

function unfoldedEntries() {
  const closed = entries().filter(isFolded);
  return entries().filter((entry) => !closed.some((group) => isWithin(parentOf(entry.path), group.path)));
}

/**
 * @param {EntryView} entry
 * @param {number} index
 * @param {EntryView[]} siblings
 * @param {boolean} isMarked Whether the entry is selected, or is on the selected layer.
 */
function row(entry, index, siblings, isMarked) {
  const { path, name, depth } = entry;
  const attributes = {
    key: path,
    id: `entry-${path}`,
    role: 'treeitem',
    title: entry.kind === 'group' ? null : describePosition(entry),
    'aria-selected': isMarked && !selectedLayer(),
    'aria-expanded': entry.kind === 'group' ? !isFolded(entry) : null,
    'aria-level': path.split('.').length,
    'aria-setsize': siblings.length,
    'aria-posinset': siblings.indexOf(entry) + 1,
    'data-marked': isMarked,
    'data-active': path === active,
    style: { top: `${index * ROW}px`, '--depth': path.split('.').length - 1 },
    onclick: (/** @type {MouseEvent} */ { shiftKey, ctrlKey, metaKey }) => {
      active = path;
      (shiftKey || ctrlKey || metaKey ? toggleSelected : select)(path);
    },
    onpointerenter: () => showHovered(path),
  };
  const lead =
    entry.kind === 'group'
      ? h('span.lead', { onclick: () => toggle(entry) }, icon(isFolded(entry) ? 'closed' : 'open'))
      : h('span.lead', {}, entryPicture(entry, 20, 1));
  return h(
    `div.row.${entry.kind}`,
    attributes,
    lead,
    h('span.name', {}, name),
    entry.keys.length > 0 && h('span.moves', { role: 'img', 'aria-label': 'has a track' }, icon('key')),
    depth !== 'auto' && h('span.badge', {}, depth),
  );
}

function draw() {
  const all = unfoldedEntries();
  const [first, last] = [scrolled / ROW - SPARE_ROWS, (scrolled + tree.clientHeight) / ROW + SPARE_ROWS];
  const marked = selectedPaths();
  /** @type {Map<string, EntryView[]>} */
  const lists = new Map();
  const siblings = all.map((entry) => {
    const list = lists.get(parentOf(entry.path)) ?? [];
    list.push(entry);
    lists.set(parentOf(entry.path), list);
    return list;
  });
  const rows = all.map((entry, index) => {
    const isNeeded = (first <= index && index <= last) || entry.path === active;
    return isNeeded && row(entry, index, siblings[index], marked.includes(entry.path));
  });
  render(tree, h('div', { role: 'none', style: { height: `${all.length * ROW}px` } }, rows));
  tree.setAttribute('aria-activedescendant', all.some(({ path }) => path === active) ? `entry-${active}` : '');
}

function reveal() {
  for (const group of entries()) if (active && isWithin(parentOf(active), group.path)) folded.delete(foldId(group));
  draw();
  document.getElementById(`entry-${active}`)?.scrollIntoView({ block: 'nearest' });
}

/**
 * With Shift the arrows add rows to the selection. With Ctrl they only move, and Space adds or removes a row.
 * @param {KeyboardEvent} event
 */
function onkeydown(event) {
  const [all, onlyMoves] = [unfoldedEntries(), event.ctrlKey || event.metaKey];
  const index = all.findIndex(({ path }) => path === active);
  const entry = index < 0 ? undefined : all[index];
  const go = (/** @type {number} */ to) => {
    if (!all[to]) return;
    if (!onlyMoves) select(...(event.shiftKey ? selectedPaths() : []), all[to].path);
    active = all[to].path;
    reveal();
  };
  const isOpenGroup = entry?.kind === 'group' && !isFolded(entry);
  const action = {
    ArrowDown: () => go(index + 1),
    ArrowUp: () => go(Math.max(index - 1, 0)),
    Home: () => go(0),
    End: () => go(all.length - 1),
    ArrowLeft: () => entry && (isOpenGroup ? toggle(entry) : select(parentOf(entry.path) || entry.path)),
    ArrowRight: () => entry?.kind === 'group' && (isOpenGroup ? go(index + 1) : toggle(entry)),
    Enter: () => byId('stage').focus(),
    ' ': onlyMoves && (() => toggleSelected(active)),
  }[event.key];
  if (!action || event.altKey) return;
  event.preventDefault();
  action();
}

export function startItems() {
  tree.addEventListener('keydown', onkeydown);
  tree.addEventListener('pointerleave', () => showHovered(null));
  tree.addEventListener('scroll', () => {
    scrolled = tree.scrollTop;
    draw();
  });
  new ResizeObserver(deferred(draw)).observe(tree);
  // Deferred, so that the picture is drawn first after a drag.
  watch(['scene', 'gallery'], deferred(draw));
  watch(['selection'], () => (active = selectedEntry()?.path ?? (state.selection ? active : '')));
  watch(['selection'], deferred(reveal));
}
