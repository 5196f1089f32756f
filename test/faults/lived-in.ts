import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRouterClient } from '@orpc/server';
import { writeCodexHome } from '../../src/main/demo/codex-home.js';
import { startModelServer } from '../../src/main/demo/model-server.js';
import { addFile, hitUsageLimit, type Script, say } from '../../src/main/demo/script.js';
import { openCore } from '../../src/main/host/core.js';
import { ARCHIVED_AT_ONCE } from '../../src/main/workspace/checkpoints/turn-archive.js';
import { makeForge } from '../support/forge.js';
import { addLaterRemovals } from '../support/later-removals.js';
import { PICTURE } from '../support/picture.js';
import { git, makeRepository } from '../support/repository.js';

/** Stands in the fixture for the folder that held the data folder and the project. */
export const ROOT = '{root}';

const FAR_OFF = 4_000_000_000;

async function* forever(text: string, signal: AbortSignal) {
  yield text;
  await new Promise((resolve) => signal.addEventListener('abort', resolve));
}

const script: Script = async function* ({ prompt, signal }) {
  if (prompt === 'Paused') return yield hitUsageLimit(FAR_OFF);
  if (prompt === 'Again') return yield say('Done');
  yield addFile(`${prompt}.txt`, prompt);
  yield say(prompt === 'Stopped' ? forever('Half', signal) : 'Done');
};

const serveWeb = () => Promise.reject(new Error('There is no web port.'));

/** Opens `<root>/weft` as a host does. Codex's home is whatever `process.env` names. */
export async function openData(root: string) {
  const home = join(root, 'weft');
  const core = await openCore({ home, runFolder: join(home, 'run'), serveWeb });
  const api = createRouterClient(core.router);
  async function read(): Promise<any> {
    for await (const update of await api.fleet.watch()) return (update as any).snapshot;
  }
  return { core, api, read };
}

async function work(root: string) {
  const model = await startModelServer(script);
  Object.assign(process.env, await writeCodexHome(join(root, 'codex'), model.url));
  const path = makeRepository(join(root, 'project'));
  git(path, 'config', 'user.name', 'Test');
  git(path, 'config', 'user.email', 'test@example.invalid');
  const forge = makeForge(root);
  Object.assign(process.env, forge.env);
  forge.connect(path);
  const { core, api, read } = await openData(root);
  const { id: projectId } = await api.projects.trust({ path });

  async function until(id: string, holds: (agent: any) => unknown) {
    while (!holds((await read()).agents[id])) await sleep(20);
    return { id };
  }
  async function start(prompt: string, options = {}, holds = (agent) => agent.status === 'done') {
    return until((await api.agents.create({ projectId, prompt, ...options })).id, holds);
  }

  try {
    await api.fleet.changeSettings({ branchPrefix: 'old/' });
    const commands = { setup: 'true', check: 'true', copy: [] };
    await api.projects.confirm({ id: projectId, commands });
    await core.remotes!.add('Box', 'false');
    await core.replies!.once('request', async () => ({ id: 'reply' }));
    await api.composer.remember({ box: 'new', text: 'Remembered' });
    const { name } = await api.composer.attach({ base64: PICTURE });

    const landed = await start('Landed');
    await api.checks.read({ ...landed, wait: true });
    const { tree, message } = await api.landings.preview(landed);
    await api.landings.land({ ...landed, tree, message });
    await until(landed.id, ({ landing }) => landing?.status === 'landed');

    const pushed = await start('Pushed');
    await api.pullRequests.push({ ...pushed, ...(await api.pullRequests.preview(pushed)) });
    await api.projects.configure({ id: projectId, checkWhen: 'manual' });
    await api.projects.confirm({ id: projectId, commands: { ...commands, check: 'false' } });
    await api.checks.start(pushed);
    while (!existsSync(join(root, 'weft', 'state', 'failing-bases.json'))) await sleep(20);

    const shared = await start('Shared', { worktree: false });
    for (let turn = 0; turn < ARCHIVED_AT_ONCE; turn++) {
      await api.agents.send({ ...shared, text: 'Again' });
      await until(shared.id, ({ status }) => status === 'done');
    }
    const lines = { path: 'Shared.txt', side: 'new', line: 1, lastLine: 1 } as const;
    const comment = { id: 'comment', ...lines, quote: 'Shared', text: 'Why?' };
    await api.review.saveComment({ ...shared, comment });
    await api.review.rewind({ ...(await start('Rewound', { images: [name] })), turn: 1 });
    const removed = await start('Removed');
    await api.removal.remove(removed);

    const stopped = await start('Stopped', {}, ({ activity }) => activity === 'Half');
    await api.agents.send({ ...stopped, text: 'Queued', images: [name] });
    await api.agents.stop(stopped);
    await api.fleet.saveDraft({ key: stopped.id, text: 'Unsent 書類' });

    const paused = await start('Paused', { worktree: false }, () => true);
    while ((await read()).account.pausedUntil === null) await sleep(20);
    await until(paused.id, ({ status }) => status === 'queued');
    return removed.id;
  } finally {
    await core.close();
    await model.close();
  }
}

/** Works in a new data folder until it holds each kind of state. Agents are titled by their fate. */
export async function liveIn(root: string) {
  const later = addLaterRemovals(join(root, 'weft'), await work(root));
  await (await openData(root)).core.close();
  // One that has not been archived is enough.
  for (const file of later.slice(0, -1)) rmSync(file, { force: true });
}
