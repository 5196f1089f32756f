import { expect, test } from 'vitest';
import { Drafts } from '../../../src/renderer/host/drafts.js';

function setUp() {
  const host = { isUp: true, saves: [] as string[] };
  const drafts = new Drafts(async ({ key, text }) => {
    if (key === 'gone') throw new Error('There is no such agent.');
    if (!host.isUp) throw new Error('down');
    host.saves.push(text);
  });
  return { host, drafts, shown: () => drafts.typed.getState().key };
}

const settled = () => new Promise((resolve) => setImmediate(resolve));

test('the first key is saved at once, and fast typing skips to the latest text', async () => {
  const { host, drafts } = setUp();
  for (const text of ['a', 'ab', 'abc']) drafts.type('key', text);
  expect(host.saves).toEqual(['a']);
  await settled();
  expect(host.saves).toEqual(['a', 'abc']);
});

test('text typed while the link is down is saved once it is back', async () => {
  const { host, drafts } = setUp();
  host.isUp = false;
  drafts.type('key', 'kept');
  await settled();
  host.isUp = true;
  await drafts.flush();
  expect(host.saves).toEqual(['kept']);
});

test('a draft that the host refuses keeps no other from being saved', async () => {
  const { host, drafts } = setUp();
  drafts.type('gone', 'refused');
  await settled();
  drafts.type('key', 'saved');
  await settled();
  expect(host.saves).toEqual(['saved']);
});

test('an echo takes over only once it has caught up', async () => {
  const { drafts, shown } = setUp();
  drafts.type('key', 'newer');
  await settled();
  drafts.yieldTo({ key: 'new' });
  expect(shown()).toBe('newer');
  drafts.yieldTo({ key: 'newer' });
  expect(shown()).toBeUndefined();
});

test('the host keeps a draft until its prompt is delivered', async () => {
  const { host, drafts, shown } = setUp();
  drafts.type('key', 'prompt');
  await drafts.submit('key', 'prompt', async () => {
    await settled();
    expect([shown(), host.saves]).toEqual(['', ['prompt']]);
  });
  expect(host.saves).toEqual(['prompt', '']);
});

test('a refused prompt comes back, with what was typed meanwhile', async () => {
  const { drafts, shown } = setUp();
  const sending = drafts.submit('key', 'first', () => Promise.reject(new Error('refused')));
  drafts.type('key', 'second');
  await expect(sending).rejects.toThrow('refused');
  expect(shown()).toBe('first\nsecond');
});

test('a draft that the host changes appears, even when the echo came before the reply', async () => {
  const { drafts, shown } = setUp();
  drafts.type('key', 'typed');
  drafts.yieldTo({ key: 'typed' });
  expect(shown()).toBe('typed');
  await settled();
  expect(shown()).toBeUndefined();
});
