import { join } from 'node:path';
import { createRouterClient } from '@orpc/server';
import { expect, onTestFinished } from 'vitest';
import { type Script, say } from '../../src/main/demo/script.js';
import { openLandingFleet } from '../../src/main/landing/landing-fleet.js';
import { createRouter } from '../../src/main/host/router.js';
import { reduceTimeline, type Timeline } from '../../src/shared/timeline.js';
import { applyUpdate } from '../../src/shared/update.js';
import { makeRepository } from './repository.js';
import { scriptedCodex } from './scripted-codex.js';

/** Answers with every prompt that Codex sent along, which shows the thread's context. */
export const echo: Script = async function* ({ prompts }) {
  yield say(prompts.join(' | '));
};

/** Streams `text` and then stays silent until Codex hangs up or `until` resolves. */
export async function* stall(text: string, signal: AbortSignal, until = new Promise(() => {})) {
  yield text;
  await Promise.race([until, new Promise((resolve) => signal.addEventListener('abort', resolve))]);
}

export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** Folds a subscription into `current` for the length of the test. */
export async function follow<State>(subscribe, reduce: (state: State, event: any) => State) {
  const abort = new AbortController();
  onTestFinished(() => abort.abort());
  const updates = await subscribe({ signal: abort.signal });
  const follower = { current: (await updates.next()).value.snapshot as State, batches: 0 };
  void (async () => {
    for await (const update of updates) {
      follower.current = applyUpdate(follower.current, update, reduce);
      follower.batches++;
    }
  })().catch(() => {});
  return follower;
}

const serveWeb = () => Promise.reject(new Error('This fleet has no web port.'));

/** A fleet behind the real API, on the real Codex and a scripted model, with one project. */
export async function testFleet(
  script: Script = echo,
  { timings, files, ...codexOptions }: any = {},
) {
  const codex = await scriptedCodex(script, codexOptions);
  const home = join(codex.folder, 'weft');
  const projectPath = makeRepository(join(codex.folder, 'project'), files);

  async function open(folder = home) {
    const fleet = await openLandingFleet({
      home: folder,
      runFolder: join(folder, 'run'),
      env: { ...process.env, ...codex.env },
      timings,
    });
    onTestFinished(() => fleet.close());
    const api = createRouterClient(createRouter(fleet, { serveWeb }));
    const project = await api.projects.trust({ path: projectPath });
    const agent = (id: string) => fleet.summary.state.agents[id];
    const reaches = (id: string, status: string) =>
      expect.poll(() => agent(id).status).toBe(status);
    const start = async (prompt: string, options = {}) =>
      (await api.agents.create({ projectId: project.id, prompt, ...options })).id;
    const watch = (id: string) =>
      follow<Timeline>((options) => api.timeline.watch({ id }, options), reduceTimeline);
    const items = async (id: string) => (await watch(id)).current.turns.flatMap((t) => t.items);
    return {
      ...codex,
      fleet,
      api,
      home: folder,
      project,
      agent,
      reaches,
      start,
      watch,
      items,
      /** Starts an agent and waits for the end of its first turn. */
      async finish(prompt: string, options = {}) {
        const id = await start(prompt, options);
        await reaches(id, 'done');
        return id;
      },
      async say(id: string, text: string) {
        await api.agents.send({ id, text });
        await reaches(id, 'done');
      },
      texts: async (id: string, kind: string) =>
        (await items(id)).filter((item) => item.kind === kind).map((item) => item.text),
      async restart() {
        await fleet.close();
        return open();
      },
      open,
    };
  }
  return open();
}
