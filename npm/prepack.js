// Run by `npm pack`. Fills packed/ from the folder that PIXPUB_BINARIES names, which has one subfolder for each
// machine (linux-x64, darwin-arm64 and so on), or else with a release build for this machine.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** @typedef {{ machine: string, file: string }} Binary */

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(`error: ${message}. PIXPUB_BINARIES names a folder that holds linux-x64/pixpub, win32-x64/pixpub.exe or the like.`);
  process.exit(1);
}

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
 * @param {string} folder
 * @returns {Binary[]}
 */
function prebuilt(folder) {
  const isFolder = (/** @type {string} */ path) => existsSync(path) && statSync(path).isDirectory();
  if (!isFolder(folder)) refuse(`there is no folder ${folder}`);
  const machines = readdirSync(folder).filter((name) => !name.startsWith('.') && isFolder(join(folder, name)));
  if (machines.length === 0) refuse(`${folder} has no subfolder for a machine`);
  const binaries = machines.map((machine) => ({
    machine,
    file: join(folder, machine, machine.startsWith('win32-') ? 'pixpub.exe' : 'pixpub'),
  }));
  const missing = binaries.map(({ file }) => file).filter((file) => !existsSync(file) || statSync(file).size === 0);
  if (missing.length > 0) refuse(`there is no binary at ${missing.join(' or ')}`);
  return binaries;
}

const folder = process.env.PIXPUB_BINARIES;
const binaries = folder ? prebuilt(resolve(folder)) : [{ machine: `${process.platform}-${process.arch}`, file: build() }];
// They may be those of the last pack, so they are read before that is cleared.
const contents = binaries.map(({ file }) => readFileSync(file));

rmSync('packed', { recursive: true, force: true });
for (const [index, { machine, file }] of binaries.entries()) {
  const copy = join('packed', machine, basename(file));
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, contents[index]);
  chmodSync(copy, 0o755); // CI artifacts lose their modes.
}
cpSync('../LICENSE', 'LICENSE');
