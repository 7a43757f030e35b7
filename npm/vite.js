// The Vite plugin. pixpub publishes into Vite's cache folder, and each `pixpub:NAME` is a module that points there.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { findBinary } from './binary.js';

/** @import { Plugin, ResolvedConfig, ViteDevServer } from 'vite' */

/**
 * The parts of pixpub's JSON report that the plugin reads.
 * @typedef {{ site: string, scene: string, output: string, path: string, hash: string, width: number, height: number,
 *   style_hash?: string | null }} Published
 * @typedef {{ severity: string, message: string, hint: string | null, file: string | null, line: number | null,
 *   column: number | null, snippet: { text: string } | null }} Problem
 * @typedef {{ outputs: Published[], images: Published[], problems: Problem[] }} Report
 */

const PREFIX = 'pixpub:';
/** The mark by which other plugins know to leave a virtual module alone. */
const VIRTUAL = `\0${PREFIX}`;
/** Astro takes any id that ends in `.png` or `.gif` for an image's path, in spite of that mark. */
const ENDING = '.js';

/** @param {string} id */
const resolveId = (id) => (id.startsWith(PREFIX) ? `\0${id}${ENDING}` : undefined);

/**
 * @param {{ site?: string }} [options]
 * @returns {Plugin[]}
 */
export default function pixpub({ site } = {}) {
  return [building(site), serving(site)];
}

/**
 * @param {string | undefined} site
 * @returns {Plugin}
 */
function building(site) {
  /** @type {ResolvedConfig} */
  let config;
  /** @type {Report} */
  let report;
  /** The files of the modules that were loaded. */
  const imported = new Set();
  return {
    name: 'pixpub:build',
    apply: 'build',
    enforce: 'pre',
    configResolved: (resolved) => void (config = resolved),
    async buildStart() {
      report = await run(['build'], site, config).first;
      warnings(report).forEach((warning) => this.warn(warning));
      const error = failure(report);
      if (error) this.error(error);
    },
    resolveId,
    load(id) {
      if (!id.startsWith(VIRTUAL)) return undefined;
      const file = find(report, id);
      imported.add(resolve(config.root, file.path));
      return moduleOf(file, config.root);
    },
    // Vite emits a file as soon as a module names it, even if only `svg` is used and `url` is shaken out.
    generateBundle(_, bundle) {
      const outputs = Object.values(bundle);
      const used = new Set(outputs.flatMap((output) => (output.type === 'chunk' ? [...(output.viteMetadata?.importedAssets ?? [])] : [])));
      const isOurs = (/** @type {string} */ path) => imported.has(resolve(config.root, path));
      for (const output of outputs) {
        const sources = output.type === 'asset' ? output.originalFileNames : [];
        if (sources.length > 0 && sources.every(isOurs) && !used.has(output.fileName)) delete bundle[output.fileName];
      }
    },
  };
}

/**
 * @param {string | undefined} site
 * @returns {Plugin}
 */
function serving(site) {
  /** @type {ViteDevServer} */
  let server;
  /** Starts with the first import, since frameworks also open servers that load no page.
   * @type {ReturnType<typeof run> | undefined} */
  let watcher;
  /** The last report without errors, or else the first. Pages keep its pictures while a scene is broken.
   * @type {Report | undefined} */
  let shown;
  /** @type {string | undefined} */
  let error;

  const showError = () => error && server.ws.send({ type: 'error', err: { message: error, plugin: 'pixpub', stack: '' } });
  const hashes = (/** @type {Report} */ { outputs, images }) =>
    JSON.stringify([...outputs, ...images].map((file) => [file.scene, file.output, file.hash]));

  /** @param {Report} report */
  function update(report) {
    const isStale = shown && (error || hashes(report) !== hashes(shown));
    error = failure(report);
    if (!error || !shown) shown = report;
    warnings(report).forEach((warning) => server.config.logger.warn(warning));
    if (error) {
      server.config.logger.error(error);
      showError();
    } else if (isStale) {
      for (const { moduleGraph, hot } of Object.values(server.environments)) {
        for (const [id, module] of moduleGraph.idToModuleMap) if (id.startsWith(VIRTUAL)) moduleGraph.invalidateModule(module);
        hot.send({ type: 'full-reload' });
      }
    }
  }

  return {
    name: 'pixpub:serve',
    apply: 'serve',
    enforce: 'pre',
    configureServer(started) {
      server = started;
      server.ws.on('connection', showError);
    },
    resolveId,
    async load(id) {
      if (!id.startsWith(VIRTUAL)) return undefined;
      watcher ??= run(['watch', '--no-serve'], site, server.config, update);
      const first = await watcher.first;
      return moduleOf(find(shown ?? first, id), server.config.root);
    },
    closeBundle() {
      watcher?.stop();
      watcher = shown = error = undefined;
    },
  };
}

