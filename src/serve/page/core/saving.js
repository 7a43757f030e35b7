// Running commands one after another, and showing what each did.

import { Refusal, call, refusal } from './api.js';
import { elapsed } from './clock.js';
import { button } from './controls.js';
import { byId, dropTyping } from './dom.js';
import { showError, showStatus, showWarning } from './notice.js';
import { selectedPaths, selectionCount, selectionOf } from './selection.js';
import { entries, state, update } from './store.js';
import { enqueue, receive, refresh } from './sync.js';
import { brief } from './text.js';

/** @import { Command, Hidden } from './types.js' */

let unfinished = 0;

export function isSaving() {
  return unfinished > 0;
}

/**
 * Runs a command and shows the resulting scene. Every edit may change the entries' paths, so while other edits are
 * under way, `make` is called only after they finish. It is refused if the user has changed the selection by then.
 * @param {() => Command | undefined | Promise<Command | undefined>} make
 * @param {string} site
 * @returns {Promise<boolean>} Whether it was done.
 */
export function edit(make, site = state.subject?.site ?? '') {
  const [subject, selections] = [state.subject, selectionCount()];
  const isSameSelection = () => subject === state.subject && selections === selectionCount();
  const ready = isSaving() ? undefined : make();
  unfinished++;
  return enqueue(async () => {
    try {
      if (!ready && !isSameSelection()) {
        throw refusal('the selection changed before your last change could be made', 'make it again');
      }
      const command = await (ready ?? make());
      if (command) await save(command, site, isSameSelection);
      return Boolean(command);
    } catch (error) {
      showError(error);
      // Draws the controls again with the values that still hold.
      dropTyping();
      update({ selection: state.selection && { ...state.selection } });
      refresh();
      return false;
    } finally {
      unfinished--;
      update({ dryRun: null });
    }
  });
}

/**
 * @param {Command} command
 * @param {string} site
 * @param {() => boolean} isSameSelection If it holds, the selection follows the entry to its new path.
 */
async function save(command, site, isSameSelection) {
  const { subject, scene } = state;
  const isOnSelection = selectedPaths().some((path) => command.params.item === `path:${path}`);
  const request = { ...command, site, subject, known_version: scene?.version, time: elapsed() };
  const { summary, paths, hidden, shown, history } = await call('edit', request).catch((error) => {
    throw noteClash(command.command, error);
  });
  const isFollowed = isSameSelection() && (paths.length > 0 || command.command === 'scene_remove');
  // A change to a member of the selected group leaves the group selected.
  const staysSelected = command.command === 'scene_set' && !isOnSelection;
  const followed = isFollowed && !staysSelected && { selection: selectionOf(paths) };
  if (shown && subject === state.subject) receive(shown, { history, dryRun: null, ...followed });
  clashes = { situation: '', count: 0 };
  if (hidden && subject === state.subject) showHidden(hidden);
  else showStatus(brief(summary));
}

/**
 * Says why what was just put down cannot be seen, and offers to bring it to the front.
 * @param {Hidden} hidden
 */
function showHidden({ problem, raise }) {
  const entry = entries().find(({ path }) => path === raise);
  const params = { scene: state.subject?.name, if_version: state.scene?.file_version, item: `path:${raise}` };
  const toFront = () => {
    byId('stage').focus();
    return edit(() => ({ command: 'scene_set', params: { ...params, depth: 'front' } }));
  };
  const look = { primary: true, once: true, tip: 'Sets its Depth to Front' };
  showWarning(problem, entry !== undefined && button(`Draw ${entry.name} in front`, toFront, look));
}

/** How many steps in a row could not be undone or redone, while the files stayed as they were. */
let clashes = { situation: '', count: 0 };

/** @param {string} command */
const situationOf = (command) => JSON.stringify([command, state.history, state.scene?.version]);
/** @param {string} command */
export const stepsToSkip = (command) => (clashes.situation === situationOf(command) ? clashes.count : 0);

/**
 * Lets the next undo get past a step that clashes with a text editor's change.
 * @param {string} command
 * @param {unknown} error
 */
function noteClash(command, error) {
  const problem = error instanceof Refusal && error.problems[0];
  if (!problem || !problem.place || state.errors.length || !['undo', 'redo'].includes(command)) return error;
  clashes = { situation: situationOf(command), count: stepsToSkip(command) + 1 };
  return new Refusal([{ ...problem, hint: `nothing was changed. To skip this step, ${command} again` }]);
}
