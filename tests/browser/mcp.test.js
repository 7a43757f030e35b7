// `pixpub mcp` under the protocol's official TypeScript client.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { PNG } from 'pngjs';
import { scratchFolder, writeFiles } from './support/common.js';
import { PIXPUB, pixpub, writeSite } from './support/pixpub.js';

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const DOT = PNG.sync.write(new PNG({ width: 1, height: 1 }));

/** A client on a site with a red house, and a green pine to place. */
async function connect(context) {
  const folder = writeSite({
    objects: {
      house: { kind: 'block', size: [1, 1, 1], faces: { top: '#f00', left: '#f00', right: '#f00' } },
      pine: { kind: 'sprite', anchor: [10, 31], keys: { x: '#0f0' }, layers: [{ map: Array(32).fill('x'.repeat(20)) }] },
    },
    scenes: { yard: { viewBox: [-32, -32, 64, 64], items: [{ object: 'house', id: 'house', at: { tile: [0, 0, 1] } }] } },
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: PIXPUB, args: ['mcp', '--site', folder] }));
  context.after(() => client.close());
  const attempt = (name, args) => client.callTool({ name, arguments: args });
  const call = async (name, args) => {
    const result = await attempt(name, args);
    assert.ok(!result.isError, result.content[0].text);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    return result.structuredContent;
  };
  const refuses = async (name, args, pattern) => {
    const result = await attempt(name, args);
    assert.ok(result.isError, `${name} ${JSON.stringify(args)}`);
    assert.match(result.content[0].text, pattern);
  };
  /** The colour of the scene's pixel (x, y). */
  const colour = async (x, y, look = {}) => {
    const { content, structuredContent } = await attempt('render', { scene: 'yard', scale: 1, ...look });
    assert.equal(structuredContent, undefined, 'some clients would drop the picture');
    const { data, width } = PNG.sync.read(Buffer.from(content.find(({ type }) => type === 'image').data, 'base64'));
    const start = 4 * ((y + 32) * width + x + 32);
    return [...data.subarray(start, start + 4)];
  };
  return { folder, client, call, refuses, colour };
}

/** The text of every file under the folder, by its path. */
function contents(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

test('the tools are the commands, with schemas, and the instructions explain depth', async (context) => {
  const { client } = await connect(context);
  const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]));
  const manual = readFileSync(new URL('../../docs/mcp.md', import.meta.url), 'utf8');
  for (const [name, tool] of Object.entries(tools)) {
    assert.ok(tool.description && tool.inputSchema.type === 'object', name);
    assert.ok(manual.includes(`\`${name}\``), `the manual lacks ${name}`);
  }
  assert.deepEqual(tools.scene_place.inputSchema.required, ['scene', 'object']);
  assert.equal(tools.scene_place.inputSchema.properties.tile.minItems, 3);
  assert.deepEqual([tools.render.annotations.readOnlyHint, tools.scene_move.annotations.readOnlyHint], [true, false]);
  assert.ok(!('proposal_apply' in tools || 'proposal_reject' in tools));
  assert.match(client.getInstructions(), /Every edit sorts/);
  assert.ok(client.getInstructions().length <= 2048, 'some clients keep no more');
});

test('edits show in every tool, undo takes them back, and the disk never changes', async (context) => {
  const { folder, call, refuses, colour } = await connect(context);
  const before = contents(folder);
  const { raw } = (await call('report')).outputs[0];
  assert.equal((await call('scene_place', { scene: 'yard', object: 'pine', id: 'pine', tile: [0, 1, 0] })).path, '1');
  assert.deepEqual(await colour(-10, -10), GREEN);
  assert.equal((await call('scene_move', { scene: 'yard', item: 'pine', tile: [-1, 0, 0] })).path, '0');
  assert.deepEqual(await colour(-10, -10), RED);
  assert.ok((await call('check')).outputs[0].raw > raw);
  await refuses('scene_move', { scene: 'yard', item: 'pine', tile: 'here' }, /`tile` is wrong/);
  await refuses('render', { scene: 'yard', scale: 200 }, /smaller `scale`/);
  await call('undo');
  assert.deepEqual(await colour(-10, -10), GREEN);
  await call('redo');
  assert.deepEqual(await colour(-10, -10), RED);
  assert.deepEqual(contents(folder), before);
});

