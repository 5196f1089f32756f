import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scrollback } from '../../../src/main/workspace/scrollback.js';

async function readAll(scrollback: Scrollback, from = 0) {
  const pieces = [await scrollback.read(from)];
  while (!pieces.at(-1)!.isLast) pieces.push(await scrollback.read(pieces.at(-1)!.next));
  return pieces;
}

test('a late reader gets a bounded end of the output, and is told of the gap', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.stringMatching(/^[ab\n]{0,50}$/)), async (chunks) => {
      const scrollback = new Scrollback(64);
      for (const chunk of chunks) scrollback.append(chunk);
      scrollback.end();
      const whole = chunks.join('');
      const [{ text, hasGap }] = await readAll(scrollback);
      expect(whole.endsWith(text)).toBe(true);
      expect(text.length).toBeLessThanOrEqual(64);
      expect(text.length).toBeGreaterThanOrEqual(Math.min(whole.length, 24));
      expect(hasGap).toBe(text !== whole);
    }),
  ));

test('no piece ends inside a character', async () => {
  const scrollback = new Scrollback(1_000_000);
  const whole = `x${'😀'.repeat(80_000)}`;
  scrollback.append(whole);
  scrollback.end();
  const texts = (await readAll(scrollback)).map(({ text }) => Buffer.from(text).toString());
  expect(texts.length).toBeGreaterThan(1);
  expect(texts.join('')).toBe(whole);
});

test('what anyone has read is a replay for the next, and a wait can be given up', async () => {
  const scrollback = new Scrollback(64);
  const first = scrollback.read(0);
  scrollback.append('old');
  expect(await first).toMatchObject({ text: 'old', isReplay: false });
  await expect(scrollback.read(3, AbortSignal.abort())).rejects.toThrow('aborted');
  scrollback.append('new');
  scrollback.end();
  expect(await readAll(scrollback)).toMatchObject([
    { text: 'old', isReplay: true },
    { text: 'new', isReplay: false },
  ]);
});
