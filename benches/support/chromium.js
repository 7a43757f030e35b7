import { chromium } from 'playwright-core';
import { find } from './tools.js';

/**
 * Runs `task` with a browser, which is closed afterwards.
 * @template T
 * @param {(browser: import('playwright-core').Browser) => Promise<T>} task
 * @param {string[]} flags
 */
export async function withChromium(task, flags = []) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? find('chromium'), args: ['--disable-background-networking', ...flags] });
  try {
    return await task(browser);
  } finally {
    await browser.close();
  }
}
