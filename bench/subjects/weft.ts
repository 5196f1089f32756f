import type { Script } from '../../src/main/demo/script.js';
import { attach, makeWorld } from '../../test/e2e/support/app.js';
import { endProcess, spawnWeft } from '../../test/e2e/support/doors.js';

export interface Weft {
  url: string;
  /** The host alone: its children are Codex. */
  pid: number;
  startAgents(count: number): Promise<void>;
}

/** The production build's `weft serve`, with the real Codex on a scripted model. */
export async function withWeft<T>(script: Script, work: (weft: Weft) => Promise<T>): Promise<T> {
  const world = await makeWorld(script);
  const host = spawnWeft(['serve'], world.env);
  try {
    const url = await host.url();
    const api = await attach(world.home);
    const { id: projectId } = await api.projects.trust({ path: world.repository });
    async function startAgents(count: number) {
      for (let at = 1; at <= count; at++)
        await api.agents.create({ projectId, prompt: `Task ${at}` });
    }
    return await work({ url, pid: host.process.pid!, startAgents });
  } finally {
    await endProcess(host.process);
    await world.remove();
  }
}
