// The npm package, packed and installed as a site would. Needs `cargo build` first.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { REPOSITORY, scratchFolder, start, until, writeFiles } from '../browser/support/common.js';
import { PIXPUB } from '../browser/support/pixpub.js';

const MACHINE = `${process.platform}-${process.arch}`;

/** Packs the binaries, given as `{ path: content }`, and installs the package in a new site. */
function install(binaries) {
  const [checkout, prebuilt, site] = [scratchFolder(), scratchFolder(), scratchFolder()];
  for (const name of ['npm', 'LICENSE']) cpSync(join(REPOSITORY, name), join(checkout, name), { recursive: true });
  writeFiles(prebuilt, binaries);
  writeFiles(site, { 'package.json': {} });
  const env = { ...process.env, PIXPUB_BINARIES: prebuilt };
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--silent', '--offline'], { cwd, env, encoding: 'utf8' }).trim();
  npm(site, 'install', '--no-audit', join(checkout, 'npm', npm(join(checkout, 'npm'), 'pack')));
  const command = join(site, 'node_modules/.bin/pixpub');
  return { site, command, run: (...args) => spawnSync(command, args, { cwd: site, encoding: 'utf8' }) };
}

const { site, run } = install({ [`${MACHINE}/pixpub`]: readFileSync(PIXPUB) });

test('the package has the binary’s version and the licence', () => {
  const { version } = JSON.parse(readFileSync(join(site, 'node_modules/pixpub/package.json'), 'utf8'));
  assert.equal(run('--version').stdout.trim(), `pixpub ${version}`);
  assert.ok(existsSync(join(site, 'node_modules/pixpub/LICENSE')));
});

test('the installed command starts a site and builds it', () => {
  assert.equal(run('init', 'my art').status, 0);
  const { status, stdout } = run('build', '--site', 'my art', '--out', 'out', '--json');
  assert.equal(status, 0);
  assert.match(readFileSync(join(site, 'out', JSON.parse(stdout).outputs[0].output), 'utf8'), /^<svg /);
});

test('the exit code is the binary’s', () => {
  assert.equal(run('no-such-command').status, 2);
});

test('a machine without a binary is told what the package has', () => {
  const { status, stderr } = install({ 'other-machine/pixpub': '' }).run('build');
  assert.equal(status, 1);
  assert.match(stderr, new RegExp(`no pixpub for ${MACHINE} \\(it has: other-machine\\)`));
});

test('stopping the wrapper stops the binary', async () => {
  const waits = '#!/bin/sh\ntrap "exit 42" TERM\ntouch ready\nfor _ in $(seq 300); do sleep 0.1; done\n';
  const { site, command } = install({ [`${MACHINE}/pixpub`]: waits });
  const wrapper = await start(command, [], { cwd: site });
  await until('the binary to start', () => existsSync(join(site, 'ready')));
  wrapper.kill('SIGTERM');
  assert.deepEqual(await once(wrapper, 'exit'), [42, null]);
});
