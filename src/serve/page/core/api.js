// Talking to the server. The page's query holds the token that lets it in.

import { state, update } from './store.js';

/** @import { Api, ProblemView, Refusal as RefusalReply } from './types.js' */

/** The server's reasons for not doing what it was asked. */
export class Refusal extends Error {
  /** @param {ProblemView[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/**
 * A refusal that the page makes itself.
 * @param {string} message
 * @param {string} hint
 */
export function refusal(message, hint) {
  return new Refusal([{ severity: 'warning', message, hint }]);
}

/**
 * @template {keyof Api} Name
 * @param {Name} name
 * @param {Api[Name]['request']} body
 * @returns {Promise<Api[Name]['reply']>}
 */
export async function call(name, body) {
  const request = { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(`/api/${name}${location.search}`, request).catch(() => {
    throw new Refusal([{ severity: 'error', message: '`pixpub watch` does not answer', hint: 'start it again' }]);
  });
  const reply = await response.json();
  if (!response.ok) throw new Refusal(/** @type {RefusalReply} */ (reply).problems);
  return reply;
}

/**
 * Calls `onChange` on connecting, and whenever the files may have changed.
 * @param {() => void} onChange
 */
export function listen(onChange) {
  /** @type {EventSource | undefined} */
  let events;
  const connect = () => {
    events?.close();
    // A browser allows six connections to a server, so tabs that are out of sight give theirs up.
    if (document.hidden) return;
    events = new EventSource(`/events${location.search}`);
    events.onerror = () => update({ connected: false });
    events.onmessage = () => {
      update({ connected: true, builds: state.builds + 1 });
      onChange();
    };
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}

/**
 * Runs `task` one call at a time, and skips all but the last of the calls that come meanwhile.
 * A `Refusal` is not reported: the task then simply has nothing to show.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<unknown>} task
 * @returns {(...args: Args) => Promise<void>}
 */
export function latest(task) {
  let running = false;
  /** @type {Args | null} */
  let waiting = null;
  return async (...args) => {
    waiting = args;
    if (running) return;
    running = true;
    while (waiting) {
      const next = waiting;
      waiting = null;
      await task(...next).catch((error) => error instanceof Refusal || reportError(error));
    }
    running = false;
  };
}
