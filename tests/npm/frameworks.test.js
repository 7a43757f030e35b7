// The packed package in real projects, with the recipes as the manual prints them. Needs `cargo build` and Chromium.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { REPOSITORY, scratchFolder, serve, start, until, writeFiles } from '../browser/support/common.js';
import { launchChromium } from '../browser/support/engines.js';
import { PIXPUB, pixpub } from '../browser/support/pixpub.js';
import { MACHINE, packWith } from './package.js';

const SCENE = 'art/scenes/hello.json5';
/** Of the starter scene, whose `scale` is 4. */
const WIDTH = 158;
const env = { ...process.env, NO_COLOR: '1', ASTRO_TELEMETRY_DISABLED: '1', ASTRO_DISABLE_UPDATE_CHECK: 'true' };

const archive = packWith({ [`${MACHINE}/pixpub`]: readFileSync(PIXPUB) });
const workspace = scratchFolder();
cpSync(join(REPOSITORY, 'tests/npm/frameworks'), workspace, { recursive: true });
execFileSync('npm', ['install', '--no-save', '--no-audit', '--ignore-scripts', '--prefer-offline', archive], { cwd: workspace });
const browser = await launchChromium();
after(() => browser.close());

const tool = (name) => join(workspace, 'node_modules/.bin', name);
const run = (cwd, name, ...args) => spawnSync(tool(name), args, { cwd, env, encoding: 'utf8' });
const succeeds = ({ status, stdout, stderr }) => assert.equal(status, 0, stdout + stderr);

/** The code blocks under a heading of the manual. */
function recipes(page, heading) {
  const section = readFileSync(join(REPOSITORY, 'docs', page), 'utf8').split(`# ${heading}\n`)[1].split('\n## ')[0];
  return [...section.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code);
}

/** A project with the starter site, and a second scene that is only ever inline. */
function project(name, files) {
  const folder = join(workspace, name);
  writeFiles(folder, { 'package.json': { type: 'module' }, ...files });
  pixpub(folder, 'init');
  pixpub(folder, 'scene', 'image', 'set', 'hello', 'card.png', '--size', '1200,630');
  writeFiles(folder, { 'art/scenes/tree.json5': { output: 'tree.svg', items: [{ object: 'pine', at: { px: [0, 0] } }] } });
  return folder;
}

function edit(folder, path, from, to) {
  writeFileSync(join(folder, path), readFileSync(join(folder, path), 'utf8').replace(from, to));
}

async function open(context, url, options) {
  const page = await browser.newPage(options);
  context.after(() => page.close());
  await page.goto(url);
  return page;
}

async function openFolder(context, folder, path = '', options = {}) {
  const server = await serve(folder);
  context.after(server.close);
  return open(context, server.url + path, options);
}

const moves = (page, selector = '[data-pixpub=hello]') =>
  page.locator(selector).evaluate((scene) => scene.getAnimations({ subtree: true }).length > 0);

const svgsIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.svg'));

/** The image's width in its file and in its attribute. */
const widths = (page) =>
  page.locator('body > img').evaluate((image) => image.decode().then(() => [image.naturalWidth, image.width]));

/** Saves, breaks and mends the scene under a dev server, whose page has it inline and as an image. */
async function develop(context, folder, ...command) {
  const server = await start(tool(command[0]), [...command.slice(1), '--host', '127.0.0.1'], { cwd: folder, env });
  context.after(() => server.kill());
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
  const page = await open(context, await until('the dev server', () => log.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0], 90_000));
  const overlay = page.locator('vite-error-overlay');
  const shows = async (scale) => {
    await page.locator(`[data-pixpub=hello][width="${WIDTH * scale}"]`).first().waitFor();
    assert.deepEqual(await widths(page), [WIDTH * scale, WIDTH * scale]);
    await page.waitForLoadState('networkidle');
    assert.equal(await overlay.count(), 0);
  };
  await shows(4);
  edit(folder, SCENE, 'scale: 4', 'scale: 2');
  await shows(2);

  edit(folder, SCENE, "'hut'", "'hat'");
  const error = overlay.getByText(/unknown object.*hat.*hello\.json5:\d+/s).first();
  await error.waitFor();
  await page.reload();
  await error.waitFor();
  edit(folder, SCENE, /scale: 2(.*)'hat'/s, "scale: 3$1'hut'");
  await shows(3);

  const watchers = () => spawnSync('pgrep', ['-f', `pixpub watch .*${folder}`]).stdout.length;
  assert.ok(watchers());
  server.kill();
  await once(server, 'exit');
  await until('pixpub to stop with the server', () => !watchers());
}

