// Finding, running and timing programs.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { refuse } from './report.js';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const shared = resolve(REPOSITORY, process.env.SHARED ?? '../shared');

/** The folder of real art, if there is one. */
export const SHARED = existsSync(join(shared, 'corpus')) ? shared : null;
if (process.env.SHARED && !SHARED) refuse(`SHARED names ${shared}, which has no corpus folder. Set it to nothing for generated art.`);

export const PIXPUB = resolve(process.env.PIXPUB ?? resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? 'target', 'release/pixpub'));

/** The sites whose sizes are measured. */
export const SEEDS = (process.env.SEEDS || '1 2 3').trim().split(/[\s,]+/).map((seed) => {
  return /^\d+$/.test(seed) ? Number(seed) : refuse(`SEEDS takes whole numbers, such as '4 5', not '${seed}'.`);
});

const scratch = mkdtempSync(join(tmpdir(), 'pixpub-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
// Tiled needs no display to export a picture.
process.env.QT_QPA_PLATFORM = 'offscreen';

/** An empty folder that lasts until the benchmark ends. */
export function scratchFolder() {
  return mkdtempSync(join(scratch, 'folder-'));
}

/**
 * @param {string} file
 * @param {object} value
 */
export function writeJson(file, value) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(value, null, 1));
}

/**
 * A program's path, or '' if it is not installed.
 * @param {string} name
 */
export function find(name) {
  return spawnSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).stdout.trim();
}

/**
 * Gives a command's output, and throws if it fails.
 * @param {string[]} command
 */
export function output([program, ...args]) {
  return execFileSync(program, args, { stdio: 'pipe', maxBuffer: 1 << 30 });
}

/**
 * The shortest wall time of several runs, in milliseconds: other work on the machine only ever adds to it.
 * @param {string[]} command
 * @param {{ runs?: number, before?: string[] }} options `before` runs each time, and is not timed.
 * @returns {number}
 */
export function time(command, { runs = 10, before } = {}) {
  const quoted = (/** @type {string[]} */ words) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const results = join(scratch, 'times.json');
  const preparation = before ? ['--prepare', quoted(before)] : [];
  output(['hyperfine', '--shell=none', `--runs=${runs}`, '--export-json', results, ...preparation, quoted(command)]);
  return JSON.parse(readFileSync(results, 'utf8')).results[0].min * 1000;
}

/**
 * The most memory that a command holds, in megabytes.
 * @param {string[]} command
 */
export function peakMemory(command) {
  const result = join(scratch, 'memory.txt');
  output(['time', '--format=%M', '--output', result, ...command]);
  return (Number(readFileSync(result, 'utf8')) * 1024) / 1e6;
}

/**
 * GNU gzip measures every file, whoever wrote it.
 * @param {string} file
 */
export function sizes(file) {
  return { raw: statSync(file).size, gzip: output(['gzip', '-9nc', file]).length };
}
