import { apiOver, dial } from '../../src/main/client/dial.js';
import { say } from '../../src/main/demo/script.js';
import { NEW_AGENT_DRAFT } from '../../src/shared/fleet.js';
import { MAX_DRAFT_LENGTH } from '../../src/shared/limits.js';
import { Follower } from '../chaos/follower.js';
import { hostMemory, INSPECTED } from '../chaos/gauges.js';
import { Host } from '../chaos/host.js';
import { expect, test } from './support/fixtures.js';

test('a client that stops reading cannot make the host grow', async ({ newWorld }) => {
  test.skip(process.platform !== 'linux', 'The chaos rig runs on Linux.');
  const world = await newWorld(async function* () {
    yield say('Done.');
  });
  const host = new Host(world);
  await host.start(INSPECTED);
  const stalled = (await dial(world.home, 'local'))!;
  try {
    const reader = await Follower.connect(world.home);
    const before = (await hostMemory(host)).data;
    // Each subscription gets its own copy of every event, so these few drafts come to 320 MiB.
    const api = apiOver(stalled);
    await Promise.all(Array.from({ length: 10 }, () => api.fleet.watch()));
    stalled.stream.pause();
    for (const letter of 'abcdefgh') {
      const text = letter.repeat(MAX_DRAFT_LENGTH);
      await reader.api.fleet.saveDraft({ key: NEW_AGENT_DRAFT, text });
    }
    await expect.poll(() => reader.fleet.drafts[NEW_AGENT_DRAFT]?.[0]).toBe('h');
    await expect.poll(async () => (await hostMemory(host)).data - before).toBeLessThan(40);
  } finally {
    stalled.terminate();
    await host.end();
  }
});
