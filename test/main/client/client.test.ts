import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Client } from '../../../src/main/client/client.js';
import { runFolder, socketFile } from '../../../src/main/host/socket-address.js';
import { scratchFolder } from '../../support/scripted-codex.js';

function clientOf(home) {
  const client = new Client(home);
  onTestFinished(() => client.close());
  return client;
}

/** Each host has a token of its own, so this tells them apart. */
const hostBehind = async (client) => (await (await client.api()).web.serve({})).url;

async function leaveStaleSocket(home) {
  mkdirSync(runFolder(home), { recursive: true });
  const code = `net.createServer().listen('host.sock', () => process.kill(process.pid, 9))`;
  await once(spawn(process.execPath, ['-e', code], { cwd: runFolder(home) }), 'exit');
  expect(statSync(socketFile(home)).isSocket()).toBe(true);
}

async function expectOneHost(home) {
  const clients = Array.from({ length: 6 }, () => clientOf(home));
  expect(new Set(await Promise.all(clients.map(hostBehind))).size).toBe(1);
  expect(clients.filter((client) => client.isHosting)).toHaveLength(1);
}

const onUnix = test.skipIf(process.platform === 'win32');

describe.each([
  ['a short path', 'weft'],
  ['a path too long for a socket', 'é'.repeat(70)],
])('in a data folder with %s', (_kind, name) => {
  const newHome = () => join(scratchFolder(), name);

  test('clients that race share one host', () => expectOneHost(newHome()));

  onUnix('clients that race over a stale socket share one host', async () => {
    const home = newHome();
    await leaveStaleSocket(home);
    await expectOneHost(home);
  });

  onUnix('the socket is in a folder that only its owner can enter', async () => {
    const home = newHome();
    await hostBehind(clientOf(home));
    expect(statSync(socketFile(home)).isSocket()).toBe(true);
    expect([home, runFolder(home)].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o700, 0o700,
    ]);
  });

  test('a guest leaves the host running, and the next client succeeds a closing one', async () => {
    const home = newHome();
    const [owner, guest, next] = [clientOf(home), clientOf(home), clientOf(home)];
    const first = await hostBehind(owner);
    expect(await hostBehind(guest)).toBe(first);
    await guest.close();
    const socket = await next.connect('local');
    expect(await hostBehind(next)).toBe(first);

    const closing = owner.close();
    await once(socket, 'close');
    expect(await hostBehind(next)).not.toBe(first);
    expect(next.isHosting).toBe(true);
    await closing;
  });
});

test('a data folder that cannot be made is named, with the remedy', async () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  await expect(clientOf(file).api()).rejects.toThrow(
    /data folder .*file cannot be used.*WEFT_HOME/,
  );
});
