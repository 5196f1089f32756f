import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Feed } from '../../src/main/fleet/feed.js';
import { Pacer } from '../../src/main/fleet/pacer.js';
import { reduceFleet } from '../../src/shared/fleet.js';
import { MAX_OUTPUT_LENGTH } from '../../src/shared/limits.js';
import { EMPTY_TIMELINE, joinDeltas, reduceTimeline } from '../../src/shared/timeline.js';
import { applyUpdate } from '../../src/shared/update.js';

const turnId = fc.constantFrom('t1', 't2');
const itemId = fc.constantFrom('i1', 'i2');
const text = fc.constantFrom('', 'a', 'b😀', 'c'.repeat(MAX_OUTPUT_LENGTH - 1));
const typed = (type: string, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
const item = fc.record({
  id: itemId,
  kind: fc.constantFrom('message', 'command'),
  state: fc.constantFrom('running', 'done'),
  text,
});

/** In any order at all, after a start that gives most of them something to change. */
const timelineEvents: fc.Arbitrary<any[]> = fc
  .array(
    fc.oneof(
      typed('turn-started', { turnId }),
      { weight: 3, arbitrary: typed('item', { turnId, item }) },
      { weight: 8, arbitrary: typed('delta', { turnId, itemId, text }) },
      typed('turn-ended', {
        turnId,
        outcome: fc.constantFrom('done', 'stopped'),
        error: fc.constant(null),
      }),
      typed('session-ended'),
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((events) => [
    ...['t1', 't2'].map((id) => ({ type: 'turn-started', turnId: id })),
    ...events,
  ]);

const fold = (events: any[]) => events.reduce(reduceTimeline, EMPTY_TIMELINE);

test('a client has the host’s timeline, whenever it joined and however events were batched', () =>
  fc.assert(
    fc.asyncProperty(timelineEvents, fc.nat(), fc.nat(), async (events, first, second) => {
      const joinsAt = first % events.length;
      const readsAt = joinsAt + (second % (events.length - joinsAt));
      let host = fold(events.slice(0, joinsAt));
      const feed = new Feed(new Pacer(), async () => () => host, joinDeltas);
      const updates = feed.watch();
      let client = applyUpdate(undefined, (await updates.next()).value!, reduceTimeline);
      for (const batch of [events.slice(joinsAt, readsAt), events.slice(readsAt)]) {
        for (const event of batch) {
          host = reduceTimeline(host, event);
          feed.publish(event);
        }
        if (batch.length === 0) continue;
        client = applyUpdate(client, (await updates.next()).value!, reduceTimeline);
      }
      expect(client).toEqual(fold(events));
    }),
  ));

test('ids stay unique, output stays bounded, and no item outlives its session', () => {
  fc.assert(
    fc.property(timelineEvents, (events) => {
      const { turns } = fold([...events, { type: 'session-ended' }]);
      expect(new Set(turns.map(({ id }) => id)).size).toBe(turns.length);
      for (const { items } of turns) {
        expect(new Set(items.map(({ id }) => id)).size).toBe(items.length);
        expect(items.map(({ state }) => state)).not.toContain('running');
        for (const command of items.filter(({ kind }) => kind === 'command')) {
          expect(command.text.length).toBeLessThanOrEqual(MAX_OUTPUT_LENGTH);
        }
      }
    }),
  );
});

test('an event changes no earlier state, and leaves other turns the same objects', () => {
  fc.assert(
    fc.property(timelineEvents, (events) => {
      const [before, event] = [fold(events.slice(0, -1)), events.at(-1)];
      const { turns } = reduceTimeline(before, event);
      expect(before).toEqual(fold(events.slice(0, -1)));
      const others = before.turns.filter(({ id }) => id !== (event.turnId ?? id));
      expect(others.filter((turn) => !turns.includes(turn))).toEqual([]);
    }),
  );
});

test('the fleet holds the last word on each agent and draft', () => {
  const id = fc.constantFrom('a', 'b', 'c');
  const word = fc.constantFrom('', 'x', 'y');
  const event = fc.oneof(
    typed('agent-added', { agent: fc.record({ id, title: word, activity: word }) }),
    typed('agent-changed', { id, changes: fc.record({ title: word }) }),
    typed('agent-archived', { id }),
    typed('draft', { key: id, text: word }),
  );
  fc.assert(
    fc.property(fc.array(event, { size: 'medium' }), (events: any[]) => {
      const expected = { agents: {}, drafts: {}, olderRemoved: 0 };
      for (const each of structuredClone(events)) {
        if (each.agent) expected.agents[each.agent.id] = each.agent;
        else if (each.changes) Object.assign(expected.agents[each.id] ?? {}, each.changes);
        else if (each.id) {
          delete expected.agents[each.id];
          expected.olderRemoved++;
        } else if (each.text) expected.drafts[each.key] = each.text;
        else delete expected.drafts[each.key];
      }
      expect(events.reduce(reduceFleet, { agents: {}, drafts: {}, olderRemoved: 0 })).toEqual(
        expected,
      );
    }),
  );
});
