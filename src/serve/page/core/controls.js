// The controls that every panel is made of.

import { h } from './dom.js';
import { icon } from './icons.js';
import { pictureOf } from './store.js';
import { capitalised, exactSize, prose, size } from './text.js';

/** @import { Child } from './dom.js' */
/** @import { Icon } from './icons.js' */
/** @import { Gauge, ItemView, Picture, ProblemView, Sizes } from './types.js' */

/**
 * @typedef {object} ButtonOptions
 * @property {Icon} [icon]
 * @property {boolean} [bare] Show only the icon.
 * @property {boolean} [primary]
 * @property {boolean} [pressed]
 * @property {boolean} [disabled] It stays focusable, so that pressing it for the last time does not lose the focus.
 * @property {boolean} [once] The second click of a double click does nothing.
 * @property {string} [tip]
 */

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {ButtonOptions} options
 */
export function button(label, action, { icon: name, bare, primary, pressed, disabled, once, tip } = {}) {
  const attributes = {
    type: 'button',
    title: tip ?? (bare ? label : null),
    'aria-label': bare ? label : null,
    'aria-pressed': pressed,
    'aria-disabled': disabled || null,
    onclick: (/** @type {MouseEvent} */ click) => disabled || (once && click.detail > 1) || action(),
  };
  return h(
    `button.button${bare ? '.bare' : ''}${primary ? '.primary' : ''}`,
    attributes,
    name && icon(name),
    !bare && label,
  );
}

/**
 * A row of radio buttons.
 * @param {string} label
 * @param {string[]} options
 * @param {string} chosen
 * @param {(option: string) => unknown} choose
 */
export function choice(label, options, chosen, choose) {
  const radio = (/** @type {string} */ option) => {
    const input = h('input', {
      type: 'radio',
      name: label,
      checked: option === chosen,
      onchange: () => choose(option),
    });
    return h('label', {}, input, h('span', {}, capitalised(option)));
  };
  return h('div.choice', { role: 'radiogroup', 'aria-label': label }, options.map(radio));
}

/**
 * A whole number to type, or to step with buttons and the arrow keys.
 * @param {string} label
 * @param {number} value
 * @param {(change: (old: number) => number) => unknown} set Takes a function, since steps may come faster than saves.
 * @param {{ min?: number, max?: number, step?: number }} range
 */
export function stepper(label, value, set, { min = -Infinity, max = Infinity, step = 1 } = {}) {
  const within = (/** @type {number} */ wanted) => Math.min(max, Math.max(min, Math.round(wanted)));
  const by = (/** @type {number} */ steps) => set((old) => within(old + steps * step));
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const typed = Number.isNaN(target.valueAsNumber) ? value : within(target.valueAsNumber);
    target.value = `${typed}`;
    if (typed !== value) set(() => typed);
  };
  const onkeydown = (/** @type {KeyboardEvent & { target: HTMLInputElement }} */ event) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    // The box's own stepping would start from a value that a save is about to replace.
    if (!steps || event.target.value !== event.target.defaultValue) return;
    event.preventDefault();
    by(steps);
  };
  const limits = { min: Number.isFinite(min) ? min : null, max: Number.isFinite(max) ? max : null };
  /** @type {(name: Icon, words: string, steps: number, disabled: boolean) => HTMLElement} */
  const side = (name, words, steps, disabled) =>
    h(
      'button',
      { type: 'button', tabindex: -1, 'aria-label': `${words} ${label}`, disabled, onclick: () => by(steps) },
      icon(name),
    );
  return h(
    'div.stepper',
    { key: label },
    h('span', { 'aria-hidden': true }, label),
    h(
      'div',
      {},
      side('minus', 'Decrease', -1, value <= min),
      h('input', { type: 'number', 'aria-label': label, value, ...limits, onchange, onkeydown }),
      side('plus', 'Increase', 1, value >= max),
    ),
  );
}

/**
 * @param {string} label
 * @param {[value: string, words: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function menu(label, options, chosen, choose) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => choose(target.value);
  const option = (/** @type {string[]} */ [value, words]) => h('option', { value, selected: value === chosen }, words);
  return h('select', { 'aria-label': label, onchange, onkeydown: openInsteadOfChoosing }, options.map(option));
}

/**
 * On some systems these keys choose from a closed menu, which would save each option on the way.
 * @param {KeyboardEvent & { target: HTMLSelectElement }} event
 */
function openInsteadOfChoosing(event) {
  const chooses = /^(Arrow|Page|Home$|End$|\S$)/.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (!chooses || !event.target.showPicker) return;
  event.preventDefault();
  event.target.showPicker();
}

/**
 * Options for a menu that are their own words, after one for none.
 * @param {string[]} names
 * @param {string} none
 * @returns {[string, string][]}
 */
export function orNone(names, none = 'None') {
  return ['', ...new Set(names.filter(Boolean))].map((name) => [name, name || none]);
}

/** @type {(label: string, ...controls: Child[]) => HTMLElement} */
export const field = (label, ...controls) =>
  h('div.field', { key: label }, h('span', {}, label), h('div', {}, ...controls));

