// What the benchmark prints: figures, goals, and what it could not measure.

const counts = { met: 0, missed: 0, skipped: 0 };

/** @param {number} value */
function shown(value) {
  return value.toLocaleString('en', Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });
}

/**
 * The first column is text, and the rest are figures.
 * @param {(string | number)[][]} rows
 */
export function table(rows) {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? shown(cell) : cell)));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  for (const row of cells) {
    console.log(`  ${row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join('  ')}`);
  }
}

/**
 * @param {string} what
 * @param {number} value
 * @param {'at most' | 'at least'} side
 * @param {number} limit
 */
export function goal(what, value, side, limit) {
  const isMet = side === 'at most' ? value <= limit : value >= limit;
  counts[isMet ? 'met' : 'missed']++;
  console.log(`  ${isMet ? 'met    ' : 'MISSED '} ${what}: ${shown(value)} (${side} ${shown(limit)})`);
}

/**
 * @param {string} what
 * @param {string} missing
 */
export function skip(what, missing) {
  counts.skipped++;
  console.log(`  not run ${what}: it needs ${missing}`);
}

/**
 * Ends the run over a mistake in how it was asked for.
 * @param {string} message
 * @returns {never}
 */
export function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** Whether every goal that could be measured was met. */
export function summarise() {
  console.log(`\n${counts.met} goals met, ${counts.missed} missed, ${counts.skipped} not run`);
  return counts.missed === 0;
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** @param {number[]} values */
export function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
