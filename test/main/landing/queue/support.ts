import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { say, type Script } from '../../../../src/main/demo/script.js';
import { testFleet } from '../../../support/fleet.js';
import { git, writeFiles } from '../../../support/repository.js';

const answers: Script = async function* ({ prompt }) {
  yield say(`Did **this**: ${prompt.split('\n')[0]}`);
};

export const lines = (changes: Record<number, string> = {}) =>
  Array.from({ length: 20 }, (_, at) => `${changes[at] ?? `line ${at}`}\n`).join('');

export const read = (folder: string, name: string) => readFileSync(join(folder, name), 'utf8');

export const hook = (folder: string, name: string, script: string) =>
  writeFiles(folder, { [name]: `#!/bin/sh\n${script}\n` }, 0o755);

type Fleet = Awaited<ReturnType<typeof testFleet>>;

export function withLanding(t: Fleet) {
  const root = t.project.path;
  const settled = async (id: string) => {
    await expect.poll(() => t.agent(id).landing?.status).not.toBe('landing');
    return t.agent(id).landing as any;
  };
  const enqueue = async (id: string, options = {}) => {
    const { tree, message } = await t.api.landings.preview({ id });
    await t.api.landings.land({ id, tree, message, ...options });
  };
  return {
    ...t,
    root,
    settled,
    enqueue,
    edit: (id: string, files: Record<string, string>) => writeFiles(t.agent(id).cwd, files),
    async worker(title: string, files: Record<string, string>, options = {}) {
      const id = await t.finish(title, options);
      await t.api.review.refresh({ id });
      writeFiles(t.agent(id).cwd, files);
      return id;
    },
    land: (id: string, options = {}) => enqueue(id, options).then(() => settled(id)),
    tip: (branch = 'main') => git(root, 'rev-parse', branch),
    changed: async (id: string) => (await t.api.review.changes({ id })).files.map((f) => f.path),
  };
}

export async function landingFleet(files = {}, commands?: object) {
  const t = await testFleet(answers, { files: { 'a.txt': lines(), 'b.txt': lines(), ...files } });
  const { id, path } = t.project;
  git(path, 'config', 'user.name', 'The User');
  git(path, 'config', 'user.email', 'user@example.invalid');
  await t.fleet.setup.project.configure(id, { checkWhen: 'landing' });
  if (commands) await t.fleet.setup.project.confirm(id, { copy: [], ...commands });
  return withLanding(t);
}
