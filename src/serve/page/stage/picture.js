// The SVG itself on its ground, or the picture of a dry run in its place.

import { synchronise } from '../core/clock.js';
import { problemCard } from '../core/controls.js';
import { byId, h, render, setStyle } from '../core/dom.js';
import { currentSite, state, update, watch } from '../core/store.js';
import { corner, fit, groundRect, isBlank } from './camera.js';

/** @import { Rect } from './camera.js' */

/** On opening, a scene may lose this much of its edges to be shown at twice its size. */
const OPENING_CROP = 0.25;

const [stage, ground, picture] = ['stage', 'ground', 'picture'].map(byId);
const dryRunImage = /** @type {HTMLImageElement} */ (byId('dry-run'));
// A shadow tree keeps the author's classes and the page's apart.
const shadow = picture.attachShadow({ mode: 'open' });
const sheet = new CSSStyleSheet();
shadow.adoptedStyleSheets = [sheet];

let drawn = '';

function drawScene() {
  const text = state.scene && (state.dryRun ? (state.dryRun.svg ?? drawn) : state.scene.svg);
  if (text === drawn) return;
  drawn = text ?? '';
  if (!text) return shadow.replaceChildren();
  const isNew = !shadow.firstChild;
  // The Content Security Policy blocks `<style>`, so the SVG's CSS goes into an adopted sheet. Its reduced-motion
  // query is switched off there, because the timeline has to work in any case.
  const [, before, motion, after] = text.match(/^(.*?)<style>(.*?)<\/style>(.*)$/s) ?? ['', text, '', ''];
  sheet.replaceSync(motion);
  for (const rule of sheet.cssRules)
    if (rule instanceof CSSMediaRule && /no-preference/.test(rule.conditionText)) rule.media.mediaText = 'all';
  // A picture that sleeps would fall behind the clock.
  sheet.insertRule('svg [class] { content-visibility: visible !important; animation-play-state: running !important }');
  const svg = new DOMParser().parseFromString(before + after, 'image/svg+xml').documentElement;
  // A title would show as a tooltip under every drag.
  const title = svg.querySelector('title');
  if (title) svg.setAttribute('aria-label', title.textContent ?? '');
  title?.remove();
  // Links and items that take the focus are for visitors.
  for (const stop of svg.querySelectorAll('a, [tabindex]')) stop.setAttribute('tabindex', '-1');
  shadow.replaceChildren(svg);
  setStyle(svg, { display: 'block' });
  if (isNew) fit(OPENING_CROP);
  if (isNew && isBlank()) update({ panel: 'library' });
  showTrial();
}

/** Sets the attributes that a page would. A state's animations begin only then, so they are set to the clock after. */
function showTrial() {
  const svg = shadow.querySelector('svg');
  svg?.setAttribute('data-theme', state.trial.theme);
  if (state.trial.state) svg?.setAttribute('data-state', state.trial.state);
  else svg?.removeAttribute('data-state');
  synchronise(shadow.getAnimations());
}

/**
 * @param {HTMLElement} element
 * @param {Rect | undefined} rect
 */
function place(element, rect) {
  element.hidden = !rect;
  if (!rect) return;
  const [[x, y], [left, top, width, height]] = [corner(), rect.map((length) => length * state.zoom)];
  setStyle(element, { left: `${x + left}px`, top: `${y + top}px`, width: `${width}px`, height: `${height}px` });
}

function layOut() {
  place(ground, groundRect());
  place(picture, state.scene?.view);
  place(dryRunImage, state.dryRun?.view);
  // `hidden` would cancel the SVG's animations.
  picture.classList.toggle('replaced', state.dryRun !== null);
  if (state.dryRun && dryRunImage.src !== state.dryRun.picture.url) dryRunImage.src = state.dryRun.picture.url;
}

function drawGround() {
  const { card = null, dark = null, grid = null } = currentSite()?.colors ?? {};
  stage.dataset.ground = state.ground;
  setStyle(stage, { '--ground-light': card, '--ground-dark': dark, '--site-grid': grid });
}

function drawErrors() {
  const { subject, scene, errors } = state;
  const cards = subject?.kind === 'scene' ? currentSite()?.scenes : currentSite()?.objects;
  const isGone = cards && !cards.some((card) => card.name === subject?.name.split('#')[0]);
  const [heading, advice] = isGone
    ? [`There is no ${subject?.kind} of this name`, 'it was renamed or deleted. Undo that, or open another']
    : [scene ? 'This is the last good picture' : 'The errors keep it from being drawn', 'fix the file and save it'];
  const problems = !isGone && errors.map((problem) => problemCard(problem, { source: true }));
  const title = h('h2', {}, heading, h('small', {}, advice));
  render(byId('errors'), errors.length > 0 && h('div', { tabindex: 0 }, title, problems));
}

function drawWelcome() {
  const isEmpty = isBlank() && state.errors.length === 0;
  byId('welcome').hidden = !isEmpty || state.tool !== 'select' || state.placing !== null;
}

export function startPicture() {
  watch(['scene', 'dryRun'], drawScene);
  watch(['playing', 'time'], () => synchronise(shadow.getAnimations()));
  watch(['scene', 'dryRun', 'zoom', 'centre'], layOut);
  watch(['ground', 'gallery', 'subject'], drawGround);
  watch(['trial'], showTrial);
  watch(['errors', 'scene', 'gallery'], drawErrors);
  watch(['errors', 'scene', 'tool', 'placing'], drawWelcome);
  new ResizeObserver(layOut).observe(stage);
}
