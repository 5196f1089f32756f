import { once } from 'node:events';
import { homedir } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { apiOver, dial } from '../../../src/main/client/dial.js';
import { ApiServer } from '../../../src/main/host/api-server.js';
import { startHost } from '../../../src/main/host/host.js';
import { readManifest } from '../../../src/main/host/locations.js';
import { dialCommand } from '../../../src/main/host/remotes/dial-command.js';
import { Route } from '../../../src/main/host/remotes/route.js';
import { splitCommand } from '../../../src/main/host/remotes/split-command.js';
import { Replies } from '../../../src/main/host/replies.js';
import { createSocketServer } from '../../../src/main/host/socket-server.js';
import { Store } from '../../../src/main/store/store.js';
import { scratchFolder } from '../../support/scripted-codex.js';

/** A stand-in for `weft connect`, whose host does no more than `serve` does. */
async function farSide(serve: (link: any) => void): Promise<[string, ...string[]]> {
  const greeting = { version: readManifest().version, pid: 0, isBackground: false };
  const api = new ApiServer(async () => serve);
  const server = createSocketServer(api, greeting);
  onTestFinished(() => void (api.close(), server.close()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as any;
  const pipe = `process.stdin.pipe(net.connect(${port}, "127.0.0.1")).pipe(process.stdout)`;
  return [process.execPath, '-e', pipe];
}

test.each([
  ['  ssh box  weft connect ', ['ssh', 'box', 'weft', 'connect']],
  [String.raw`a\ b "c \"d\" \e" 'f $g|\' h"i"'j' ''`, ['a b', 'c "d" \\e', 'f $g|\\', 'hij', '']],
  [`~/bin/ssh '~/weft' a~`, [`${homedir()}/bin/ssh`, '~/weft', 'a~']],
])('%s is split as a shell would', (line, words) => {
  expect(splitCommand(line, 'linux')).toEqual(words);
});

test('a Windows path keeps its backslashes', () => {
  const line = String.raw`"C:\Program Files\ssh.exe" -F C:\é\config`;
  expect(splitCommand(line, 'win32')).toEqual([
    'C:\\Program Files\\ssh.exe',
    '-F',
    'C:\\é\\config',
  ]);
});

test.each([
  [' ', /Enter a command/],
  [`ssh 'box`, /a ' that nothing follows or closes/],
  ['ssh box | tee', /without a shell, so \|/],
  ['ssh "$BOX"', /without a shell, so \$/],
])('%s is refused with the reason', (line, reason) => {
  expect(() => splitCommand(line, 'linux')).toThrow(reason);
});

test('a link that answers pings lives, and one that goes silent is given up', async () => {
  const command = await farSide((link) => link.on('frame', () => link.stream.pause()));
  const link = await dialCommand(command, process.env, { beatMs: 250 });
  onTestFinished(() => link.terminate());
  for (let beat = 0; beat < 5; beat++) await once(link, 'pong');
  link.send('Go quiet');
  expect(await link.ended).toBe('The machine has stopped answering.');
});

test('failed attempts wait ever longer, unless the user asks for one', async () => {
  const faults: unknown[] = [];
  const route = new Route('no-such-program', Promise.resolve({}), (fault) => faults.push(fault));
  onTestFinished(() => route.close());
  const attempt = () => route.open(new AbortController().signal).catch(() => {});
  await attempt();
  const second = attempt();
  await new Promise(setImmediate);
  expect(faults).toEqual([expect.stringContaining('not on the PATH')]);
  route.retryNow();
  await second;
  expect(faults).toHaveLength(2);
});

test('the list outlives the host, and what a far side sends reaches only its client', async () => {
  const home = scratchFolder();
  const request = JSON.stringify({
    i: 'stray',
    p: { u: '/fleet/saveDraft', b: { json: { key: 'selection', text: 'From afar' } } },
  });
  const words = await farSide((link) => link.on('frame', () => link.send(request)));
  const command = words.map((word) => `'${word}'`).join(' ');
  const first = (await startHost(home))!;
  onTestFinished(() => first.close());
  const { remotes } = apiOver((await dial(home, 'local'))!);
  const { id } = await remotes.add({ name: 'box', command });
  await expect(remotes.add({ name: ' box ', command })).rejects.toThrow(/already a host named/);
  await first.close();

  const second = (await startHost(home))!;
  onTestFinished(() => second.close());
  const local = (await dial(home, 'local'))!;
  const { fleet } = apiOver(local);
  const drafts = async () => {
    for await (const update of await fleet.watch()) {
      if ('snapshot' in update) return update.snapshot.drafts;
    }
  };
  const relayed = (await dial(home, id))!;
  relayed.send('Sent before the link is up');
  const [frame] = await once(relayed, 'frame');
  expect(frame).toBe(request);
  expect(await drafts()).toEqual({});
  // From a client, the same frame is a request.
  local.send(request);
  await expect.poll(drafts).toEqual({ selection: 'From afar' });
  await expect(dial(home, 'remote-other')).rejects.toThrow('no longer in Settings');
});

test('a request is carried out once, by this host and the next together', async () => {
  const home = scratchFolder();
  async function open() {
    const store = new Store(home, expect.unreachable);
    const replies = new Replies(store);
    await replies.load();
    return { replies, store };
  }
  const work = vi.fn(async () => ({ id: 'agent' }));
  const { replies, store } = await open();
  await Promise.all([replies.once('a', work), replies.once('a', work)]);
  await expect(replies.once('b', () => Promise.reject(new Error('No.')))).rejects.toThrow('No.');
  void replies.once('c', () => new Promise(() => {}));
  await store.flush();

  const next = await open();
  expect(await next.replies.once('a', work)).toEqual({ id: 'agent' });
  await expect(next.replies.once('c', work)).rejects.toThrow(/may have arrived/);
  expect(work).toHaveBeenCalledOnce();
  expect(await next.replies.once('b', work)).toEqual({ id: 'agent' });
  await next.store.flush();
});
