import { on, once } from 'node:events';
import type { Browser, Page } from '@playwright/test';
import { WebSocket } from 'ws';
import type { Host } from './host.js';
import { openFilesOf, residentMebibytesOf, treeBelow } from './processes.js';

const MEBIBYTE = 1024 * 1024;

/** For the host's environment. It lets `hostMemory` collect the garbage before it measures. */
export const INSPECTED = { NODE_OPTIONS: '--inspect=127.0.0.1:0' };

const MEASURE = `(() => {
  const { heapUsed, external } = process.memoryUsage();
  const compiled = require('v8').getHeapCodeStatistics();
  const code = compiled.code_and_metadata_size + compiled.bytecode_and_metadata_size;
  return { data: heapUsed + external - code, code };
})()`;

/** In MiB: the heap and buffers that are still in use. Code grows as V8 optimizes it. */
export async function hostMemory(host: Host) {
  const socket = new WebSocket(/ws:\S+/.exec(host.stderr)![0]);
  await once(socket, 'open');
  const replies = on(socket, 'message');
  async function call(method: string, params = {}) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    return JSON.parse(String((await replies.next()).value[0])).result;
  }
  await call('HeapProfiler.collectGarbage');
  const options = { returnByValue: true, includeCommandLineAPI: true };
  const { result } = await call('Runtime.evaluate', { expression: MEASURE, ...options });
  socket.close();
  return { data: result.value.data / MEBIBYTE, code: result.value.code / MEBIBYTE };
}

export async function readHost(host: Host) {
  const { data, code } = await hostMemory(host);
  return {
    'host data, MiB': data,
    'host compiled code, MiB': code,
    'host resident, MiB': residentMebibytesOf(host.pid),
    'host file handles': openFilesOf(host.pid).length,
    'processes under the host': treeBelow(host.pid).length,
  };
}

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
