import { once } from 'node:events';
import { Duplex } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Link } from '../../../src/main/host/link.js';

const LIMIT = 1000;

/** A link whose peer is the test. */
function openLink() {
  const written: Buffer[] = [];
  const frames: unknown[] = [];
  const stream = new Duplex({
    read() {},
    write(chunk, _encoding, done) {
      written.push(chunk);
      done();
    },
  });
  const link = new Link(stream, LIMIT).on('frame', (frame) => frames.push(frame));
  return { link, stream, frames, written };
}

function bytesOf(frames: any[]) {
  const { link, written } = openLink();
  for (const frame of frames) link.send(frame);
  return Buffer.concat(written);
}

test('frames arrive whole and in order, wherever their bytes are cut', async () => {
  const frame = fc.oneof(fc.string({ unit: 'grapheme' }), fc.uint8Array());
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(frame), sizes, async (sent, cuts) => {
      const { link, stream, frames } = openLink();
      for (let rest = bytesOf(sent), at = 0; rest.length > 0; at++) {
        const size = cuts[at % cuts.length];
        stream.push(rest.subarray(0, size));
        rest = rest.subarray(size);
      }
      stream.push(null);
      await once(link, 'close');
      expect(frames).toEqual(sent);
    }),
  );
});

test.each([
  ['the start of a frame past the limit', bytesOf(['x'.repeat(LIMIT + 1)]).subarray(0, 10)],
  ['a kind of frame that it does not know', Buffer.from([9, 0, 0, 0, 0])],
  ['another protocol', Buffer.from('GET / HTTP/1.1\r\n')],
])('a link closes on %s', async (_, bytes) => {
  const { link, stream, frames } = openLink();
  const longest = 'x'.repeat(LIMIT);
  stream.push(Buffer.concat([bytesOf([longest]), bytes, bytesOf(['late'])]));
  await once(link, 'close');
  expect(frames).toEqual([longest]);
});