test('render takes a theme and states', async (context) => {
  const { folder, refuses, colour } = await connect(context);
  const lamp = { kind: 'sprite', keys: { r: '#f00', g: '#0f0' }, layers: [{ frames: [['r'], ['g']] }], states: { off: 0, lit: 1 } };
  writeFiles(folder, {
    'manifest.json5': { themes: { dark: { multiply: '#808080' } } },
    'objects/lamp.json5': lamp,
    'scenes/yard.json5': { viewBox: [-32, -32, 64, 64], items: [{ object: 'lamp', at: { px: [0, 0] } }] },
  });
  assert.deepEqual(await colour(0, 0), RED);
  assert.deepEqual(await colour(0, 0, { state: ['lit'] }), GREEN);
  assert.deepEqual(await colour(0, 0, { state: ['lit'], theme: 'dark' }), [0, 128, 0, 255]);
  await refuses('render', { object: 'lamp', theme: 'dusk' }, /unknown theme `dusk`/);
});

test('saving makes a proposal that only a person can apply, even after editing the file', async (context) => {
  const { folder, call, refuses } = await connect(context);
  const before = contents(folder);
  await refuses('save', {}, /no edits/);
  await call('scene_place', { scene: 'yard', object: 'pine', tile: [1, 0, 0] });
  const { id } = await call('save', { title: 'Plant a pine' });
  await refuses('proposal_apply', { id }, /unknown command/);
  const sources = Object.entries(contents(folder)).filter(([path]) => !path.startsWith('.pixpub'));
  assert.deepEqual(Object.fromEntries(sources), before);

  assert.match(pixpub(folder, 'proposal', 'list'), new RegExp(`${id} +Plant a pine`));
  assert.match(pixpub(folder, 'proposal', 'show', id), /^\+.*"pine"/m);
  pixpub(folder, 'scene', 'move', 'yard', 'house', '--tile', '2,0,1');
  pixpub(folder, 'proposal', 'apply', id);
  assert.deepEqual(JSON.parse(contents(folder)['scenes/yard.json5']).items, [
    { object: 'pine', at: { tile: [1, 0, 0] } },
    { object: 'house', id: 'house', at: { tile: [2, 0, 1] } },
  ]);
  assert.deepEqual((await call('proposal_list')).proposals, []);
});

test('an agent cannot name a file outside the site', async (context) => {
  const { folder, call, refuses } = await connect(context);
  const outside = scratchFolder();
  writeFiles(outside, { 'dot.png': DOT });
  writeFiles(folder, { 'sheets/dot.png': DOT });
  symlinkSync(outside, join(folder, 'link'));
  const up = relative(folder, join(outside, 'dot.png'));
  for (const image of [join(outside, 'dot.png'), join(outside, 'none.png'), up, up.replaceAll('/', '\\'), 'link/dot.png', 'none/../link/dot.png']) {
    await refuses('object_new', { name: 'dot', image }, /outside the site/);
  }
  await call('object_new', { name: 'dot', image: 'sheets/dot.png' });
  await refuses('scene_new', { name: '../../escape' }, /cannot be a name/);
  await refuses('scene_new', { name: 'new', output: '../escape.svg' }, /inside the publish folder/);
  await refuses('object_show', { name: '../manifest' }, /unknown object/);
  await refuses('proposal_show', { id: '../../manifest' }, /unknown proposal/);
  await refuses('render', { scene: 'yard', out: join(outside, 'picture.png') }, /unknown parameter/);
});
