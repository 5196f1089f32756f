import pLimit from 'p-limit';
import { say, type Script } from '../../src/main/demo/script.js';
import type { Agent, AgentStatus } from '../../src/shared/agent.js';
import type { NewAgent } from '../../src/shared/api/new-agent.js';
import type { Api } from '../../src/shared/contract.js';
import { type Fleet, reduceFleet } from '../../src/shared/fleet.js';
import { applyUpdate } from '../../src/shared/update.js';
import { attach, makeWorld, type World } from '../../test/e2e/support/app.js';
import { endProcess, spawnWeft } from '../../test/e2e/support/doors.js';
import { type Tab, withBrowser } from './browser.js';

const TIMEOUT_MS = 120_000;
const CONCURRENT_STARTS = 4;

export const answerTo = (prompt: string): string => `Heard ${prompt}`;

export const answers: Script = async function* ({ prompt }) {
  yield say(answerTo(prompt));
};

export async function withWorld<T>(script: Script, work: (world: World) => Promise<T>): Promise<T> {
  const world = await makeWorld(script);
  return work(world).finally(world.remove);
}

/** Holds no subscription afterwards, which the host would have to feed. */
async function waitFor(api: Api, id: string, holds: (agent: Agent) => boolean) {
  let fleet: Fleet | undefined;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  for await (const update of await api.fleet.watch(undefined, { signal })) {
    fleet = 'snapshot' in update ? update.snapshot : applyUpdate(fleet!, update, reduceFleet);
    const agent = fleet?.agents[id];
    if (agent && holds(agent)) return agent;
    if (agent?.problem) throw new Error(agent.problem.message);
  }
  throw new Error('The host ended while an agent was waited for.');
}

async function drive(world: World, host: ReturnType<typeof spawnWeft>) {
  const url = await host.url();
  const api = await attach(world.home);
  const { id: projectId } = await api.projects.trust({ path: world.repository });
  const until = (id: string, holds: (agent: Agent) => boolean) => waitFor(api, id, holds);
  const reaches = (id: string, wanted: AgentStatus) => until(id, ({ status }) => status === wanted);
  const start = async (prompt: string, choices: Partial<NewAgent> = {}) =>
    (await api.agents.create({ projectId, prompt, ...choices })).id;
  const finish = async (...args: Parameters<typeof start>) => reaches(await start(...args), 'done');
  return {
    world,
    url,
    api,
    projectId,
    /** The host alone: its children are Codex. */
    pid: host.process.pid!,
    until,
    reaches,
    start,
    finish,
    /** Finished agents with no process, as they are after a restart. */
    store: (prompts: string[]) =>
      pLimit(CONCURRENT_STARTS).map(prompts, async (prompt) => {
        const agent = await finish(prompt);
        await api.agents.stop({ id: agent.id });
        return agent;
      }),
  };
}

export type Weft = Awaited<ReturnType<typeof drive>>;

/** The production build's `weft serve`, with the real Codex on a scripted model. */
export async function withWeft<T>(
  on: Script | World,
  work: (weft: Weft) => Promise<T>,
): Promise<T> {
  if (typeof on === 'function') return withWorld(on, (world) => withWeft(world, work));
  const host = spawnWeft(['serve'], on.env);
  try {
    return await work(await drive(on, host));
  } finally {
    await endProcess(host.process);
  }
}

/** `pids` holds the host and the browser. */
export type Window = Weft & Tab;

/** The same, shown in a fresh browser. */
export const withWindow = <T>(on: Script | World, work: (window: Window) => Promise<T>) =>
  withWeft(on, (weft) =>
    withBrowser(async ({ page, pids }) => {
      await page.goto(weft.url);
      await page.getByRole('navigation').waitFor();
      return work({ ...weft, page, pids: () => [weft.pid, ...pids()] });
    }),
  );

export const tasks = (count: number): string[] =>
  Array.from({ length: count }, (_, at) => `Task ${at + 1}`);
