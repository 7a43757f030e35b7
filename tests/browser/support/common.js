import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), 'pixpub-test-'));
// A browser that is still closing may write there once more, which must not fail the tests.
process.on('exit', () => spawnSync('rm', ['-rf', scratch]));

/** An empty folder that is removed when the test file ends. */
export function scratchFolder() {
  return mkdtempSync(join(scratch, 'folder-'));
}

/** Writes `{ path: content }` under the folder. Content that is neither text nor bytes is written as JSON. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
}

/** Starts a program that will not outlive the test file. */
export async function start(program, args, options) {
  const child = spawn(program, args, options);
  process.on('exit', () => child.kill());
  await once(child, 'spawn');
  return child;
}

/** Serves a folder on a free port of this machine. */
export async function serve(folder) {
  const types = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url, 'file:').pathname.replace(/\/$/, '/index.html'));
    readFile(path).then(
      (body) =>
        response.writeHead(200, { 'content-type': types[extname(path)] ?? 'application/octet-stream' }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

/** Polls until `look` gives something truthy, and returns that. */
export async function until(what, look, patience = 30_000) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
