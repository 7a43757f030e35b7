// Runs `pixpub watch` and works its page in Chromium.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import axe from 'axe-core';
import { PNG } from 'pngjs';
import { start, until } from './common.js';
import { PIXPUB } from './pixpub.js';

// Each test starts a process of its own, which is stopped on exit at the latest.
process.setMaxListeners(50);

export const HARBOUR = 'site-example/art/scenes/harbour.json5';

/** A site that is being watched. */
export async function watchSite(folder, port = 0) {
  const child = await start(PIXPUB, ['watch', '--port', `${port}`], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const lines = [];
  createInterface(child.stdout).on('line', (line) => lines.push(line));
  const [url] = await until('the address', () => lines.join(' ').match(/http:\S+/));
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const write = (file, text) => writeFileSync(join(folder, file), text);
  return {
    folder,
    url,
    read,
    write,
    has: (file) => existsSync(join(folder, file)),
    /** As a text editor would. */
    replace(file, from, to) {
      assert.ok(read(file).includes(from), `${file} has no ${from}`);
      write(file, read(file).replace(from, to));
    },
    stop: () =>
      new Promise((resolve) =>
        (child.exitCode ?? child.signalCode) === null ? child.once('exit', resolve).kill() : resolve(),
      ),
  };
}

/** Has an agent run one command, and save it as a proposal. */
export async function propose(folder, title, name, params) {
  const agent = new Client({ name: 'test', version: '1' });
  await agent.connect(new StdioClientTransport({ command: PIXPUB, args: ['mcp'], cwd: folder }));
  await agent.callTool({ name, arguments: params });
  await agent.callTool({ name: 'save', arguments: { title } });
  await agent.close();
}

/** Watches a site and opens its page, both until the test ends. */
export async function openSite(context, browser, folder, scene, options) {
  const site = await watchSite(folder);
  context.after(site.stop);
  const tab = await Tab.open(browser, site, scene, options);
  context.after(() => tab.close());
  return { site, tab, page: tab.page };
}

/** A tab on the gallery, or on a scene of the example. It starts paused at time 0, unless `reducedMotion` is 'no-preference'. */
export class Tab {
  /** Script errors and breaches of the content policy. */
  errors = [];

  static async open(browser, site, scene, options = {}) {
    const tab = new Tab();
    tab.page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce', ...options });
    tab.page.on('pageerror', (error) => tab.errors.push(error.stack));
    tab.page.on('console', (message) => /Content Security/.test(message.text()) && tab.errors.push(message.text()));
    await tab.page.goto(scene ? `${site.url}#site=site.json5&scene=${scene}` : site.url);
    await tab.page
      .locator(scene ? '#checks h2' : '.scene-card')
      .first()
      .waitFor();
    return tab;
  }

  /** Opens a scene or an object from the gallery. */
  async follow(name) {
    await this.page.getByRole('link', { name, exact: true }).click();
    await this.svg.waitFor();
    await this.page.getByRole('heading', { name: 'Checks' }).waitFor();
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.errors, []);
  }

  get svg() {
    return this.page.locator('#picture svg');
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  number(name) {
    return this.page.getByRole('spinbutton', { name, exact: true });
  }

  /** Waits for the text to show in an element. */
  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  /** Selects a row of the items' tree, which has only the rows near those in sight. */
  async choose(name) {
    const row = this.page.getByRole('treeitem').filter({ has: this.page.getByText(name, { exact: true }) });
    for (let top = 0; top < 5000 && (await row.count()) === 0; top += 600) {
      await this.page.getByRole('tree').evaluate((tree, top) => {
        tree.scrollTop = top;
        return new Promise(requestAnimationFrame);
      }, top);
    }
    await row.first().click();
  }

  async type(name, value) {
    await this.number(name).fill(`${value}`);
    await this.number(name).press('Enter');
  }

  async write(name, text) {
    const box = this.page.getByRole('textbox', { name, exact: true });
    await box.fill(text);
    await box.press('Enter');
  }

  async pick(name, option) {
    await this.page.getByRole('combobox', { name, exact: true }).selectOption(option);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async dropFile(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name, { type: 'image/png' }));
        return transfer;
      },
      [name, [...bytes]],
    );
    await this.page.dispatchEvent('body', 'drop', { dataTransfer });
  }

  /** The middle of a scene's pixel, on the screen. */
  onScreen([x, y]) {
    // An edit may replace the SVG at any moment, so it is looked up inside the page.
    return this.page.locator('#picture').evaluate(
      (picture, [x, y]) => {
        const svg = picture.shadowRoot.querySelector('svg');
        const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
      },
      [x, y],
    );
  }

  async click(point) {
    await this.page.mouse.click(...(await this.onScreen(point)));
  }

  /** Presses at one pixel and moves to another, without letting go. */
  async hold(from, to) {
    const [start, end] = [await this.onScreen(from), await this.onScreen(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 6 });
  }

  async drag(from, to) {
    await this.hold(from, to);
    await this.page.mouse.up();
  }

  async screenshot(clip) {
    await this.page.evaluate(() => (document.getElementById('overlay').style.opacity = 0));
    const picture = PNG.sync.read(await this.page.screenshot({ clip }));
    await this.page.evaluate(() => (document.getElementById('overlay').style.opacity = ''));
    return picture;
  }

  /** What the screen shows at a scene's pixel, under the outlines. */
  async colour(point) {
    const [x, y] = (await this.onScreen(point)).map(Math.floor);
    const { data } = await this.screenshot({ x, y, width: 1, height: 1 });
    return `#${data.toString('hex', 0, 3)}`;
  }

  async shows(point, colour) {
    await until(`${colour} at ${point}`, async () => (await this.colour(point)) === colour);
  }

  async expectAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => globalThis.axe.run({ iframes: false, preload: false }));
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      [],
    );
  }
}
