import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { seeded } from '../support/art.js';
import { geometricMean, goal, skip, table } from '../support/report.js';
import { Sample } from '../support/sample.js';
import { PIXPUB, SHARED, find, output, scratchFolder, sizes, time } from '../support/tools.js';

export const title = "Tiled maps, against Tiled's own tmxrasterizer";

export function run() {
  const hasPeer = Boolean(find('tmxrasterizer'));
  const results = maps().map((map) => {
    const [svg, png] = ['map.svg', 'map.png'].map((name) => join(scratchFolder(), name));
    const ms = time([PIXPUB, 'convert', map, '--out', svg], { runs: 3, before: ['rm', '-f', svg] });
    return { name: basename(map), ...sizes(svg), ms, speed: hasPeer ? time(['tmxrasterizer', map, png], { runs: 3 }) / ms : NaN };
  });
  table([['', 'raw', 'gzip', 'ms', 'times as fast'], ...results.map(({ speed, ...rest }) => [...Object.values(rest), hasPeer ? speed : ''])]);
  if (!hasPeer) return skip('speed against Tiled', 'tmxrasterizer (--peers)');
  const speeds = results.map(({ speed }) => speed);
  goal('times as fast as tmxrasterizer', geometricMean(speeds), 'at least', 5);
  goal('times as fast on the worst map', Math.min(...speeds), 'at least', 1);
}

function maps() {
  if (!SHARED) return [16, 64].map(generateMap);
  const folder = join(SHARED, 'corpus/tiled');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.tm[xj]$/.test(name)).sort().map((name) => join(folder, name));
}

/**
 * An isometric map of the generated site's ground tiles.
 * @param {number} side
 */
function generateMap(side) {
  const [folder, sample, random] = [scratchFolder(), new Sample(), seeded(side)];
  const tiles = Array.from({ length: 12 }, (_, id) => {
    output(sample.command('render', `--object=ground-${id}`, '--scale', '1', '--out', join(folder, `${id}.png`)));
    return `<tile id="${id}"><image source="${id}.png"/></tile>`;
  });
  const size = `width="${side}" height="${side}"`;
  const cells = Array.from({ length: side * side }, () => 1 + random(tiles.length));
  const file = join(folder, `ground-${side}.tmx`);
  writeFileSync(
    file,
    `<map version="1.10" orientation="isometric" ${size} tilewidth="32" tileheight="16">
      <tileset firstgid="1" name="ground" tilewidth="32" tileheight="32" columns="0">${tiles.join('')}</tileset>
      <layer name="ground" ${size}><data encoding="csv">${cells}</data></layer>
    </map>`,
  );
  return file;
}
