// The PNGs and films that the open scene publishes beside its SVG.

import { button, field, menu, orNone, part, textBox } from '../core/controls.js';
import { h } from '../core/dom.js';
import { batch, onScene } from '../core/edits.js';
import { edit } from '../core/saving.js';
import { currentSite, state } from '../core/store.js';

/** @import { SceneView } from '../core/types.js' */

/** The size that Open Graph cards are usually made in. */
const CARD_SIZE = [1200, 630];

const images = () => [state.scene?.settings.image ?? []].flat();

/**
 * @param {string} file
 * @param {Record<string, unknown>} changes
 */
function change(file, changes) {
  return edit(() => {
    const image = { file, ...images().find((image) => image.file === file), ...changes };
    const params = { ...image, state: 'state' in image ? [image.state].flat() : null };
    return batch([image.file !== file && onScene('scene_image_remove', { file }), onScene('scene_image_set', params)]);
  });
}

/**
 * @param {string} ending
 * @param {Record<string, unknown>} options
 */
function add(ending, options) {
  const name = (/** @type {number} */ number) => `${state.subject?.name}${number > 1 ? `-${number}` : ''}${ending}`;
  let number = 1;
  while (images().some(({ file }) => file === name(number))) number++;
  return change(name(number), options);
}

/**
 * @param {Record<string, any>} image
 * @param {string[]} themes
 */
function fieldsOf(image, themes) {
  const { file } = image;
  // What is not a number goes to the server as it is, which says what is wrong with it.
  const number = (/** @type {string} */ text) => (/^\d+$/.test(text) ? Number(text) : text);
  /** @type {(key: string, placeholder: string, read?: (text: string) => unknown) => HTMLElement} */
  const box = (key, placeholder, read = String) =>
    textBox(
      `${key} of ${file}`,
      [image[key] ?? ''].flat().join(' × '),
      (text) => change(file, { [key]: text ? read(text) : null }),
      placeholder,
    );
  const size = box('size', 'its own', (text) => text.split(/\s*[x×, ]\s*/).map(number));
  const chooseTheme = (/** @type {string} */ theme) => change(file, { theme: theme || null });
  const remove = () => edit(() => onScene('scene_image_remove', { file }));
  return [
    field('File', box('file', ''), button(`Remove ${file}`, remove, { icon: 'remove', bare: true, once: true })),
    field('Size, scale', size, box('scale', 'fit', number)),
    field('Background', box('background', 'none')),
    /\.png$/i.test(file) && field('Time, ms', box('time', '0', number)),
    themes.length > 0 && field('Theme', menu(`theme of ${file}`, orNone(themes), image.theme ?? '', chooseTheme)),
  ];
}

/** @param {SceneView} scene */
export function imageFields({ settings, site_themes: themes }) {
  const background = settings.background ?? (currentSite()?.colors.card ? null : '#fff');
  return part(
    'Images',
    null,
    images().map((image) => h('div.image', {}, fieldsOf(image, themes))),
    h(
      'div.actions',
      {},
      button('Social card', () => add('-card.png', { size: CARD_SIZE, background }), { icon: 'plus', once: true }),
      button('GIF', () => add('.gif', { scale: 2, background }), { icon: 'plus', once: true }),
    ),
  );
}
