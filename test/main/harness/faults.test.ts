import { ChildProcess } from 'node:child_process';
import { inspect } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Action, fakeCodex, type Scenario } from '../../support/fake-scenario.js';
import { drain, harness, type Options } from './support.js';

const notify = (method: string, params: object): Action => ({
  send: { method, params: { threadId: 'thread', ...params } },
});
const started = notify('turn/started', { turn: { id: 'turn' } });
const ended = (status = 'completed', id = 'turn', threadId = 'thread') =>
  notify('turn/completed', { threadId, turn: { id, status } });
const used = (totalTokens: unknown, turnId = 'turn') =>
  notify('thread/tokenUsage/updated', { turnId, tokenUsage: { last: { totalTokens } } });
const usedTimes = (length: number) => Array.from({ length }, () => used(1));
const refusal = { error: { code: -32600, message: 'SECRET' } };

function setUp(scenario: Scenario, options?: Options) {
  const fake = fakeCodex(scenario);
  return { fake, ...harness(fake.folder, { ...fake.launch, ...options }) };
}

/** Reads `turn-started` from a turn that then does `actions`. */
async function startTurn(actions: Action[], options?: Options, on?: Scenario['on']) {
  const turn = { 'turn/start': [{ reply: {} }, started, ...actions] };
  const context = setUp({ on: { ...turn, ...on } }, options);
  const session = await context.open();
  const stream = context.adapter.runTurn({ session, prompt: 'Go' });
  await stream.next();
  return { ...context, session, stream };
}

/** The fake's request is answered only once all that it sent earlier has been read. */
const probe: Action = { send: { id: 'probe', method: 'probe' } };
const wasProbed = (fake: ReturnType<typeof fakeCodex>) => () =>
  fake.seen().some(({ id }) => id === 'probe');

function useFakeTimeouts() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('checks the account without a refresh, then asks for an unattended thread', async () => {
  const { fake, open } = setUp({});
  await open();
  const requests = fake.seen().filter(({ method }) => method);
  expect(requests[2]).toMatchObject({ method: 'account/read', params: { refreshToken: false } });
  expect(requests.at(-1)).toMatchObject({
    method: 'thread/start',
    params: { modelProvider: 'openai', approvalPolicy: 'never', sandbox: 'workspace-write' },
  });
});

test.each<[string, Action[]]>([
  ['a line that is not JSON', [{ stdout: 'SECRET\n' }, ended()]],
  ['a notification of the wrong shape', [notify('turn/completed', {}), ended()]],
  ['an end with no turn id', [notify('turn/completed', { turn: { status: 'completed' } })]],
  ['an oversized message', [notify('future', { text: 'x'.repeat(2000) }), ended()]],
  ['a clean exit', [{ stderr: 'SECRET' }, { exit: 0 }]],
  ['the end of another turn', [ended('completed', 'other'), { exit: 0 }]],
  ["the end of a sub-agent's turn", [ended('completed', 'turn', 'sub'), { exit: 0 }]],
])('%s fails the turn, once the child is gone', async (_name, actions) => {
  const { fake, session, stream } = await startTurn(actions, { maxMessageLength: 2000 });
  expect(await drain(stream)).toEqual([
    { type: 'failed', reason: 'provider-failed', session, turnId: 'turn' },
  ]);
  expect(fake.isRunning()).toBe(false);
});

test('an unknown status is a failure', async () => {
  const { stream } = await startTurn([ended('future')]);
  expect(await drain(stream)).toMatchObject([{ type: 'failed', reason: 'provider-failed' }]);
});

test('unknown items, bad usage and whatever follows the end yield nothing', async () => {
  const { stream } = await startTurn([
    notify('item/started', { turnId: 'turn', item: { id: 'item', type: 'future' } }),
    ...[-1, 1.5, 2 ** 53, '7', null, undefined, 0].map((tokens) => used(tokens)),
    used(5, 'earlier'),
    ended(),
    used(5),
    ended('failed'),
  ]);
  expect(await drain(stream)).toMatchObject([{ usage: { quantity: 0 } }, { type: 'completed' }]);
});

test('approvals and elicitations are declined, and other requests unsupported', async () => {
  const unsupported = { error: { code: -32601, message: 'unsupported' } };
  const answers = Object.entries({
    'item/commandExecution/requestApproval': { result: { decision: 'decline' } },
    'item/fileChange/requestApproval': { result: { decision: 'decline' } },
    'mcpServer/elicitation/request': { result: { action: 'decline', content: null, _meta: null } },
    'item/permissions/requestApproval': unsupported,
    'item/tool/requestUserInput': unsupported,
    'account/chatgptAuthTokens/refresh': unsupported,
  });
  const requests = answers.map(([method]) => ({ send: { id: method, method, params: {} } }));
  const { fake, stream } = await startTurn([...requests, ended()]);
  expect(await drain(stream)).toMatchObject([{ type: 'completed' }]);
  await expect
    .poll(() => fake.seen().filter(({ id }) => typeof id === 'string'))
    .toEqual(answers.map(([id, answer]) => ({ id, ...answer })));
});

