// WebKitGTK has no headless mode and Playwright cannot drive it, so it gets a virtual screen and plain WebDriver.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { scratchFolder, start, until, writeFiles } from './common.js';
import { inputThrough } from './input.js';

/** Room for the window's toolbar above the page. */
const CHROME_HEIGHT = 100;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function send(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

/** WebKitGTK takes the visitor’s preferences from GTK's settings file. */
function environment(display, { reducedMotion, dark }) {
  const home = scratchFolder();
  writeFiles(home, { 'gtk-3.0/settings.ini': `[Settings]\ngtk-enable-animations=${!reducedMotion}\n` });
  // Mesa would still be writing its cache when the scratch folder is removed.
  const folders = { XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home, MESA_SHADER_CACHE_DISABLE: 'true' };
  return { ...process.env, ...folders, DISPLAY: `:${display}`, GDK_BACKEND: 'x11', NO_AT_BRIDGE: '1', GTK_THEME: dark ? 'Adwaita:dark' : 'Adwaita' };
}

async function openSession(address, size) {
  await until('WebKitWebDriver to listen', () => send('GET', `${address}/status`).catch(() => false));
  const { sessionId } = await send('POST', `${address}/session`, { capabilities: {} });
  const session = `${address}/session/${sessionId}`;
  await send('POST', `${session}/window/rect`, size);
  return session;
}

export async function openWebKit(driverPath, viewport, settings) {
  const size = { width: viewport.width, height: viewport.height + CHROME_HEIGHT };
  const screenArgs = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', `${size.width}x${size.height}x24`];
  const screen = await start('Xvfb', screenArgs, { stdio: ['ignore', 'pipe', 'ignore'] });
  const children = [screen];
  const stop = () => children.forEach((child) => child.kill());
  try {
    const [display] = await once(screen.stdout, 'data');
    const port = await freePort();
    const env = environment(Number(display), settings);
    children.unshift(await start(driverPath, [`--port=${port}`], { env, stdio: 'ignore' }));
    const session = await openSession(`http://127.0.0.1:${port}`, size);
    return {
      ...inputThrough((actions) => send('POST', `${session}/actions`, { actions })),
      goto: (url) => send('POST', `${session}/url`, { url }),
      evaluate: (script, argument = null) =>
        send('POST', `${session}/execute/sync`, { script: `return (${script})(arguments[0])`, args: [argument] }),
      screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
      close: () => send('DELETE', session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
