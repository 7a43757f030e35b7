import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** @returns {string} the path of the pixpub binary for this machine. Throws if the package has none. */
export function findBinary() {
  const machine = `${process.platform}-${process.arch}`;
  const binaries = new URL('packed/', import.meta.url);
  const binary = new URL(`${machine}/pixpub${process.platform === 'win32' ? '.exe' : ''}`, binaries);
  if (existsSync(binary)) return fileURLToPath(binary);
  const held = existsSync(binaries) ? readdirSync(binaries).join(', ') : 'none';
  throw new Error(
    `this package has no pixpub for ${machine} (it has: ${held}). Run \`npm pack\` on this machine, or install pixpub with cargo.`,
  );
}
