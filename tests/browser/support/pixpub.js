// Runs the pixpub binary on sites in scratch folders.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { PNG } from 'pngjs';
import { REPOSITORY, scratchFolder, writeFiles } from './common.js';

export const PIXPUB =
  process.env.PIXPUB ?? resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/pixpub');

/** Runs a command in the folder and returns its output. Throws unless it succeeds. */
export function pixpub(folder, ...args) {
  return execFileSync(PIXPUB, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

/** A scratch copy of the example site's sources, laid out as in the repository. */
export function copyExample() {
  const folder = scratchFolder();
  const filter = (path) => !['published', '.pixpub'].includes(basename(path));
  for (const name of ['manifests', 'site-example', 'budgets.toml']) {
    cpSync(join(REPOSITORY, name), join(folder, name), { recursive: true, filter });
  }
  return folder;
}

/** A scratch site. Each scene is published as NAME.svg, and `files` holds any others by path. */
export function writeSite({ name = 'test', objects, scenes, files = {} }) {
  const folder = scratchFolder();
  writeFiles(folder, {
    'manifest.json5': { name },
    ...Object.fromEntries(Object.entries(objects).map(([key, object]) => [`objects/${key}.json5`, object])),
    ...Object.fromEntries(
      Object.entries(scenes).map(([key, scene]) => [`scenes/${key}.json5`, { output: `${key}.svg`, ...scene }]),
    ),
    ...files,
  });
  return folder;
}

/** A site built twice, with `<use>` and with `--flat`, beside the pictures that it should show. */
export class BuiltSite {
  #out = scratchFolder();
  #pictures = new Map();

  constructor(folder) {
    this.folder = folder;
    pixpub(folder, 'build', '--no-cache', '--out', join(this.#out, 'usual'));
    pixpub(folder, 'build', '--no-cache', '--out', join(this.#out, 'flat'), '--flat');
  }

  svg(scene, { flat = false } = {}) {
    return readFileSync(join(this.#out, flat ? 'flat' : 'usual', `${scene}.svg`), 'utf8');
  }

  /** The scene's SVG in both encodings, each as a cell for `expectPictures`. */
  cells(scene, { time = 0, variant = 'all', ...rest } = {}) {
    return [false, true].map((flat) => ({
      name: `${scene}${flat ? ' --flat' : ''} at ${time} ms`,
      svg: this.svg(scene, { flat }),
      picture: this.picture(scene, time, variant),
      time,
      ...rest,
    }));
  }

  /** What `pixpub render` draws. */
  picture(scene, time = 0, variant = 'all', more = []) {
    const key = `${scene} ${time} ${variant} ${more}`;
    if (!this.#pictures.has(key)) {
      const file = join(this.#out, 'picture.png');
      pixpub(this.folder, 'render', scene, '--time', `${time}`, '--variant', variant, '--out', file, ...more);
      this.#pictures.set(key, PNG.sync.read(readFileSync(file)));
    }
    return this.#pictures.get(key);
  }
}
