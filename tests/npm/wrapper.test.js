// The npm package, packed and installed as a site would. Needs `cargo build` first.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder, start, until, writeFiles } from '../browser/support/common.js';
import { PIXPUB } from '../browser/support/pixpub.js';
import { MACHINE, checkout, npm, pack, packWith } from './package.js';

/** The paths of a package's binaries. */
function binariesIn(archive) {
  return execFileSync('tar', ['-tf', archive], { encoding: 'utf8' }).match(/(?<=^package\/packed\/).+/gm).sort();
}

/** Packs the binaries, given as `{ path: content }`, and installs the package in a new site. */
function install(binaries) {
  const site = scratchFolder();
  writeFiles(site, { 'package.json': {} });
  assert.equal(npm(site, ['install', '--no-audit', packWith(binaries)]).status, 0);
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
  const { status, stderr } = install({ 'other-machine/pixpub': 'binary' }).run('build');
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

test('packing takes only the binaries, and leaves their folder as it was', () => {
  const names = ['linux-x64/pixpub', 'win32-x64/pixpub.exe', '.DS_Store', 'linux-x64/.DS_Store', '.git/HEAD', 'notes.txt'];
  const folder = checkout(Object.fromEntries(names.map((name) => [`binaries/${name}`, name])));
  for (const source of [join(folder, 'binaries'), 'packed']) {
    assert.deepEqual(binariesIn(pack(folder, { PIXPUB_BINARIES: source })), names.slice(0, 2));
  }
  for (const name of names) assert.equal(readFileSync(join(folder, 'binaries', name), 'utf8'), name);
});

test('packing is refused when a binary is missing', () => {
  for (const [files, message] of [
    [{}, /there is no folder \S+given/],
    [{ 'given/pixpub': 'binary' }, /given has no subfolder for a machine/],
    [
      { 'given/darwin-x64/pixpub': '', 'given/linux-x64/.keep': '', 'given/win32-x64/pixpub': 'binary' },
      /no binary at \S+darwin-x64.pixpub or \S+linux-x64.pixpub or \S+win32-x64.pixpub\.exe/,
    ],
  ]) {
    const { status, stderr } = npm(checkout(files), ['pack'], { PIXPUB_BINARIES: 'given' });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test('by default the package has cargo’s release build, and nothing from an earlier pack', () => {
  const messages = [{ executable: null }, { executable: 'built/pixpub' }, { reason: 'build-finished' }];
  const folder = checkout({
    'tools/cargo': '#!/bin/sh\necho "$@" > arguments\ncat messages\n',
    messages: messages.map((message) => `${JSON.stringify(message)}\n`).join(''),
    'built/pixpub': 'fresh',
    'packed/other-machine/pixpub': 'stale',
  });
  chmodSync(join(folder, 'tools/cargo'), 0o755);
  const archive = pack(folder, { PIXPUB_BINARIES: '', PATH: join(folder, 'tools') + delimiter + process.env.PATH });
  assert.deepEqual(binariesIn(archive), [`${MACHINE}/pixpub`]);
  assert.equal(readFileSync(join(folder, 'packed', MACHINE, 'pixpub'), 'utf8'), 'fresh');
  assert.match(readFileSync(join(folder, 'arguments'), 'utf8'), /^build --release --locked /);
});
