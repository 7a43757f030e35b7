// Starts the system's browsers. All three give a tab with the same few methods, named as in Playwright:
// goto(url), evaluate(function, argument), screenshot() and close(). `point([x, y], { click })` moves the mouse, and `tab()`
// presses Tab. `drag(points)` goes through the points with the button down, and `type(text)` types.
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { openFirefox } from './firefox.js';
import { openWebKit } from './webkit.js';

export const VIEWPORT = { width: 1400, height: 1000 };

/** A program's full path, from the environment variable if that is set. Throws when it is not installed. */
export function findProgram(variable, name) {
  try {
    return process.env[variable] ?? execFileSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).trim();
  } catch {
    throw new Error(`${name} is not on PATH. Run tests/browser/run to install it, or set ${variable} to its path.`);
  }
}

/** Playwright's own Browser, for tests that need its mouse, keyboard and locators. */
export function launchChromium(args = []) {
  return chromium.launch({
    executablePath: findProgram('CHROMIUM', 'chromium'),
    args: ['--disable-background-networking', '--disable-quic', ...args],
  });
}

async function openChromium({ reducedMotion, dark }) {
  const browser = await launchChromium(reducedMotion ? ['--force-prefers-reduced-motion'] : []);
  // Playwright's emulation would override the browser's own setting.
  const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: null, colorScheme: dark ? 'dark' : 'light' });
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    screenshot: () => page.screenshot({ caret: 'initial' }),
    point: ([x, y], { click } = {}) => (click ? page.mouse.click(x, y) : page.mouse.move(x, y)),
    tab: () => page.keyboard.press('Tab'),
    async drag([first, ...others]) {
      await page.mouse.move(...first);
      await page.mouse.down();
      for (const point of others) await page.mouse.move(...point);
      await page.mouse.up();
    },
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

const OPENERS = {
  chromium: openChromium,
  firefox: (settings) => openFirefox(findProgram('FIREFOX', 'firefox-esr'), VIEWPORT, settings),
  webkit: (settings) => openWebKit(findProgram('WEBKIT_DRIVER', 'WebKitWebDriver'), VIEWPORT, settings),
};

export const ENGINES = process.env.ENGINES?.split(',') ?? Object.keys(OPENERS);

export function openTab(engine, { reducedMotion = false, dark = false } = {}) {
  if (!OPENERS[engine])
    throw new Error(`There is no engine "${engine}". Choose from ${Object.keys(OPENERS).join(', ')}.`);
  return OPENERS[engine]({ reducedMotion, dark });
}
