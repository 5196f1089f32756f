import { on, once } from 'node:events';
import type { Browser, Page } from '@playwright/test';
import { WebSocket } from 'ws';
import type { Host } from './host.js';
import { openFilesOf, residentMebibytesOf, treeBelow } from './processes.js';

const MEBIBYTE = 1024 * 1024;

/** For the host's environment. It lets `hostHeap` collect the garbage before it measures. */
export const INSPECTED = { NODE_OPTIONS: '--inspect=127.0.0.1:0' };

export async function hostHeap(host: Host) {
  const socket = new WebSocket(/ws:\S+/.exec(host.stderr)![0]);
  await once(socket, 'open');
  const replies = on(socket, 'message');
  async function call(method: string) {
    socket.send(JSON.stringify({ id: 1, method }));
    return JSON.parse(String((await replies.next()).value[0])).result;
  }
  await call('HeapProfiler.collectGarbage');
  const { usedSize } = await call('Runtime.getHeapUsage');
  socket.close();
  return usedSize / MEBIBYTE;
}

export const readHost = async (host: Host) => ({
  'host heap, MiB': await hostHeap(host),
  'host resident, MiB': residentMebibytesOf(host.pid),
  'host file handles': openFilesOf(host.pid).length,
  'processes under the host': treeBelow(host.pid).length,
});

export async function readRenderer(browser: Browser, page: Page) {
  const [all, tab] = [
    await browser.newBrowserCDPSession(),
    await page.context().newCDPSession(page),
  ];
  await tab.send('HeapProfiler.collectGarbage');
  const { usedSize } = await tab.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await tab.send('Memory.getDOMCounters');
  const { processInfo } = await all.send('SystemInfo.getProcessInfo');
  await Promise.all([all.detach(), tab.detach()]);
  const renderers = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  return {
    'renderer heap, MiB': usedSize / MEBIBYTE,
    'renderer resident, MiB': Math.max(...renderers.map(residentMebibytesOf)),
    'renderer file handles': renderers.flatMap(openFilesOf).length,
    'renderer DOM nodes': nodes,
    'renderer listeners': jsEventListeners,
    'browser processes': processInfo.length,
  };
}
