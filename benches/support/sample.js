// The sample site: of real art if there is some, and else generated.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { generateSite } from './generate.js';
import { PIXPUB, SHARED, output, scratchFolder, time } from './tools.js';

/** @typedef {{ scene: string, path: string, copies: Record<string, number>, elements: number, animations: number }} Built */

/** The scenes that have a plain encoding of a size that tools can work with. */
export const PLAIN_SCENES = ['island', 'town', 'yard'];

/** A fresh site with the scenes island, crowd, town and yard. */
export class Sample {
  folder = scratchFolder();

  /** `scale` multiplies the scenes' area and movers, and `copies` their number. */
  constructor({ seed = 1, scale = 1, copies = 1 } = {}) {
    if (!SHARED) generateSite(this.folder, { seed, scale, copies });
    else output(['python3', '-B', join(SHARED, 'accept/make_site.py'), this.folder, `--seed=${seed}`, `--scale=${scale}`, `--copies=${copies}`]);
  }

  /** @param {string[]} args */
  command(...args) {
    return [PIXPUB, ...args, '--site', this.folder];
  }

  /** @param {string} scene */
  source(scene) {
    return join(this.folder, 'scenes', `${scene}.json`);
  }

  /** @returns {Record<string, Built>} */
  build() {
    /** @type {{ outputs: Built[] }} */
    const { outputs } = JSON.parse(output(this.command('build', '--json')).toString());
    return Object.fromEntries(outputs.map((built) => [built.scene, built]));
  }

  /**
   * Milliseconds for a build with no cache and no earlier outputs.
   * @param {string[]} args
   */
  timeColdBuild(args = [], runs = 10) {
    return time(this.command('build', ...args), { runs, before: ['rm', '-rf', join(this.folder, 'out'), join(this.folder, '.pixpub')] });
  }

  /**
   * Saves a change that gives the scene a new SVG.
   * @param {string} scene
   */
  widen(scene) {
    const text = readFileSync(this.source(scene), 'utf8');
    writeFileSync(this.source(scene), text.replace(/("viewBox": \[(?:[^,]+,){2}\s*)(\d+)/, (_, before, width) => before + (Number(width) + 1)));
  }

  /** Starts `pixpub watch` on a free port, and waits for its address. */
  async watch() {
    const [program, ...args] = this.command('watch', '--port', '0');
    const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'] });
    process.on('exit', () => child.kill());
    const stop = () => child.kill() && once(child, 'exit');
    for await (const line of createInterface(child.stdout)) {
      const [url] = line.match(/http:\S+/) ?? [];
      if (url) {
        setImmediate(() => child.stdout.resume());
        return { url, pid: child.pid, stop };
      }
    }
    throw new Error('`pixpub watch` ended before it gave an address.');
  }
}

/** @type {Map<number, string>} */
const plainFolders = new Map();

/**
 * A scene of the real art in the plain encoding: flattened, with one path of rectangles for each colour.
 * @param {string} scene
 */
export function plainSvg(scene, seed = 1) {
  if (!SHARED) return null;
  let folder = plainFolders.get(seed);
  if (!folder) {
    const sample = new Sample({ seed });
    rmSync(sample.source('crowd'));
    plainFolders.set(seed, (folder = scratchFolder()));
    output(['python3', '-B', join(SHARED, 'accept/plain_svg.py'), sample.folder, folder]);
  }
  return join(folder, `${scene}.svg`);
}
