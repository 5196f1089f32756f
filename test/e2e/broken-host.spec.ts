import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { os } from '@orpc/server';
import { readFleet } from '../../src/main/cli/agents/mirror.js';
import { ApiServer, serveRouter } from '../../src/main/host/api-server.js';
import { readManifest } from '../../src/main/host/locations.js';
import { createSocketServer } from '../../src/main/host/socket-server.js';
import { Feed } from '../../src/main/fleet/feed.js';
import { Pacer } from '../../src/main/fleet/pacer.js';
import { addAgent, echo, messageBox } from './agents.js';
import { expect, test, tileOf } from './support/fixtures.js';

/** A far side whose fleet is whatever `snapshot` holds, and whose conversations are malformed. */
async function startFarSide(fleet: object) {
  const snapshot = { fleet };
  const feed = new Feed(new Pacer(), async () => () => snapshot.fleet);
  const thread = new Feed(new Pacer(), async () => () => ({ turns: [null], olderCursor: null }));
  const router = {
    fleet: { watch: os.handler(({ signal }) => feed.watch(signal)) },
    timeline: { watch: os.handler(({ signal }) => thread.watch(signal)) },
  };
  const { version } = readManifest();
  const greeting = { version, pid: process.pid, isBackground: false };
  const server = createSocketServer(new ApiServer(async () => serveRouter(router)), greeting);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address() as AddressInfo;
  const pipe = `process.stdin.pipe(net.connect(${port}, "127.0.0.1")).pipe(process.stdout)`;
  return { snapshot, feed, command: `'${process.execPath}' -e '${pipe}'` };
}

test('a remote host that sends nonsense takes nothing else down', async ({ startApp }) => {
  const app = await startApp(echo);
  const { page } = app;
  const near = await addAgent(app, 'Near');
  await expect(near.tile).toHaveAttribute('data-status', 'done');
  const own = await readFleet(app.api);
  const fleetWith = (changes = {}) => ({
    ...own,
    agents: { far: { ...own.agents[near.id], id: 'far', title: 'Far', ...changes } },
  });
  const far = await startFarSide(fleetWith({ asks: null }));
  await app.api.remotes.add({ name: 'box', command: far.command });
  const banner = page.getByRole('alert').filter({ hasText: 'that Weft cannot read' });
  await expect(banner).toBeVisible();
  await expect(page.getByRole('article')).toHaveCount(1);

  far.snapshot.fleet = fleetWith();
  const tile = tileOf(page, 'Far');
  await expect(tile).toContainText('could not be shown');
  await expect(banner).toBeHidden();

  far.snapshot.fleet = fleetWith({ status: 'dancing' });
  far.feed.publish({ type: 'agent-changed', id: 'far', changes: { title: {} } });
  await expect(banner).toBeVisible();
  await expect(tile).toContainText('Link down');

  await messageBox(near.tile).fill('Still there?');
  await messageBox(near.tile).press('Enter');
  await expect(near.tile).toContainText('Heard: Still there?');
});
