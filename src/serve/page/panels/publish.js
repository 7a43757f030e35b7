// The Publish button: a build, and its report.

import { Refusal, call } from '../core/api.js';
import { problemCard } from '../core/controls.js';
import { h } from '../core/dom.js';
import { icon } from '../core/icons.js';
import { inTurn } from '../core/sync.js';
import { prose } from '../core/words.js';
import { fillDialog, openDialog } from './dialog.js';

/** @import { Problem } from '../core/types.js' */

const TITLE = 'Publish';

export async function publish() {
  openDialog(TITLE);
  fillDialog(TITLE, h('p.outcome', { role: 'status' }, 'Building and measuring…'));
  /** @type {{ fine: boolean, summary: string, problems: Problem[], report?: string }} */
  const { fine, summary, problems, report } = await inTurn(() => call('publish')).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { fine: false, summary: 'nothing was published', problems: error.problems };
  });
  fillDialog(
    TITLE,
    h(
      fine ? 'p.outcome.fine' : 'p.outcome.failed',
      { role: 'status' },
      icon(fine ? 'check' : 'error'),
      h('span', {}, prose(summary)),
    ),
    problems.map((problem) => problemCard(problem, { source: true })),
    report && h('iframe', { src: report, title: 'Report', sandbox: '' }),
  );
}
