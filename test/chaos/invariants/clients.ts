import { deepStrictEqual } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../../src/shared/errors.js';
import type { Timeline } from '../../../src/shared/timeline.js';
import { Follower } from '../follower.js';
import type { Invariant } from '../rig.js';

/** States are never changed in place, so one that has been compared need not be again. */
const compared = new WeakSet<Timeline>();

/** While events flow, the two clients are equal only between batches. */
async function difference(what: string, states: () => [followed: unknown, fresh: unknown]) {
  for (let look = 0; look < 20 && !isDeepStrictEqual(...states()); look++) await sleep(10);
  try {
    deepStrictEqual(...states());
    return [];
  } catch (error) {
    return [`${what}: differs (+ followed, - just connected). ${messageOf(error)}`];
  }
}

/** A client that followed the events equals one that has just connected. */
export const clients: Invariant = async ({ client, world }) => {
  await client.showWall();
  const fresh = await Follower.connect(world.home);
  try {
    const timelines = await Promise.all(
      [...client.timelines].map(async ([id, followed]) => {
        if (compared.has(followed.state)) return [];
        const timeline = await fresh.timeline(id);
        const found = await difference(client.fleet.agents[id]!.title, () => {
          const { turns, olderCursor } = timeline.state;
          // A new client is sent only the latest page.
          return [followed.state.turns.slice(olderCursor === null ? 0 : -turns.length), turns];
        });
        if (found.length === 0) compared.add(followed.state);
        return found;
      }),
    );
    const fleet = await difference('The fleet', () => [client.fleet, fresh.fleet]);
    return [...timelines.flat(), ...fleet];
  } finally {
    fresh.die();
  }
};
