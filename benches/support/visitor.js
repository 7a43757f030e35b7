// The CPU time of all of a browser's processes while a page plays. No script runs meanwhile, which would keep it busy.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { withChromium } from './chromium.js';
import { scratchFolder } from './tools.js';

/** @typedef {{ file: string, as: 'inline' | 'img' | keyof typeof OUT_OF_SIGHT }} Showing */

const DEVICE_PIXELS = 2;
const WINDOW = [900, 800];
const SETTLE_MS = 1000;
const FIREFOX_START_MS = 6000;
const PLAY_MS = 3000;
/** Linux counts a process's time in hundredths of a second. */
const CLOCK_MS = 10;

/** What precedes an inline scene that a visitor has not reached yet, and one that they have seen and left. */
const OUT_OF_SIGHT = {
  below: '<div style="height: 5000px"></div>',
  passed: `<body style="height: 9000px" onload="setTimeout(() => scrollTo(0, 5000), ${SETTLE_MS / 3})">`,
};

/** @param {Showing} showing */
function pageOf({ file, as }) {
  const picture = as === 'img' ? `<img src="${pathToFileURL(file)}">` : readFileSync(file, 'utf8');
  const page = join(scratchFolder(), 'page.html');
  const before = as === 'inline' || as === 'img' ? '' : OUT_OF_SIGHT[as];
  writeFileSync(page, `<!doctype html><style>svg, img { width: 800px }</style>${before}${picture}`);
  return pathToFileURL(page).href;
}

/**
 * Milliseconds of CPU for each second of play.
 * @param {() => number | Promise<number>} usedMs
 */
async function rate(usedMs) {
  const [before, start] = [await usedMs(), performance.now()];
  await sleep(PLAY_MS);
  return (1000 * ((await usedMs()) - before)) / (performance.now() - start);
}

/** @param {Showing[]} showings */
export function chromiumCpu(showings) {
  // An emulated pixel ratio would not change how Chromium animates.
  const flags = [`--force-device-scale-factor=${DEVICE_PIXELS}`, `--window-size=${WINDOW}`];
  return withChromium(async (browser) => {
    const system = await browser.newBrowserCDPSession();
    const rates = [];
    for (const showing of showings) {
      const page = await browser.newPage({ viewport: null });
      await page.goto(pageOf(showing));
      await sleep(SETTLE_MS);
      rates.push(await rate(async () => (await system.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0)));
      await page.close();
    }
    return rates;
  }, flags);
}

/** @param {Showing[]} showings */
export async function firefoxCpu(showings) {
  const rates = [];
  for (const showing of showings) {
    const profile = scratchFolder();
    const preferences = { 'layout.css.devPixelsPerPx': `${DEVICE_PIXELS}`, 'network.dns.disabled': true, 'termsofuse.bypassNotification': true };
    writeFileSync(join(profile, 'user.js'), Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`).join(''));
    const [width, height] = WINDOW.map((side) => `${side * DEVICE_PIXELS}`);
    const env = { ...process.env, MOZ_HEADLESS_WIDTH: width, MOZ_HEADLESS_HEIGHT: height };
    const args = ['--headless', '--no-remote', '--profile', profile, '--kiosk', pageOf(showing)];
    const firefox = spawn(process.env.FIREFOX ?? 'firefox-esr', args, { env, detached: true, stdio: 'ignore' });
    await sleep(FIREFOX_START_MS);
    rates.push(await rate(() => sessionMs(Number(firefox.pid))));
    process.kill(-Number(firefox.pid));
    await once(firefox, 'exit');
  }
  return rates;
}

/**
 * The CPU time so far of the processes that one has started.
 * @param {number} leader
 */
function sessionMs(leader) {
  let ticks = 0;
  for (const pid of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const [, , , session, ...rest] = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/^.*\) /s, '').split(' ');
      if (Number(session) === leader) ticks += Number(rest[7]) + Number(rest[8]);
    } catch {
      // It has just ended.
    }
  }
  return ticks * CLOCK_MS;
}
