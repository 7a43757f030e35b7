// The scene's items and groups as a tree, in rest order. Only the rows in sight exist, since there may be thousands.

import { thumbnail } from '../core/controls.js';
import { byId, deferred, h, render } from '../core/dom.js';
import { icon } from '../core/icons.js';
import {
  isWithin,
  parentOf,
  select,
  selectedEntry,
  selectedLayer,
  selectedPaths,
  toggleSelected,
  describePosition,
} from '../core/selection.js';
import { entries, pictureOf, watch } from '../core/store.js';
import { showHovered } from '../stage/overlay.js';

/** @import { EntryView } from '../core/types.js' */

/** Pixels, as in the style sheet. */
const ROW = 28;
const SPARE_ROWS = 8;

const tree = byId('items');
/** The groups that are folded, by `foldId`. */
const folded = new Set();
let scrolled = 0;

/**
 * Identifies a group across edits, which may change the group's path.
 * @param {EntryView} group
 */
function foldId(group) {
  const members = entries().filter((entry) => parentOf(entry.path) === group.path);
  return [group.name, ...members.map((member) => member.name).sort()].join();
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
    style: { top: `${index * ROW}px`, '--depth': path.split('.').length - 1 },
    onclick: (/** @type {MouseEvent} */ { shiftKey, ctrlKey, metaKey }) =>
      shiftKey || ctrlKey || metaKey ? toggleSelected(path) : select(path),
    onpointerenter: () => showHovered(path),
  };
  const lead =
    entry.kind === 'group'
      ? h('span.lead', { onclick: () => toggle(entry) }, icon(isFolded(entry) ? 'closed' : 'open'))
      : h('span.lead', {}, entry.object ? thumbnail(pictureOf(entry.object), 20, 20, 1) : icon('boxes'));
  return h(
    `div.row.${entry.kind}`,
    attributes,
    lead,
    h('span.name', {}, name),
    entry.kind !== 'group' &&
      entry.keys.length > 0 &&
      h('span.moves', { role: 'img', 'aria-label': 'has a track' }, icon('key')),
    depth !== 'auto' && h('span.badge', {}, depth),
  );
}

function draw() {
  const [all, selected] = [unfoldedEntries(), selectedEntry()];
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
    const isNeeded = (first <= index && index <= last) || entry === selected;
    return isNeeded && row(entry, index, siblings[index], marked.includes(entry.path));
  });
  render(tree, h('div', { role: 'none', style: { height: `${all.length * ROW}px` } }, rows));
  tree.setAttribute('aria-activedescendant', selected && all.includes(selected) ? `entry-${selected.path}` : '');
}

function reveal() {
  const path = selectedEntry()?.path;
  for (const group of entries()) if (path && isWithin(parentOf(path), group.path)) folded.delete(foldId(group));
  draw();
  document.getElementById(`entry-${path}`)?.scrollIntoView({ block: 'nearest' });
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const [all, entry] = [unfoldedEntries(), selectedEntry()];
  const index = entry ? all.indexOf(entry) : -1;
  const go = (/** @type {number} */ to) => all[to] && select(all[to].path);
  const isOpenGroup = entry?.kind === 'group' && !isFolded(entry);
  const action = {
    ArrowDown: () => go(index + 1),
    ArrowUp: () => go(Math.max(index - 1, 0)),
    Home: () => go(0),
    End: () => go(all.length - 1),
    ArrowLeft: () => entry && (isOpenGroup ? toggle(entry) : select(parentOf(entry.path) || entry.path)),
    ArrowRight: () => entry?.kind === 'group' && (isOpenGroup ? go(index + 1) : toggle(entry)),
    Enter: () => byId('stage').focus(),
  }[event.key];
  if (!action || event.shiftKey || event.altKey) return;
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
  watch(['selection'], deferred(reveal));
}
