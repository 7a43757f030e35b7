// Photographs SVGs in Chromium. Reads a JSON list of { svg, ms, png } from standard input.
import { readFileSync } from 'node:fs';
import { launchChromium } from '../browser/support/engines.js';

const browser = await launchChromium();
const page = await browser.newPage();
for (const { svg, ms, png } of JSON.parse(readFileSync(0, 'utf8'))) {
  const text = readFileSync(svg, 'utf8');
  const [width, height] = text.match(/viewBox="([^"]*)"/)[1].split(' ').slice(2).map(Number);
  await page.setViewportSize({ width, height });
  await page.setContent(`<style>body{margin:0}svg{display:block}</style>${text}`);
  await page.evaluate((time) => {
    for (const animation of globalThis.document.getAnimations()) {
      animation.pause();
      animation.currentTime = time;
    }
  }, ms);
  await page.screenshot({ path: png, omitBackground: true });
}
await browser.close();
