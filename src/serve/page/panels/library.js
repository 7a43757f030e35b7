// The site's objects, to place in the scene.

import { button, searchBox, thumbnail } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { currentSite, isPainting, state, update, watch } from '../core/store.js';
import { pickUp, placeAt } from '../stage/placing.js';
import { byFolder } from './gallery.js';
import { chooseFile } from './sheets.js';

/** @import { Card } from '../core/types.js' */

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

/**
 * @param {Card} card
 * @param {boolean} isFirst
 */
function tile({ name, picture, broken }, isFirst) {
  const attributes = {
    type: 'button',
    key: name,
    title: name,
    tabindex: isFirst ? 0 : -1,
    'aria-label': `${isPainting() ? 'Paint with' : 'Place'} ${name}`,
    'aria-pressed': (isPainting() ? state.paint : state.placing) === name,
    onpointerdown: (/** @type {PointerEvent} */ press) => isPainting() || pickUp(name, press),
    onclick: (/** @type {MouseEvent} */ click) => {
      if (isPainting()) update({ paint: name });
      // A click that no pointer made is from the keyboard.
      else if (click.detail === 0) placeAt(name, state.centre);
    },
  };
  return h(
    'button.tile',
    attributes,
    h('span.well', {}, thumbnail(broken ? null : picture, 56, 52, 2)),
    h('span', {}, name),
  );
}

function draw() {
  if (state.panel !== 'library') return;
  const matches = (/** @type {Card} */ card) => `${card.folder}/${card.name}`.toLowerCase().includes(wanted);
  const folders = byFolder(currentSite()?.objects.filter(matches) ?? []);
  const search = (/** @type {string} */ text) => {
    wanted = text;
    draw();
  };
  const nothing = wanted ? 'No object has such a name.' : 'Drop a PNG, GIF or Aseprite file here to make an object.';
  const shelves = folders.map(({ name, cards }) => [
    h('h2', { key: name }, name),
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
    h('div.shelves', {}, shelves, folders.length === 0 && h('p.empty', {}, nothing)),
  );
}

export function startLibrary() {
  panel.addEventListener('keydown', onkeydown);
  watch(['gallery', 'subject', 'panel', 'placing', 'tool', 'paint'], draw);
}
