// The Publish button: a build, and its report.

import { Refusal, call } from '../core/api.js';
import { problemCard } from '../core/controls.js';
import { h } from '../core/dom.js';
import { icon } from '../core/icons.js';
import { enqueue } from '../core/sync.js';
import { prose } from '../core/text.js';
import { fillDialog, openDialog } from './dialog.js';

const TITLE = 'Publish';

export async function publish() {
  openDialog(TITLE);
  fillDialog(TITLE, h('p.outcome', { role: 'status' }, 'Building and measuring…'));
  const { fine, summary, problems, report } = await enqueue(() => call('publish', {})).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { fine: false, summary: 'nothing was published', problems: error.problems, report: null };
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
