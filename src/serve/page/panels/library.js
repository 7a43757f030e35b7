// What can be placed in the scene: the site's objects, a text, and its other scenes.

import { button, searchBox, thumbnail } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { icon } from '../core/icons.js';
import { currentSite, isPainting, state, update, watch } from '../core/store.js';
import { showCursor } from '../stage/cursor.js';
import { isInHand, pickUp, placeAt } from '../stage/placing.js';
import { byFolder } from './gallery.js';
import { chooseFile } from './sheets.js';

/** @import { Child } from '../core/dom.js' */
/** @import { Placeable } from '../core/store.js' */
/** @import { Card } from '../core/types.js' */
/** @typedef {Placeable & { folder: string | null, label: string, picture: Child }} Offer */

const panel = byId('library-panel');
let wanted = '';

export function searchLibrary() {
  update({ panel: 'library' });
  panel.querySelector('input')?.select();
}

/**
 * The thumbnail in the next row that is nearest to being in line.
 * @param {HTMLElement} from
 * @param {HTMLElement[]} onward
 */
function inNextRow(from, onward) {
  const top = onward.find((other) => other.offsetTop !== from.offsetTop)?.offsetTop;
  const distance = (/** @type {HTMLElement} */ other) => Math.abs(other.offsetLeft - from.offsetLeft);
  return onward.filter((other) => other.offsetTop === top).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * The thumbnails are one stop for Tab, and the arrows go from one to the next.
 * @param {KeyboardEvent} event
 */
function onkeydown(event) {
  const stops = [...panel.querySelectorAll('button')].filter((stop) => stop.matches('.tile'));
  const index = stops.findIndex((stop) => stop === event.target);
  /** @type {Record<string, HTMLElement | null>} */
  const neighbours =
    index < 0
      ? { ArrowDown: stops[0], Enter: stops[0] }
      : {
          ArrowLeft: stops[index - 1],
          ArrowRight: stops[index + 1],
          ArrowDown: inNextRow(stops[index], stops.slice(index)),
          ArrowUp: inNextRow(stops[index], stops.slice(0, index).reverse()) ?? panel.querySelector('input'),
        };
  if (!(event.key in neighbours) || (index < 0 && event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  neighbours[event.key]?.focus();
}

/** @param {Placeable} thing */
function useFromKeyboard(thing) {
  if (!isPainting()) return placeAt(thing, state.centre);
  update({ paint: thing.name });
  showCursor();
}

/**
 * @param {Offer} offer
 * @param {boolean} isFirst
 */
function tile({ kind, name, label, picture }, isFirst) {
  const thing = { kind, name };
  const verb = { object: isPainting() ? 'Paint with' : 'Place', scene: 'Include', text: 'Write' }[kind];
  const attributes = {
    type: 'button',
    key: name,
    title: name,
    tabindex: isFirst ? 0 : -1,
    'aria-label': `${verb} ${name}`,
    'aria-pressed': isPainting() ? state.paint === name : isInHand(thing),
    onpointerdown: (/** @type {PointerEvent} */ press) => isPainting() || pickUp(thing, press),
    // A click that no pointer made is from the keyboard.
    onclick: (/** @type {MouseEvent} */ click) =>
      click.detail === 0 ? useFromKeyboard(thing) : isPainting() && update({ paint: name }),
  };
  return h('button.tile', attributes, h('span.well', {}, picture), h('span', {}, label));
}

/**
 * A sheet has a shelf of its own, with the whole object after its pieces.
 * @param {Card} card
 * @returns {Offer[]}
 */
function offersOf(card) {
  const isSheet = card.pieces.length > 0;
  return [...card.pieces, card].map(({ name, picture, broken }) => ({
    kind: 'object',
    name,
    folder: isSheet ? card.name : card.folder,
    label: isSheet ? name.slice(card.name.length + 1) || 'all as one' : name,
    picture: thumbnail(broken ? null : picture, 56, 52, 2),
  }));
}

/** @returns {Offer[]} */
function otherOffers() {
  const scenes = currentSite()?.scenes.filter(({ name }) => name !== state.subject?.name) ?? [];
  /** @type {(kind: Placeable['kind'], name: string, picture: Child) => Offer} */
  const offer = (kind, name, picture) => ({ kind, name, label: name, folder: 'text and scenes', picture });
  return [offer('text', 'Text', icon('text')), ...scenes.map(({ name }) => offer('scene', name, icon('boxes')))];
}

function draw() {
  if (state.panel !== 'library') return;
  const matches = (/** @type {Offer} */ { folder, name }) => `${folder}/${name}`.toLowerCase().includes(wanted);
  const objects = currentSite()?.objects.flatMap(offersOf) ?? [];
  const others = isPainting() ? [] : otherOffers().filter(({ name }) => name.toLowerCase().includes(wanted));
  const folders = [...byFolder(objects.filter(matches)), ...byFolder(others)];
  const search = (/** @type {string} */ text) => {
    wanted = text;
    draw();
  };
  const nothing =
    objects.length === 0
      ? 'Drop a PNG, GIF or Aseprite file here to make an object.'
      : folders.length === 0 && 'No object has such a name.';
  const shelves = folders.map(({ name, cards }) => [
    name !== '' && h('h2', { key: name }, name),
    h(
      'div.tiles',
      { key: name },
      cards.map((card) => tile(card, card === folders[0].cards[0])),
    ),
  ]);
  render(
    panel,
    h(
      'div.cluster',
      {},
      searchBox('Find an object', search),
      button('Add a picture', chooseFile, { icon: 'plus', bare: true }),
    ),
    h('div.shelves', {}, nothing && h('p.empty', {}, nothing), shelves),
  );
}

export function startLibrary() {
  panel.addEventListener('keydown', onkeydown);
  watch(['gallery', 'subject', 'panel', 'placing', 'tool', 'paint'], draw);
}
