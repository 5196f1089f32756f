import { resolve } from 'node:path';
import { z } from 'zod';
import { prompt } from '../../../shared/api/fields.js';
import type { Item } from '../../../shared/timeline.js';
import {
  findAgent,
  hasSettled,
  listAgents,
  readAgent,
  readTurns,
  waitFor,
} from '../agents/lookup.js';
import { withFreshCheck } from '../agents/receipts.js';
import { resultOf, rowOf, speechOf, stepOf } from '../agents/reports.js';
import { reachOf, requireWithinReach } from './reach.js';
import { agentId, tool } from './tool.js';

/** Under the minute after which most clients give a call up. */
const DEFAULT_WAIT_SECONDS = 50;

const start = tool('start_agent', {
  description:
    'Start a Codex agent on a task, in a git worktree of its own. Returns at once: follow with wait_for_agents.',
  effect: 'acts',
  input: {
    prompt,
    folder: z
      .string()
      .optional()
      .describe('A project that the user has trusted. Default: this one'),
    model: z.string().optional(),
    effort: z.string().optional(),
    readOnly: z.boolean().default(false).describe('Let it change no file'),
    worktree: z.boolean().default(true).describe("False to work in the project's own folder"),
  },
  async run({ folder, readOnly, ...wanted }, { api, fleet, callers }) {
    const path = folder?.startsWith('~') ? folder : resolve(folder ?? '.');
    const own = folder === undefined ? callers[0] : undefined;
    const { projectId } = own ?? (await api.projects.inspect({ path }));
    if (projectId === null) throw new Error(`The user has to trust ${path} in Weft first.`);
    const access = readOnly ? 'read-only' : fleet.settings.defaultAccess;
    const reach = { projectId, writes: access !== 'read-only', inPlace: !wanted.worktree };
    requireWithinReach(callers, reach);
    await api.agents.expect();
    const { id } = await api.agents.create({ ...wanted, projectId, access });
    return rowOf(await readAgent(api, id));
  },
});

const list = tool('list_agents', {
  description: 'List the agents on the wall, and the projects that agents can be started in.',
  effect: 'reads',
  input: {},
  run: (_input, { fleet }) => ({
    agents: listAgents(fleet).map(rowOf),
    projects: fleet.projects.map(({ path }) => path),
  }),
});

function lineOf(item: Item) {
  const { kind, state } = item;
  const text = kind === 'user' ? item.text : (speechOf(item) ?? stepOf(item));
  return text === undefined ? [] : { kind, state, text };
}

const read = tool('read_agent', {
  description: "Read an agent's status, its answer, and what was said and done in its last turns.",
  effect: 'reads',
  input: { id: agentId, turns: z.int().min(1).max(100).default(1) },
  async run({ id, turns: count }, { api, fleet }) {
    const agent = await withFreshCheck(api, findAgent(fleet, id));
    const turns = await readTurns(api, agent.id, count);
    return {
      ...resultOf(agent, turns),
      turns: turns.map(({ state, items }) => ({ state, items: items.flatMap(lineOf) })),
    };
  },
});

const message = tool('message_agent', {
  description: 'Give an agent another prompt. During a turn it is queued.',
  effect: 'acts',
  input: { id: agentId, prompt },
  async run({ id, prompt: text }, { api, fleet, callers }) {
    const agent = findAgent(fleet, id);
    requireWithinReach(callers, reachOf(agent));
    await api.agents.send({ id: agent.id, text });
    return rowOf(await readAgent(api, agent.id));
  },
});

const wait = tool('wait_for_agents', {
  description:
    'Wait until agents have nothing queued or running, or need the user, and get their answers. If `timedOut`, call again.',
  effect: 'reads',
  input: {
    ids: z.array(agentId).min(1),
    timeoutSeconds: z.int().min(0).max(86_400).default(DEFAULT_WAIT_SECONDS),
  },
  async run({ ids, timeoutSeconds }, { api, signal }) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), timeoutSeconds * 1000);
    const waiting = waitFor(api, ids, AbortSignal.any([signal, patience.signal]));
    const agents = await waiting.finally(() => clearTimeout(timer));
    const results = agents.map(async (agent) =>
      resultOf(
        await withFreshCheck(api, agent),
        agent.status === 'done' ? await readTurns(api, agent.id, 1) : [],
      ),
    );
    return { timedOut: !agents.every(hasSettled), agents: await Promise.all(results) };
  },
});

const stop = tool('stop_agent', {
  description: 'Stop an agent and end its processes. Its files and conversation stay.',
  effect: 'acts',
  input: { id: agentId },
  async run({ id }, { api, fleet, callers }) {
    const agent = findAgent(fleet, id);
    requireWithinReach(callers, reachOf(agent));
    await api.agents.stop({ id: agent.id });
    return rowOf(await readAgent(api, agent.id));
  },
});

export const AGENT_TOOLS = [start, list, read, message, wait, stop];
