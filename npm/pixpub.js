#!/usr/bin/env node
// Runs the pixpub binary for this machine, and ends as it ends.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';

const windows = process.platform === 'win32';
const machine = `${process.platform}-${process.arch}`;
const binaries = new URL('packed/', import.meta.url);
const binary = new URL(`${machine}/pixpub${windows ? '.exe' : ''}`, binaries);

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

if (!existsSync(binary)) {
  const held = existsSync(binaries) ? readdirSync(binaries).join(', ') : 'none';
  fail(
    `this package has no pixpub for ${machine} (it has: ${held}). Run \`npm pack\` on this machine, or install pixpub with cargo.`,
  );
}

const child = spawn(fileURLToPath(binary), process.argv.slice(2), { stdio: 'inherit' });
child.on('error', (error) => fail(`cannot start pixpub: ${error.message}`));
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));

// Stopping the wrapper must stop `pixpub watch` too. A Windows console signals the child itself, and kill() there is abrupt.
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => windows || child.kill(signal));
}