const [viteConfig, imageRecipe] = recipes('vite.md', 'With Vite');
const vite = project('vite', {
  'vite.config.js': `import vue from '@vitejs/plugin-vue';\n${viteConfig.replace('[pixpub()]', '[pixpub(), vue()]')}`,
  'index.html': '<!doctype html><p id="react"></p><p id="vue"></p><p id="tree"></p><script type="module" src="main.js"></script>',
  'image.js': imageRecipe,
  'Hello.jsx': recipes('vite.md', 'React')[0],
  'Hello.vue': recipes('vite.md', 'Vue')[0],
  'main.js': `
    import { createElement } from 'react';
    import { createRoot } from 'react-dom/client';
    import { createApp } from 'vue';
    import { svg } from 'pixpub:tree';
    import InReact from './Hello.jsx';
    import InVue from './Hello.vue';
    import './image.js';
    createRoot(document.querySelector('#react')).render(createElement(InReact));
    createApp(InVue).mount('#vue');
    document.querySelector('#tree').innerHTML = svg;`,
});

test('a Vite build plays in React and Vue, and emits only the files that are used', async (context) => {
  succeeds(run(vite, 'vite', 'build', '--base', '/dist/'));
  assert.match(svgsIn(join(vite, 'dist')).join(), /^assets\/hello-[\w-]{8}\.svg$/);
  const page = await openFolder(context, vite, 'dist/');
  assert.ok((await moves(page, '#react svg')) && (await moves(page, '#vue svg')));
  assert.deepEqual(await widths(page), [4 * WIDTH, 4 * WIDTH]);
  assert.equal(await page.locator('#tree [data-pixpub=tree]').count(), 1);
});

test('Vite’s dev server reloads on each save, and shows errors in its overlay', (context) => develop(context, vite, 'vite'));

test('a build fails over budget, and on a name that no scene has', () => {
  const folder = project('failing', { 'vite.config.js': viteConfig, 'index.html': `<script type="module">import 'pixpub:helo'</script>` });
  const fails = (pattern) => {
    const { status, stderr } = run(folder, 'vite', 'build');
    assert.equal(status, 1);
    assert.match(stderr, pattern);
  };
  fails(/publishes no `helo`; it has: hello, tree, card.png/);
  writeFiles(folder, { 'budgets.toml': '[default]\nraw = 10' });
  fails(/`hello.svg` is over its raw budget/);
});

test('the plugin and its modules have types', () => {
  const folder = project('typed', {
    'tsconfig.json': { compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, module: 'preserve', types: ['pixpub/client'] } },
    'vite.config.ts': `${viteConfig}// @ts-expect-error\npixpub({ site: 1 });`,
    'main.ts': `${imageRecipe}// @ts-expect-error\nwidth.trim();`,
  });
  succeeds(spawnSync(join(REPOSITORY, 'node_modules/.bin/tsc'), { cwd: folder, encoding: 'utf8' }));
});

const [astroConfig, astroComponent, astroCard] = recipes('vite.md', 'Astro');
const astro = project('astro', {
  'astro.config.mjs': astroConfig.replace('{ vite', `{ site: 'https://example.com', vite`),
  'src/Card.astro': astroCard,
  'src/Hello.astro': astroComponent,
  'src/pages/index.astro': `---
import { url, width } from 'pixpub:hello';
import { svg } from 'pixpub:tree';
import Card from '../Card.astro';
import Hello from '../Hello.astro';
---
<html><head><Card /></head><body><Hello /><img src={url} width={width} alt="" /><Fragment set:html={svg} /></body></html>`,
  'src/pages/strict.astro': `---
import { styleHash } from 'pixpub:hello';
import Hello from '../Hello.astro';
---
<html><head><meta http-equiv="Content-Security-Policy" content={"style-src '" + styleHash + "'"} /></head><body><Hello /></body></html>`,
});

