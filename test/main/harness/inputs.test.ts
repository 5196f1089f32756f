import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CodexHarnessError, createCodexHarnessAdapter } from '../../../src/main/harness/index.js';
import { checkOptions, checkPrompt } from '../../../src/main/harness/inputs.js';
import { fakeCodex } from '../../support/fake-scenario.js';
import { drain, harness } from './support.js';

const invalid = expect.objectContaining({ name: 'CodexHarnessError', reason: 'invalid-request' });
const stranger = { provider: 'codex', sessionId: 'unknown', target: 'local' } as const;

test('describes itself', () => {
  expect(createCodexHarnessAdapter({ model: 'm' }).describe()).toEqual({
    provider: 'codex',
    targets: ['local'],
    features: ['resume', 'cancel', 'usage'],
  });
});

test('has the documented defaults', () => {
  expect(checkOptions({ model: 'm' })).toEqual({
    model: 'm',
    effort: 'low',
    sandbox: 'workspace-write',
    turnTimeoutMs: 180_000,
    child: {
      executable: 'codex',
      executableArgs: [],
      requestTimeoutMs: 30_000,
      shutdownTimeoutMs: 2000,
      maxMessageLength: 2_097_152,
    },
  });
});

test.each<any>([
  { model: undefined },
  { model: ' ' },
  { effort: 'ultra' },
  { sandbox: 'danger-full-access' },
  { trustWorkspace: 'yes' },
  { executable: '' },
  { executableArgs: '--flag' },
  { executableArgs: [1] },
  { requestTimeoutMs: 0 },
  { requestTimeoutMs: '5' },
  { turnTimeoutMs: 1.5 },
  { maxMessageLength: Infinity },
])('refuses the option %j', (option) => {
  expect(() => createCodexHarnessAdapter({ model: 'm', ...option })).toThrow(invalid);
});

test.each([
  ['requestTimeoutMs', 300_000],
  ['turnTimeoutMs', 3_600_000],
  ['shutdownTimeoutMs', 10_000],
])('%s goes up to %d', (name, max) => {
  expect(() => createCodexHarnessAdapter({ model: 'm', [name]: max })).not.toThrow();
  expect(() => createCodexHarnessAdapter({ model: 'm', [name]: max + 1 })).toThrow(invalid);
});

test.each(['x', '😀'])('a prompt holds 65536 of %s', (character) => {
  expect(() => checkPrompt(character.repeat(65_536))).not.toThrow();
  expect(() => checkPrompt(character.repeat(65_537))).toThrow(invalid);
});

test('a bad request is refused before any process starts', async () => {
  const fake = fakeCodex();
  const { adapter, open, resume, run } = harness(fake.folder, fake.launch);
  const cloud = { target: 'cloud', workspace: fake.folder, session: stranger } as const;
  const refusals = {
    'unsupported-target': [() => adapter.openSession(cloud), () => adapter.resumeSession(cloud)],
    'invalid-request': [
      () => open('.'),
      () => open(join(fake.folder, 'missing')),
      () => open(join(fake.folder, 'scenario.json')),
      () => resume({ ...stranger, provider: 'other' as any }),
      () => run(stranger, ''),
      () => adapter.openSession(undefined as any),
      () => adapter.closeSession(undefined as any),
      () => drain(adapter.runTurn(undefined as any)),
    ],
    'session-not-found': [
      () => run(stranger),
      () => adapter.cancelTurn({ session: stranger, turnId: 'turn' }),
      () => adapter.closeSession({ session: stranger }),
    ],
  };
  for (const [reason, calls] of Object.entries(refusals)) {
    for (const call of calls) await expect(call()).rejects.toMatchObject({ reason });
  }
  expect(fake.seen()).toEqual([]);
});

test('a missing Codex comes with advice on installing it', async () => {
  const { folder } = fakeCodex();
  const opening = harness(folder, { executable: join(folder, 'missing') }).open();
  await expect(opening).rejects.toBeInstanceOf(CodexHarnessError);
  await expect(opening).rejects.toMatchObject({
    reason: 'provider-unavailable',
    message: expect.stringContaining('npm install -g @openai/codex'),
  });
});
