import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { OpenAsks } from '../../../src/main/codex/open-asks.js';
import { Rpc } from '../../../src/main/codex/rpc.js';

const COMMAND = 'item/commandExecution/requestApproval';

function setUp() {
  const output = new PassThrough();
  const rpc = new Rpc(new PassThrough(), output, { requestTimeoutMs: 1, maxMessageLength: 1 });
  const events: any[] = [];
  const asks = new OpenAsks(rpc, '/work', (event) => events.push(event));
  function add(method: string, params: object, id: number | string = 0) {
    asks.add({ id, method, params } as any);
    return events.at(-1)?.ask;
  }
  return { asks, events, add, takeSent: () => JSON.parse(output.read() ?? 'null') };
}

test.each([0, '53'])('the answer to request %j echoes its id, once', (id) => {
  const { asks, events, add, takeSent } = setUp();
  const ask = add(COMMAND, { command: "/bin/bash -lc 'npm test'", cwd: '/work' }, id);
  expect(ask).toMatchObject({ command: 'npm test', cwd: null });
  asks.answer(ask.id, { choiceId: 'allow' });
  expect(takeSent()).toEqual({ id, result: { decision: 'accept' } });
  expect(events.at(-1)).toEqual({ type: 'ask-ended', askId: ask.id });
  expect(() => asks.answer(ask.id, { choiceId: 'allow' })).toThrow('already answered');
});

test('an old answer never lands on a new request with the same id', () => {
  const { asks, add, takeSent } = setUp();
  const old = add(COMMAND, {});
  asks.expire(() => true);
  add(COMMAND, {});
  expect(() => asks.answer(old.id, { choiceId: 'allow' })).toThrow('expired');
  expect(takeSent()).toBeNull();
});

test('only the decisions that Codex offers and Weft knows can be chosen, and Deny', () => {
  const { asks, add, takeSent } = setUp();
  const always = { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['npm', 'test'] } };
  const ask = add(COMMAND, { availableDecisions: ['accept', always, 'cancel', { future: {} }] });
  expect(ask.choices.map(({ id }: any) => id)).toEqual(['allow', 'always', 'deny']);
  expect(() => asks.answer(ask.id, { choiceId: 'session' })).toThrow('does not fit');
  asks.answer(ask.id, { choiceId: 'always' });
  expect(takeSent().result).toEqual({ decision: always });
});

test.each([
  [COMMAND, {}, { decision: 'decline' }],
  ['item/fileChange/requestApproval', {}, { decision: 'decline' }],
  [
    'item/permissions/requestApproval',
    { permissions: { network: { enabled: true } } },
    { permissions: {}, scope: 'turn' },
  ],
  [
    'mcpServer/elicitation/request',
    { mode: 'url', message: 'Sign in' },
    { action: 'decline', content: null, _meta: null },
  ],
])('Deny on %s grants nothing', (method, params, result) => {
  const { asks, add, takeSent } = setUp();
  asks.answer(add(method, params).id, { choiceId: 'deny' });
  expect(takeSent().result).toEqual(result);
});

test('a file approval shows the diff that came with its item', () => {
  const { asks, add } = setUp();
  const files = [{ path: 'a.txt', diff: '+a' }] as any;
  asks.noteItem({ id: 'edit', kind: 'edit', state: 'running', text: '', files });
  expect(add('item/fileChange/requestApproval', { itemId: 'edit' }).files).toEqual(files);
});

test('every question needs a reply', () => {
  const { asks, add, takeSent } = setUp();
  const ask = add('item/tool/requestUserInput', { questions: [{ id: 'a' }, { id: 'b' }] });
  expect(() => asks.answer(ask.id, { replies: { a: 'yes' } })).toThrow('does not fit');
  asks.answer(ask.id, { replies: { a: 'yes', b: 'no' } });
  expect(takeSent().result).toEqual({
    answers: { a: { answers: ['yes'] }, b: { answers: ['no'] } },
  });
});

test('an unknown request is answered "unsupported" and never shown', () => {
  const { events, add, takeSent } = setUp();
  add('future/request', {});
  expect(takeSent().error.message).toBe('unsupported');
  expect(events).toEqual([]);
});
