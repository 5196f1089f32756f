import { PassThrough, Writable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Rpc, type RpcOptions } from '../../../src/main/codex/rpc.js';

function connect(options: Partial<RpcOptions> = {}, answer?: (request: any) => object) {
  const input = new PassThrough();
  const sent: any[] = [];
  const receive = (message: object) => input.write(`${JSON.stringify(message)}\n`);
  const output = new Writable({
    write(line, _encoding, done) {
      const message = JSON.parse(String(line));
      sent.push(message);
      if (answer) receive({ id: message.id, ...answer(message) });
      done();
    },
  });
  const limits = { requestTimeoutMs: 60_000, maxMessageLength: 10_000 };
  const rpc = new Rpc(input, output, { ...limits, ...options });
  return { rpc, input, sent, receive, ask: () => rpc.request('config/read', {}) };
}

test('text that arrives one byte at a time is unchanged', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
      const { input, ask } = connect();
      const reply = ask();
      const line = Buffer.from(`${JSON.stringify({ id: 1, result: text })}\n`);
      for (const byte of line) input.write(Buffer.of(byte));
      expect(await reply).toBe(text);
    }),
    { examples: [['你😀é'], ['a\u2028b']] },
  );
});

test('half a surrogate pair is replaced before it is sent', async () => {
  const { rpc, sent } = connect({}, () => ({ result: {} }));
  await rpc.request('config/read', { cwd: '😀\ud83d \\ud83d' });
  expect(sent[0].params.cwd).toBe('😀\uFFFD \\ud83d');
});

test('replies find their requests in any order', async () => {
  const { receive, ask } = connect();
  const replies = Promise.all([ask(), ask()]);
  receive({ id: 2, result: 'second' });
  receive({ id: 1, result: 'first' });
  expect(await replies).toEqual(['first', 'second']);
});

test.each([0, '53', 1])('a request with the id %j is answered with that id', async (id) => {
  const { rpc, sent, receive, ask } = connect();
  rpc.on('request', (request) => rpc.respond(request.id, 'answer'));
  const ours = ask();
  receive({ id, method: 'item/fileChange/requestApproval', params: {} });
  receive({ id: 1, result: 'reply' });
  expect(await ours).toBe('reply');
  expect(sent).toMatchObject([{ id: 1 }, { id, result: 'answer' }]);
});

test('a request that nobody listens for is answered "unsupported"', async () => {
  const { sent, receive } = connect();
  receive({ id: 0, method: 'future/request' });
  await expect
    .poll(() => sent)
    .toEqual([{ id: 0, error: { code: -32601, message: 'unsupported' } }]);
});

test('an automatic reply keeps the request from listeners', async () => {
  const { rpc, sent, receive } = connect({ autoReply: () => ({ decision: 'decline' }) });
  const listener = vi.fn();
  rpc.on('request', listener);
  receive({ id: 0, method: 'item/fileChange/requestApproval' });
  await expect.poll(() => sent).toEqual([{ id: 0, result: { decision: 'decline' } }]);
  expect(listener).not.toHaveBeenCalled();
});

test('an unknown notification and a reply to nothing do no harm', async () => {
  const { receive, ask } = connect();
  const reply = ask();
  receive({ method: 'future/notification' });
  receive({ id: 99, result: 'stray' });
  receive({ id: 1, result: 'reply' });
  expect(await reply).toBe('reply');
});

test.each(['not json\n', 'null\n', '[]\n', '7\n', '{"id":1}\n', 'x'.repeat(10_001)])(
  'unreadable input %# fails its own connection for good, and no other',
  async (text) => {
    const { input, ask } = connect();
    const other = connect({}, () => ({ result: 'fine' }));
    const pending = ask();
    input.write(text);
    await expect(pending).rejects.toMatchObject({ fault: 'protocol' });
    await expect(ask()).rejects.toMatchObject({ fault: 'protocol' });
    expect(await other.ask()).toBe('fine');
  },
);

const OVERLOADED = { error: { code: -32001, message: 'busy' } };

test('an overload is retried', async () => {
  const { ask } = connect({}, ({ id }) => (id < 3 ? OVERLOADED : { result: id }));
  expect(await ask()).toBe(3);
});

test('an overload that lasts is given up on', async () => {
  const { sent, ask } = connect({}, () => OVERLOADED);
  await expect(ask()).rejects.toMatchObject({ fault: 'overloaded' });
  expect(sent).toHaveLength(4);
});

test('a refusal or a timeout is not retried', async () => {
  const refusing = connect({}, () => ({ error: { code: -32600, message: 'no' } }));
  await expect(refusing.ask()).rejects.toMatchObject({ fault: 'refused', message: 'no' });
  const silent = connect({ requestTimeoutMs: 1 });
  await expect(silent.ask()).rejects.toMatchObject({ fault: 'timeout' });
  expect([refusing.sent.length, silent.sent.length]).toEqual([1, 1]);
});
