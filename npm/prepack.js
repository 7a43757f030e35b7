// Run by `npm pack`. Fills binaries/ from the folder that PIXPUB_BINARIES names, which has one subfolder for each
// machine (linux-x64, darwin-arm64 and so on), or else with a release build for this machine.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';

/** @returns {string} the path of a fresh release build */
function build() {
  const args = ['build', '--release', '--locked', '--bin', 'pixpub', '--message-format=json-render-diagnostics'];
  const messages = execFileSync('cargo', args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Infinity,
  });
  return messages
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).executable)
    .findLast(Boolean);
}

/**
 * @param {string} machine
 * @param {string} binary
 */
function add(machine, binary) {
  const copy = join('binaries', machine, basename(binary));
  cpSync(binary, copy, { dereference: true });
  chmodSync(copy, 0o755); // CI artifacts lose their modes.
}

rmSync('binaries', { recursive: true, force: true });
cpSync('../LICENSE', 'LICENSE');

const prebuilt = process.env.PIXPUB_BINARIES;
if (prebuilt) {
  for (const machine of readdirSync(prebuilt)) {
    for (const name of readdirSync(join(prebuilt, machine))) add(machine, join(prebuilt, machine, name));
  }
} else {
  add(`${process.platform}-${process.arch}`, build());
}
