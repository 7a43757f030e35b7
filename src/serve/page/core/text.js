// Numbers and messages as the page writes them.

import { h } from './dom.js';

/** @param {number} bytes */
export function size(bytes) {
  return bytes < 1000 ? `${bytes} B` : `${Number((bytes / 1000).toFixed(1))} kB`;
}

/** @param {number} bytes */
export function exactSize(bytes) {
  return `${bytes.toLocaleString('en')} B`;
}

/**
 * The summary of a batch has a part for each command, and a stroke of the brush may have hundreds.
 * @param {string} summary
 */
export function brief(summary) {
  const [first, ...others] = summary.split('; ');
  return others.length > 1 ? `${first}, and ${others.length} more changes` : summary;
}

/** @param {number} ms */
export function seconds(ms) {
  return `${ms / 1000} s`;
}

/**
 * @param {number} amount
 * @param {string} one
 */
export function count(amount, one, many = `${one}s`) {
  return `${amount} ${amount === 1 ? one : many}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * One of the server's messages, with its `quoted` names as code.
 * @param {string} message
 */
export function prose(message) {
  return capitalised(message)
    .split('`')
    .map((part, index) => (index % 2 ? h('code', {}, part) : part));
}
