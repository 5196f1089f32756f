import { setImmediate as nextTick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Feed } from '../../../src/main/fleet/feed.js';
import { Pacer } from '../../../src/main/fleet/pacer.js';

function textFeed() {
  let text = '';
  const prepare = async () => {
    await nextTick();
    return () => text;
  };
  const feed = new Feed<string, string>(new Pacer(), prepare, (first, next) => first + next);
  const write = (more: string) => {
    text += more;
    feed.publish(more, 'paced');
  };
  return { feed, write };
}

test('text written while a snapshot is read arrives once', async () => {
  const { feed, write } = textFeed();
  const updates = feed.watch();
  const snapshot = updates.next();
  write('a');
  expect((await snapshot).value).toEqual({ snapshot: 'a' });
  write('b');
  expect((await updates.next()).value).toEqual({ events: ['b'] });
});

test('a thousand deltas within one beat are one event', async () => {
  const { feed, write } = textFeed();
  const updates = feed.watch();
  await updates.next();
  for (let n = 0; n < 1000; n++) write('x');
  expect((await updates.next()).value).toEqual({ events: ['x'.repeat(1000)] });
});

test('a quiet event goes out with the next one, or else by itself', async () => {
  const { feed, write } = textFeed();
  const updates = feed.watch();
  await updates.next();
  const together = updates.next();
  feed.publish('a', 'quiet');
  await nextTick();
  write('b');
  expect((await together).value).toEqual({ events: ['ab'] });
  feed.publish('c', 'quiet');
  expect((await updates.next()).value).toEqual({ events: ['c'] });
});

test('a reset gives a new snapshot, and an abort lets the subscriber go', async () => {
  const { feed, write } = textFeed();
  const abort = new AbortController();
  const updates = feed.watch(abort.signal);
  await updates.next();
  write('a');
  feed.reset();
  expect((await updates.next()).value).toEqual({ snapshot: 'a' });
  const waiting = updates.next();
  abort.abort();
  expect((await waiting).done).toBe(true);
  expect(feed.isWatched).toBe(false);
});
