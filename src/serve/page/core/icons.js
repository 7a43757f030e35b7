// Line icons on a grid of 16.

import { h } from './dom.js';

const PATHS = {
  back: 'M10 3 5 8l5 5',
  boxes: 'M8 1.5 14 4.5v7L8 14.5l-6-3v-7zM2 4.5l6 3 6-3M8 7.5v7',
  brush: 'M13.5 2.5 7 9M7 9c-2-1-3.5.5-3.5 2s-.5 2-1.5 2.5c4 .5 6.5-1.5 5-4.5z',
  check: 'm3 8.5 3.5 3.5L13 4.5',
  close: 'm4 4 8 8M12 4l-8 8',
  closed: 'm6 4 4 4-4 4',
  dark: 'M13.5 9.5A6 6 0 0 1 6.5 2.5a6 6 0 1 0 7 7z',
  duplicate: 'M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3',
  eraser: 'M9.5 2.5l4.5 4.5-6.5 6.5h-3L2 10.5zM6 6.5l4.5 4.5M7.5 13.5H14',
  error: 'M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM8 4.5v4M8 11v.1',
  fill: 'M6 1.5 12 8l-5 5-5-5 5-5M2 8h10M13.5 11v2.5',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  grid: 'M8 3.5 15 8l-7 4.5L1 8zM4.5 5.75l7 4.5M11.5 5.75l-7 4.5',
  group: 'M2 3.5h4.5L8 5.5h6v7.5H2z',
  key: 'M8 3l5 5-5 5-5-5z',
  keyboard: 'M1.5 3.5h13v9h-13zM4.5 6.5h.1M8 6.5h.1M11.5 6.5h.1M5 9.5h6',
  layer: 'M8 2.5 14.5 6 8 9.5 1.5 6zM1.5 10 8 13.5l6.5-3.5',
  light: 'M8 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15M3 3l1 1M12 12l1 1M13 3l-1 1M4 12l-1 1',
  minus: 'M3.5 8h9',
  open: 'm4 6 4 4 4-4',
  pause: 'M4.5 3v10h1.5V3zM10 3v10h1.5V3z',
  play: 'M4.5 2.5v11L13 8z',
  plus: 'M3.5 8h9M8 3.5v9',
  proposal: 'M2 9.5 4 3h8l2 6.5V13H2zM2 9.5h3.5l1 1.5h3l1-1.5H14',
  publish: 'M8 10.5v-8M4.5 6 8 2.5 11.5 6M2.5 10.5v3h11v-3',
  rectangle: 'M2.5 3.5h11v9h-11z',
  redo: 'M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9',
  remove: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9',
  route: 'M2.5 13.5h7a2.5 2.5 0 0 0 0-5h-3a2.5 2.5 0 0 1 0-5h7M11.5 1.5l2 2-2 2',
  select: 'M3.5 2v11l3-3h5.5z',
  snap: 'M8 7.5l6.5 3.5L8 14.5 1.5 11zM8 1.5V11M6 3.5l2 2 2-2',
  start: 'M3.5 3v10M12.5 3v10L6 8z',
  text: 'M3 5V3h10v2M8 3v10M6 13h4',
  undo: 'M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7',
  ungroup: 'M2 2.5h6v5H2zM8 8.5h6v5H8z',
  warning: 'M8 2 14.5 13.5h-13zM8 6.5v3M8 11.5v.1',
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h('svg:svg.icon', { viewBox: '0 0 16 16', 'aria-hidden': true }, h('svg:path', { d: PATHS[name] }));
}
