import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { say, type Script } from '../../../src/main/demo/script.js';
import { linesOf } from '../../support/fake-scenario.js';
import { MODEL, realCodex } from './support.js';

const greet: Script = async function* () {
  yield say('Hello');
};

/** The settings that Codex stored with each turn. */
function turnContexts(codexHome: string) {
  const folder = join(codexHome, 'sessions');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => linesOf(join(folder, name)).map((line) => JSON.parse(line)))
    .flatMap(({ type, payload }) => (type === 'turn_context' ? [payload] : []));
}

test('a new adapter resumes a closed session, with its own settings over the config', async () => {
  const heard: object[] = [];
  const codex = await realCodex(
    async function* ({ threadId, prompts }) {
      heard.push({ threadId, prompts });
      yield say('Hello');
    },
    { config: 'sandbox_mode = "danger-full-access"\nmodel_reasoning_effort = "medium"' },
  );
  const link = join(codex.folder, 'link');
  symlinkSync(codex.workspace, link);
  const first = codex.harness();
  const session = await first.open(link);
  expect(session).toEqual({ provider: 'codex', sessionId: expect.any(String), target: 'local' });
  await first.run(session, 'One');
  await first.adapter.closeSession({ session });
  await first.adapter.closeSession({ session });
  expect(codex.livePids()).toEqual([]);
  await expect(first.run(session)).rejects.toMatchObject({ reason: 'session-closed' });

  const second = codex.harness({ model: 'gpt-6-sol', effort: 'high', sandbox: 'read-only' });
  expect(await second.resume(JSON.parse(JSON.stringify(session)))).toEqual(session);
  expect((await second.run(session, 'Two')).at(-1)?.type).toBe('completed');
  await second.adapter.closeSession({ session });

  expect(heard.at(-1)).toEqual({ threadId: session.sessionId, prompts: ['One', 'Two'] });
  const always = { cwd: codex.workspace, approval_policy: 'never' };
  expect(turnContexts(codex.codexHome)).toMatchObject([
    { ...always, model: MODEL, effort: 'low', sandbox_policy: { type: 'workspace-write' } },
    { ...always, model: 'gpt-6-sol', effort: 'high', sandbox_policy: { type: 'read-only' } },
  ]);
});

test('a resume is refused in another folder, or of a thread that is missing or in use', async () => {
  const codex = await realCodex(greet);
  const owner = codex.harness();
  const session = await owner.open();
  await owner.run(session);
  const elsewhere = join(codex.folder, 'elsewhere');
  mkdirSync(elsewhere);

  const { resume } = codex.harness();
  await expect(resume(session, elsewhere)).rejects.toMatchObject({ reason: 'invalid-request' });
  await expect(owner.resume(session, elsewhere)).rejects.toMatchObject({
    reason: 'invalid-request',
  });
  await expect(resume(session)).rejects.toMatchObject({ reason: 'provider-failed' });
  const missing = { ...session, sessionId: '01900000-0000-7000-8000-000000000000' };
  await expect(resume(missing)).rejects.toMatchObject({ reason: 'session-not-found' });
  expect(codex.livePids()).toHaveLength(1);
});

test('resumes and closes that overlap leave at most one child', async () => {
  const codex = await realCodex(greet);
  const { adapter, open, resume, run } = codex.harness();
  const session = await open();
  await run(session);
  await Promise.all([adapter.closeSession({ session }), resume(session), resume(session)]);
  expect(codex.livePids()).toHaveLength(1);
  await adapter.closeSession({ session });
  await Promise.all([resume(session), adapter.closeSession({ session })]);
  expect(codex.livePids()).toEqual([]);
});

const OTHER_PROVIDER = `model_provider = "other"
model_providers.other = { name = "other", base_url = "http://127.0.0.1:1/v1" }`;

test.each([{ account: 'signed-out' }, { account: 'api-key' }, { config: OTHER_PROVIDER }])(
  'neither opens nor resumes with %j',
  async (home) => {
    const codex = await realCodex(greet, home);
    const { open, resume } = codex.harness();
    const refusal = {
      reason: 'authentication-required',
      message: expect.stringContaining('codex login'),
    };
    await expect(open()).rejects.toMatchObject(refusal);
    const session = { provider: 'codex', sessionId: 'any', target: 'local' } as const;
    await expect(resume(session)).rejects.toMatchObject(refusal);
    expect(codex.livePids()).toEqual([]);
  },
);

test('an effort that the model lacks is refused, and an unlisted model is not replaced', async () => {
  const models: string[] = [];
  const codex = await realCodex(async function* ({ model }) {
    models.push(model);
    yield say('Hello');
  });
  await expect(codex.harness({ model: 'gpt-5.5', effort: 'max' }).open()).rejects.toMatchObject({
    reason: 'invalid-request',
  });
  const { open, run } = codex.harness({ model: 'not-yet-listed' });
  await run(await open());
  expect(models).toEqual(['not-yet-listed']);
});
