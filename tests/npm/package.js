// Packs the npm package, as a release would.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, scratchFolder, writeFiles } from '../browser/support/common.js';

export const MACHINE = `${process.platform}-${process.arch}`;

export const npm = (cwd, args, env) =>
  spawnSync('npm', [...args, '--silent', '--offline'], { cwd, env: { ...process.env, ...env }, encoding: 'utf8' });

/** A copy of the package's folder that also has `files`, given as `{ path: content }`. */
export function checkout(files = {}) {
  const root = scratchFolder();
  for (const name of ['npm', 'LICENSE']) cpSync(join(REPOSITORY, name), join(root, name), { recursive: true });
  writeFiles(join(root, 'npm'), files);
  return join(root, 'npm');
}

/** Packs the package in `folder`, and gives its file. */
export function pack(folder, env) {
  const { status, stdout, stderr } = npm(folder, ['pack'], env);
  assert.equal(status, 0, stderr);
  return join(folder, stdout.trim());
}

/** Packs the package with these binaries, given as `{ path: content }`. */
export function packWith(binaries) {
  const prebuilt = scratchFolder();
  writeFiles(prebuilt, binaries);
  return pack(checkout(), { PIXPUB_BINARIES: prebuilt });
}
