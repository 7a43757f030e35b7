#!/usr/bin/env node
// Runs the pixpub binary for this machine, and ends as it ends.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { findBinary } from './binary.js';

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function start() {
  try {
    return spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit' });
  } catch (error) {
    return fail(/** @type {Error} */ (error).message);
  }
}

const child = start();
child.on('error', (error) => fail(`cannot start pixpub: ${error.message}`));
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));

// Stopping the wrapper must stop `pixpub watch` too. A Windows console signals the child itself, and kill() there is abrupt.
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => process.platform === 'win32' || child.kill(signal));
}