test('256 events can wait for the consumer', async () => {
  const { fake, stream } = await startTurn([...usedTimes(254), ended(), probe]);
  await expect.poll(wasProbed(fake)).toBe(true);
  const events = await drain(stream);
  // With `turn-started`, which may have waited too.
  expect([events.length + 1, events.at(-1)?.type]).toEqual([256, 'completed']);
});

test('more than 256 fail the turn and close the child, unread', async () => {
  const { fake, stream } = await startTurn([...usedTimes(256), ended()]);
  await expect.poll(fake.isRunning).toBe(false);
  const events = await drain(stream);
  expect(events.length).toBeLessThanOrEqual(256);
  expect(events.at(-1)).toMatchObject({ type: 'failed', reason: 'provider-failed' });
});

test('a turn that takes too long fails and closes the child', async () => {
  useFakeTimeouts();
  const { fake, stream } = await startTurn([], { turnTimeoutMs: 1000 });
  vi.advanceTimersByTime(1000);
  expect(await drain(stream)).toMatchObject([{ type: 'failed', reason: 'timeout' }]);
  expect(fake.isRunning()).toBe(false);
});

test('a slow consumer does not time out a turn that Codex has ended', async () => {
  useFakeTimeouts();
  const { fake, session, stream, run } = await startTurn([ended(), probe]);
  while (!wasProbed(fake)()) await new Promise(setImmediate);
  vi.advanceTimersByTime(3_600_000);
  await expect(run(session)).rejects.toMatchObject({ reason: 'turn-active' });
  expect(await drain(stream)).toMatchObject([{ type: 'completed' }]);
  expect(fake.isRunning()).toBe(true);
});

test('an interrupt that is never answered fails the turn', async () => {
  useFakeTimeouts();
  const { adapter, session, stream } = await startTurn([], {}, { 'turn/interrupt': [] });
  const cancelling = adapter.cancelTurn({ session, turnId: 'turn' });
  vi.advanceTimersByTime(30_000);
  await expect(cancelling).rejects.toMatchObject({ reason: 'timeout' });
  expect(await drain(stream)).toMatchObject([{ type: 'failed', reason: 'timeout' }]);
});

test('a turn that completes just before its interrupt stays completed', async () => {
  const { adapter, session, stream } = await startTurn(
    [],
    {},
    { 'turn/interrupt': [ended(), refusal] },
  );
  await adapter.cancelTurn({ session, turnId: 'turn' });
  expect(await drain(stream)).toMatchObject([{ type: 'completed' }]);
});

test.each<[string, Action[]]>([
  ['initialize', [{ stderr: 'SECRET' }, { exit: 1 }]],
  ['account/read', [refusal]],
  ['thread/start', [{ reply: { model: 'SECRET' } }]],
  ['thread/start', [{ reply: { cwd: '/' } }]],
  ['thread/start', [{ reply: { thread: {} } }]],
  ['thread/start', [{ reply: { sandbox: { type: 'dangerFullAccess' } } }]],
  ['thread/start', [{ reply: { modelProvider: 'metered' } }]],
  ['thread/start', [{ reply: { approvalsReviewer: 'auto_review' } }]],
  ['turn/start', [refusal]],
])('%s answered with %j throws without a word of it', async (method, actions) => {
  const { fake, open, run } = setUp({ on: { [method]: actions } });
  const error = await open()
    .then(run)
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'CodexHarnessError', reason: 'provider-failed' });
  expect(inspect(error, { showHidden: true, depth: null })).not.toContain('SECRET');
  expect(fake.isRunning()).toBe(false);
});

test.each([{ thread: { id: 'other' } }, { cwd: '/' }])(
  'a resume that comes back with %j is refused',
  async (reply) => {
    const { folder } = fakeCodex();
    const stored = { reply: { thread: { id: 'thread', cwd: folder } } };
    const { resume } = setUp({ on: { 'thread/read': [stored], 'thread/resume': [{ reply }] } });
    await expect(
      resume({ provider: 'codex', sessionId: 'thread', target: 'local' }, folder),
    ).rejects.toMatchObject({ reason: 'provider-failed' });
  },
);

test('a child that cannot be ended is reported', async () => {
  const { adapter, open } = setUp({ ignores: ['stdin'] }, { shutdownTimeoutMs: 300 });
  const session = await open();
  using kill = vi.spyOn(ChildProcess.prototype, 'kill');
  kill.mockReturnValue(false);
  await expect(adapter.closeSession({ session })).rejects.toThrow('could not be ended');
});
