import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get as httpGet } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { os } from '@orpc/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { apiOver } from '../../../src/main/client/dial.js';
import { ApiServer, serveRouter } from '../../../src/main/host/api-server.js';
import { PAGE_HEADERS } from '../../../src/main/host/page-headers.js';
import { WebChannel } from '../../../src/main/host/web-channel.js';
import { WebServer } from '../../../src/main/host/web-server.js';
import { MAX_API_MESSAGE_BYTES } from '../../../src/shared/limits.js';
import { scratchFolder } from '../../support/scripted-codex.js';

async function serve(router = {}) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'page'));
  writeFileSync(join(folder, 'page', 'index.html'), 'the page');
  writeFileSync(join(folder, 'page-private.txt'), 'private');
  const api = new ApiServer(async (host) =>
    serveRouter({ name: os.handler(() => host), ...router }),
  );
  const web = new WebServer(api, join(folder, 'page'));
  onTestFinished(() => {
    api.close();
    web.close();
  });
  const { url, launchUrl } = await web.serve(0);
  const { port, origin, pathname: home } = new URL(url);

  /** Unlike `fetch`, sends the path and the Host header as they are given. */
  async function get(path, headers = {}) {
    const [response] = await once(httpGet({ host: '127.0.0.1', port, path, headers }), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  async function connect(path, headers = {}) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers });
    await once(socket, 'open');
    return { socket, api: apiOver(new WebChannel(socket)) as any };
  }
  return { web, port, origin, home, ticket: new URL(launchUrl).pathname, get, connect };
}

test('serves the page and each API to the holder of the token, with no cookie', async () => {
  const { home, origin, get, connect } = await serve();
  const page = await get(`${home}?host=demo`);
  expect(page).toMatchObject({ status: 200, body: 'the page', headers: PAGE_HEADERS });
  expect(page.headers['set-cookie']).toBeUndefined();
  expect((await get(home.slice(0, -1))).headers.location).toBe(home);
  for (const host of ['local', 'demo']) {
    expect(await (await connect(`${home}api/${host}`, { origin })).api.name()).toBe(host);
  }
  await expect(connect(`${home}api/other`)).rejects.toThrow('404');
});

test('refuses a missing or wrong token', async () => {
  const { home, ticket, get, connect } = await serve();
  for (const path of ['/', '//', `${home.slice(0, -2)}/`, `/${'x'.repeat(32)}/`]) {
    expect((await get(path)).status).toBe(403);
    await expect(connect(`${path}api/local`)).rejects.toThrow('403');
  }
  await expect(connect(`${ticket}api/local`)).rejects.toThrow('403');
});

test('refuses a foreign Host or Origin, even with the token', async () => {
  const { home, port, get, connect } = await serve();
  for (const headers of [
    { host: `rebound.invalid:${port}` },
    { origin: 'https://example.invalid' },
    { origin: `http://127.0.0.1:${Number(port) - 1}` },
    { origin: 'null' },
  ]) {
    expect((await get(home, headers)).status).toBe(403);
    await expect(connect(`${home}api/local`, headers)).rejects.toThrow('403');
  }
});

test('serves nothing from outside the page, and outlives malformed requests', async () => {
  const { home, get } = await serve();
  for (const up of ['../', '%2e%2e/', '..%2f', '..%5c', '%00', '%zz']) {
    expect((await get(`${home}${up}page-private.txt`)).status).toBe(404);
  }
  expect((await get(home, { range: 'bytes=5-1' })).body).toBe('the page');
});

test('a launch address leads to the token once, and not for long', async () => {
  const { web, home, ticket, get } = await serve();
  expect((await get(`${ticket}?open=%2Fa`)).headers.location).toBe(`${home}?open=%2Fa`);
  expect((await get(ticket)).status).toBe(403);

  const late = new URL((await web.serve(0)).launchUrl).pathname;
  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => void vi.useRealTimers());
  expect((await get(late)).status).toBe(403);
});

test('callers at the same time share a port, and a taken port is named', async () => {
  const web = new WebServer(new ApiServer(async () => serveRouter({})), scratchFolder());
  const other = createServer();
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    web.close();
    other.close();
  });
  const { port } = other.address() as any;
  await expect(web.serve(port)).rejects.toThrow(`Port ${port} cannot be used: another program`);
  const [first, second] = await Promise.all([web.serve(0), web.serve(0)]);
  expect(first.url).toBe(second.url);
});

test('drops a client that sends too much, and only that one', async () => {
  const { home, connect } = await serve();
  const [loud, other] = [await connect(`${home}api/local`), await connect(`${home}api/local`)];
  const closed = new Promise((resolve) => loud.socket.on('error', () => {}).on('close', resolve));
  loud.socket.send(Buffer.alloc(MAX_API_MESSAGE_BYTES + 1));
  await closed;
  expect(await other.api.name()).toBe('local');
});

test('drops a client that has stopped reading', async () => {
  let [sentMegabytes, dropped] = [0, false];
  const flood = os.handler(async function* ({ signal }) {
    signal!.addEventListener('abort', () => (dropped = true));
    for (; sentMegabytes < 200; sentMegabytes++) {
      yield 'x'.repeat(2 ** 20);
      await new Promise(setImmediate);
    }
  });
  const { home, connect } = await serve({ flood });
  const { socket, api } = await connect(`${home}api/local`);
  onTestFinished(() => socket.terminate());
  await api.flood();
  socket.pause();
  await expect.poll(() => dropped).toBe(true);
  expect(sentMegabytes).toBeLessThan(200);
});
