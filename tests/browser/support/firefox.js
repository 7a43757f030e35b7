// Playwright needs a patched or very recent Firefox, so the system's is driven through plain WebDriver BiDi.
import { once } from 'node:events';
import WebSocket from 'ws';
import { scratchFolder, start, until, writeFiles } from './common.js';
import { inputThrough } from './input.js';

/** Makes a `send(method, params)` that resolves with the command's result. */
async function connect(address) {
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');
  const waiting = [];
  socket.on('message', (data) => {
    const { id, type, result, message } = JSON.parse(data);
    if (type === 'error') waiting[id].reject(new Error(`Firefox: ${message}`));
    else waiting[id].resolve(result);
  });
  socket.on('close', () => waiting.forEach(({ reject }) => reject(new Error('Firefox has gone.'))));
  return (method, params = {}) =>
    new Promise((resolve, reject) => {
      const id = waiting.push({ resolve, reject }) - 1;
      socket.send(JSON.stringify({ id, method, params }), (error) => error && reject(error));
    });
}

function newProfile({ reducedMotion, dark }) {
  const preferences = {
    'ui.prefersReducedMotion': Number(reducedMotion),
    'layout.css.prefers-color-scheme.content-override': dark ? 0 : 1,
    // Test pages are local, and Firefox has no business with any named host.
    'network.dns.disabled': true,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  const profile = scratchFolder();
  writeFiles(profile, { 'user.js': lines.join('') });
  return profile;
}

async function tabOf(send, viewport) {
  await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('browsingContext.setViewport', { context, viewport });
  return {
    ...inputThrough((actions) => send('input.performActions', { context, actions })),
    goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    async evaluate(script, argument) {
      const expression = `(async () => JSON.stringify(await (${script})(${JSON.stringify(argument)}) ?? null))()`;
      const answer = await send('script.evaluate', { expression, target: { context }, awaitPromise: true });
      if (answer.type === 'exception') throw new Error(`Firefox: ${answer.exceptionDetails.text}`);
      return JSON.parse(answer.result.value);
    },
    screenshot: async () => Buffer.from((await send('browsingContext.captureScreenshot', { context })).data, 'base64'),
  };
}

export async function openFirefox(path, viewport, settings) {
  const args = ['--headless', '--no-remote', '--profile', newProfile(settings), '--remote-debugging-port', '0'];
  const firefox = await start(path, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(firefox, 'exit');
  let log = '';
  firefox.stderr.on('data', (text) => (log += text));
  try {
    const [, address] = await until('Firefox to listen', () => log.match(/listening on (ws:\S+)\n/));
    const send = await connect(address);
    return { ...(await tabOf(send, viewport)), close: () => send('browser.close').then(() => exited) };
  } catch (error) {
    firefox.kill();
    throw new Error(`Firefox did not start. It said:\n${log}`, { cause: error });
  }
}