/**
 * Starts a pixpub command that prints a report on each line.
 * @param {string[]} command
 * @param {string | undefined} site
 * @param {ResolvedConfig} config
 * @param {(report: Report) => void} [onReport]
 */
function run(command, site, { root, cacheDir }, onReport) {
  const folders = ['--out', join(cacheDir, 'pixpub/out'), '--cache-dir', join(cacheDir, 'pixpub/cache')];
  const args = [...command, '--json', ...folders, ...(site ? [`--site=${site}`] : [])];
  const child = spawn(findBinary(), args, { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  const stop = () => void child.kill();
  process.once('exit', stop);
  child.once('close', () => process.off('exit', stop));
  /** @type {Promise<Report>} */
  const first = new Promise((fulfil, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const report = JSON.parse(line);
      onReport?.(report);
      fulfil(report);
    });
    child.on('error', reject);
    child.on('close', (code, signal) => reject(new Error(`pixpub ended without a report (${signal ?? code})`)));
  });
  return { first, stop };
}

/**
 * The file that a module's id names: a scene's SVG, or else a file of that name.
 * @param {Report} report
 * @param {string} id
 */
function find(report, id) {
  const name = id.slice(VIRTUAL.length, -ENDING.length);
  const files = [...report.outputs, ...report.images];
  const scenes = report.outputs.filter((file) => file.scene === name);
  const found = scenes.length > 0 ? scenes : files.filter((file) => file.output === name);
  if (found.length === 1) return found[0];
  if (found.length > 1) throw new Error(`several sites publish \`${name}\`: choose one with pixpub({ site })`);
  const known = [...report.outputs.map((file) => file.scene), ...report.images.map((file) => file.output)];
  throw new Error(failure(report) ?? `pixpub publishes no \`${name}\`; it has: ${known.join(', ') || 'nothing'}`);
}

/**
 * @param {Published} file
 * @param {string} root
 */
function moduleOf({ path, width, height, style_hash: styleHash = null }, root) {
  const file = resolve(root, path);
  const values = { width, height, styleHash, ...(/\.svg$/i.test(file) && { svg: readFileSync(file, 'utf8') }) };
  const exports = Object.entries(values).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  // Vite's own handling of assets knows the base, the hash, and where a framework serves files from.
  const asset = JSON.stringify(`${file.replaceAll('\\', '/')}?url&no-inline`);
  return `${exports.join('')}export { default as url } from ${asset};\n`;
}

/**
 * All of a report's errors as one message, if it has any.
 * @param {Report} report
 */
function failure(report) {
  const errors = report.problems.filter((problem) => problem.severity === 'error');
  return errors.map(describe).join('\n\n') || undefined;
}

/** @param {Report} report */
function warnings(report) {
  return report.problems.filter((problem) => problem.severity !== 'error').map(describe);
}

/** @param {Problem} problem */
function describe({ message, hint, file, line, column, snippet }) {
  const place = [file, line, column].filter(Boolean).join(':');
  return [message, place && `at ${place}`, snippet?.text.trim().slice(0, 200), hint && `help: ${hint}`].filter(Boolean).join('\n  ');
}