test('an Astro build plays, also under a Content-Security-Policy, and emits only the files that are used', async (context) => {
  succeeds(run(astro, 'astro', 'build'));
  assert.match(svgsIn(join(astro, 'dist')).join(), /^_astro\/hello\.[\w-]{8}\.svg$/);
  const page = await openFolder(context, join(astro, 'dist'));
  assert.ok(await moves(page));
  assert.deepEqual(await widths(page), [4 * WIDTH, 4 * WIDTH]);
  const card = new URL(await page.locator('[property="og:image"]').getAttribute('content'));
  assert.equal(card.host, 'example.com');
  assert.equal(readFileSync(join(astro, 'dist', card.pathname)).toString('ascii', 1, 4), 'PNG');
  assert.ok(await moves(await openFolder(context, join(astro, 'dist'), 'strict/')));
});

test('Astro’s dev server reloads on each save, and shows errors in its overlay', (context) => develop(context, astro, 'astro', 'dev'));

const [kitConfig, kitComponent] = recipes('vite.md', 'SvelteKit');
const kit = project('kit', {
  'vite.config.js': kitConfig,
  'svelte.config.js': `import adapter from '@sveltejs/adapter-static';\nexport default { kit: { adapter: adapter() } };`,
  'src/app.html': '<!doctype html><html><head>%sveltekit.head%</head><body>%sveltekit.body%</body></html>',
  'src/routes/Hello.svelte': kitComponent,
  'src/routes/+page.js': 'export const prerender = true;',
  'src/routes/+page.svelte': `<script>
    import { url, width } from 'pixpub:hello';
    import Hello from './Hello.svelte';
  </script>
  <Hello /><img src={url} {width} alt="" />`,
});

test('a SvelteKit build plays, inline and as an image', async (context) => {
  succeeds(run(kit, 'vite', 'build'));
  const page = await openFolder(context, join(kit, 'build'));
  await page.waitForLoadState('networkidle');
  assert.ok(await moves(page));
  assert.deepEqual(await widths(page), [4 * WIDTH, 4 * WIDTH]);
});

test('SvelteKit’s dev server reloads on each save, and shows errors in its overlay', (context) => develop(context, kit, 'vite'));

const plain = project('plain', {});
pixpub(plain, 'build', '--out', 'out', '--index', 'index.json');
const inline = readFileSync(join(plain, 'out/hello.svg'), 'utf8');

function openPage(context, head, body = inline, options = {}) {
  writeFiles(plain, { 'index.html': `<!doctype html><head>${head}</head><body>${body}` });
  return openFolder(context, plain, '', options);
}

test('the index’s hash lets an inline scene move under a Content-Security-Policy', async (context) => {
  const index = JSON.parse(readFileSync(join(plain, 'index.json'), 'utf8'));
  const [policy] = recipes('ci.md', 'Under a Content-Security-Policy');
  assert.ok(await moves(await openPage(context, policy.replace('STYLE_HASH', index['hello.svg'].styleHash))));
  assert.ok(!(await moves(await openPage(context, policy.replace("'STYLE_HASH'", '')))));
});

test('the lock keeps Dark Reader from repainting a scene', async (context) => {
  const isRepainted = async (head) => {
    const page = await openPage(context, head);
    const fills = () => page.locator('path').evaluateAll((paths) => paths.map((path) => getComputedStyle(path).fill).join());
    const before = await fills();
    await page.addScriptTag({ path: join(workspace, 'node_modules/darkreader/darkreader.js') });
    await page.evaluate('DarkReader.enable({}); new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    return (await fills()) !== before;
  };
  assert.deepEqual([await isRepainted(''), await isRepainted(recipes('ci.md', 'Dark Reader')[0])], [true, false]);
});

test('the command runs under Yarn 4, which keeps packages in archives', () => {
  const folder = scratchFolder();
  const settings = { enableNetwork: false, enableTelemetry: false, enableImmutableInstalls: false, enableHardenedMode: false };
  writeFiles(folder, {
    'package.json': { devDependencies: { pixpub: `file:${archive}` } },
    '.yarnrc.yml': { ...settings, globalFolder: scratchFolder() },
  });
  succeeds(run(folder, 'yarn', 'install'));
  assert.match(run(folder, 'yarn', 'pixpub', '--version').stdout, /^pixpub \d/);
});
