// Problems, budgets and copies, as they are after each change.

import { budgets, button, problemCard } from '../core/controls.js';
import { byId, h, render } from '../core/dom.js';
import { sort } from '../core/edits.js';
import { icon } from '../core/icons.js';
import { select } from '../core/selection.js';
import { entries, state, watch } from '../core/store.js';
import { count } from '../core/text.js';

/** @import { Finding, OutputView } from '../core/types.js' */

/** The sizes when the scene was opened. @type {OutputView | undefined} */
let opening;

/** @param {Finding} problem */
function card(problem) {
  const { item, sortable } = problem;
  const fix =
    sortable &&
    button('Sort', sort, { primary: true, tip: 'Put the file in depth order. The picture stays the same.' });
  return problemCard(sortable ? { ...problem, hint: null } : problem, {
    select: item ? () => select(item) : undefined,
    fix,
  });
}

/** @param {[string, number]} copies */
function copiesChip([name, amount]) {
  const onclick = () => select(entries().find((entry) => entry.name === name)?.path);
  return h(
    'button.chip',
    { type: 'button', title: count(amount, 'copy', 'copies'), onclick },
    name,
    ' ',
    h('b', {}, amount),
  );
}

function draw() {
  if (!state.checks) {
    opening = undefined;
    return render(byId('checks'));
  }
  const { problems, copies, output, lacks_output: isUnpublished } = state.checks;
  opening ??= output ?? undefined;
  const verdict = problems.length
    ? h(problems[0].severity === 'error' ? 'span.badge.bad' : 'span.badge.warn', {}, count(problems.length, 'problem'))
    : h('span.fine', {}, icon('check'), 'No problems');
  render(
    byId('checks'),
    h('div.heading', {}, h('h2', {}, 'Checks'), verdict),
    problems.map(card),
    output && h('div.sizes', {}, h('h3', {}, 'Size', h('small', {}, output.name)), budgets(output, opening)),
    isUnpublished && h('p.quiet', {}, 'This scene has no ', h('code', {}, 'output'), ', so it is not published.'),
    copies.length > 0 &&
      h(
        'div.copies',
        {},
        h('h3', {}, 'Copies', h('small', {}, 'of each moving item')),
        h('div.chips', {}, copies.toSorted((a, b) => b[1] - a[1]).map(copiesChip)),
      ),
  );
}

export function startChecks() {
  watch(['checks'], draw);
}
