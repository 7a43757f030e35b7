// Runs the sections that are named, or all of them. A section is a file in sections/ that exports `title` and `run`.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { refuse, summarise } from './support/report.js';
import { SHARED } from './support/tools.js';

const known = readdirSync(new URL('sections', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.filter((name) => !known.includes(name));
if (unknown.length > 0) refuse(`There is no section ${unknown.join(' or ')}. Choose from: ${known.join(', ')}.`);

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`);
console.log(SHARED ? `Inputs: real art from ${SHARED}` : 'Inputs: generated, as there is no folder of real art');
for (const name of wanted) {
  /** @type {{ title: string, run: () => void | Promise<void> }} */
  const section = await import(`./sections/${name}.js`);
  console.log(`\n== ${name}: ${section.title}`);
  await section.run();
}
process.exitCode = summarise() ? 0 : 1;
