import type { NewAttempts } from '../../../shared/api/new-agent.js';
import type { Api } from '../../../shared/contract.js';
import { withApi } from '../agents/connection.js';
import { findAgent, readAgent } from '../agents/lookup.js';
import { readFleet } from '../agents/mirror.js';
import { describeCheck } from '../agents/receipts.js';
import { resultOf } from '../agents/reports.js';
import type { JsonOption } from '../arguments.js';
import { EXIT_CODES, exitCodeFor, fail, UsageError } from '../exit.js';
import { readPrompt } from '../prompt.js';
import { print, printJson, tell } from '../terminal/output.js';
import { tellWhy } from '../terminal/status.js';
import { oneLine, plain } from '../terminal/text.js';
import { attemptResultOf, followAttempts, planAttempts, printAttempts } from './attempts.js';
import { follow } from './follow.js';
import { trustedProject } from './trust.js';

export interface RunOptions extends JsonOption {
  cwd?: string;
  model?: string;
  effort?: string;
  attempts?: number;
  readOnly?: boolean;
  worktree: boolean;
  trust?: boolean;
  detach?: boolean;
}

/** Ctrl+C stops the agents, even those that are still being made. A second one only leaves. */
function stopOnInterrupt(api: Api, creating: Promise<string[]>): AbortSignal {
  const interrupt = new AbortController();
  process.on('SIGINT', () => {
    if (interrupt.signal.aborted) process.exit(EXIT_CODES.failed);
    interrupt.abort();
    tell('\nStopping…');
    creating.then(
      (ids) => Promise.all(ids.map((id) => api.agents.stop({ id }))).catch(fail),
      () => {},
    );
  });
  return interrupt.signal;
}

async function followToEnd(api: Api, creating: Promise<{ id: string }>, { json }: RunOptions) {
  const interrupt = stopOnInterrupt(
    api,
    creating.then(({ id }) => [id]),
  );
  const { id } = await creating;
  const { agent, turns } = await follow(api, id, interrupt);
  const result = resultOf(agent, turns);
  const hasSeenAnswer = process.stdout.isTTY && process.stderr.isTTY;
  if (json) printJson(result);
  else if (result.answer !== null && !hasSeenAnswer) print(plain(result.answer));
  tellWhy(agent);
  if (agent.check) tell(oneLine(describeCheck(agent.check)));
  process.exitCode = exitCodeFor([agent]);
}

async function runAttempts(api: Api, wanted: NewAttempts, { detach, json }: RunOptions) {
  const creating = api.agents.createAttempts(wanted).then(({ ids, fault }) => {
    if (fault !== null) fail(fault);
    return ids;
  });
  const interrupt = detach ? undefined : stopOnInterrupt(api, creating);
  const ids = await creating;
  if (!interrupt && !json) return print(ids.join('\n'));
  if (interrupt) {
    await followAttempts(api, ids, interrupt);
    // A turn's last edits may not be counted yet.
    await Promise.allSettled(ids.map((id) => api.review.refresh({ id })));
  }
  const fleet = await readFleet(api);
  const agents = ids.map((id) => findAgent(fleet, id));
  if (json) printJson(await Promise.all(agents.map((agent) => attemptResultOf(api, agent))));
  else printAttempts(agents);
  if (!interrupt) return;
  for (const agent of agents) tellWhy(agent);
  process.exitCode = Math.max(exitCodeFor(agents), Number(process.exitCode ?? 0));
}

export async function run(words: string[], options: RunOptions): Promise<void> {
  const prompt = await readPrompt(words);
  const { cwd = process.cwd(), model, effort, readOnly, worktree, detach, json } = options;
  const { attempts: count = 1 } = options;
  if (count > 1 && !worktree) {
    throw new UsageError('Attempts need a worktree each. Leave out --no-worktree.');
  }
  const attempts = count > 1 ? planAttempts(count, options) : undefined;
  await withApi(async (api) => {
    const [folder] = await Promise.all([api.projects.inspect({ path: cwd }), api.agents.expect()]);
    if (worktree && folder.noWorktrees) {
      throw new UsageError(
        `${folder.noWorktrees} Or pass --no-worktree to work in ${folder.path}.`,
      );
    }
    const projectId = await trustedProject(api, folder, options);
    const access = readOnly ? 'read-only' : undefined;
    const common = { projectId, prompt, access, worktree } as const;
    if (attempts) return runAttempts(api, { ...common, attempts }, options);
    const creating = api.agents.create({ ...common, model, effort });
    if (!detach) return followToEnd(api, creating, options);
    const { id } = await creating;
    if (json) printJson(resultOf(await readAgent(api, id), []));
    else print(id);
  });
}