/** @type {(title: string, action: Child, ...fields: Child[]) => HTMLElement} */
export const part = (title, action, ...fields) =>
  h('div.part', {}, h('div.heading', {}, h('h3', {}, title), action), ...fields);

/**
 * @param {string} label
 * @param {(wanted: string) => unknown} search Gets the text in lower case.
 */
export function searchBox(label, search) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => search(target.value.trim().toLowerCase());
  return h('input', { type: 'search', 'aria-label': label, placeholder: label, oninput });
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} set
 */
export function textBox(label, value, set, placeholder = 'none') {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => set(target.value.trim());
  return h('input', { type: 'text', 'aria-label': label, value, placeholder, spellcheck: 'false', onchange });
}

/**
 * @param {string} label
 * @param {string} words What shows beside it.
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} set
 */
export function checkBox(label, words, checked, set) {
  const input = h('input', { type: 'checkbox', 'aria-label': label, checked, onchange: () => set(!checked) });
  return h('label.cluster', {}, input, words);
}

/**
 * A picture that fits a box, at a whole zoom unless it has to shrink.
 * @param {Picture | null | undefined} picture Null for one that cannot be drawn, and undefined until it comes.
 * @param {number} width
 * @param {number} height
 */
export function thumbnail(picture, width, height = width, mostZoom = 4) {
  if (!picture) return picture === null ? icon('error') : null;
  const fit = Math.min(width / picture.size[0], height / picture.size[1], mostZoom);
  const [across, down] = picture.size.map((side) => Math.ceil(side * (Math.floor(fit) || fit)));
  const attributes = { loading: 'lazy', src: picture.url, alt: '', width: across, height: down, draggable: 'false' };
  return h(fit < 1 ? 'img.thumbnail' : 'img.thumbnail.crisp', attributes);
}

/**
 * @param {ItemView} item
 * @param {number} side
 * @param {number} mostZoom
 */
export function entryPicture({ object, written }, side, mostZoom) {
  if (written.text !== null) return icon('text');
  return object ? thumbnail(pictureOf(object), side, side, mostZoom) : icon('boxes');
}

/**
 * A bar for each budget, and the sizes that have none.
 * @param {Sizes} sizes
 * @param {Sizes} [earlier] Sizes to show the change from.
 */
export function budgets(sizes, earlier = sizes) {
  const measures = /** @type {const} */ (['raw', 'gzip']);
  const rows = measures.map((measure) => {
    const gauge = sizes.budgets.find((gauge) => gauge.measure === measure);
    return budget(gauge ?? { measure, actual: sizes[measure] }, sizes[measure] - earlier[measure]);
  });
  const others = sizes.budgets.filter((gauge) => !measures.some((measure) => measure === gauge.measure));
  return h(
    'div.budgets',
    {},
    rows,
    others.map((gauge) => budget(gauge, 0)),
  );
}

/**
 * @param {Pick<Gauge, 'measure' | 'actual'> & Partial<Gauge>} gauge
 * @param {number} change
 */
function budget({ measure, actual, limit, excess }, change) {
  const looksEqual = excess && size(actual) === size(limit ?? 0);
  const amount = !['raw', 'gzip', 'brotli'].includes(measure) ? String : looksEqual ? exactSize : size;
  const name = capitalised(measure.replaceAll('-', ' '));
  const share = actual / (limit || 1);
  const meter = {
    role: 'meter',
    'aria-label': `${name} budget`,
    'aria-valuenow': Math.min(100, Math.round(100 * share)),
  };
  return h(
    `div.budget${excess ? '.over' : share > 0.9 ? '.near' : ''}`,
    {},
    h('span', {}, name),
    change !== 0 &&
      h('span.change', { title: 'Since you opened the scene' }, change > 0 ? '+' : '−', size(Math.abs(change))),
    h(
      'span.amount',
      {},
      h('b', {}, amount(actual)),
      limit !== undefined && `${excess ? ', over' : ' of'} ${amount(limit)}`,
    ),
    limit !== undefined && h('div.bar', meter, h('i', { style: { width: `${Math.min(100, 100 * share)}%` } })),
  );
}

/**
 * @param {ProblemView} problem
 * @param {{ source?: boolean, select?: () => unknown, fix?: Child }} options
 */
export function problemCard({ severity, message, hint, place, snippet }, { source, select, fix } = {}) {
  const words = [h('span.unseen', {}, `${severity}: `), ...prose(message)];
  return h(
    `div.problem.${severity}`,
    {},
    icon(severity),
    select ? h('button.message', { type: 'button', onclick: select }, words) : h('p.message', {}, words),
    source &&
      snippet &&
      h(
        'pre',
        {},
        snippet[0].trimStart().slice(-60),
        h('mark', {}, snippet[1].slice(0, 120) || ' '),
        snippet[2].slice(0, 60),
      ),
    hint && h('p.quiet', {}, prose(hint)),
    place && h('p.place', {}, source ? place : place.split('/').at(-1)),
    fix,
  );
}
