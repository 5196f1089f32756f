import type { Api } from '../../../shared/contract.js';
import { withApi } from '../agents/connection.js';
import { readAgent } from '../agents/lookup.js';
import { resultOf } from '../agents/reports.js';
import type { JsonOption } from '../arguments.js';
import { EXIT_CODES, exitCodeFor, fail, UsageError } from '../exit.js';
import { readPrompt } from '../prompt.js';
import { print, printJson, tell } from '../terminal/output.js';
import { tellWhy } from '../terminal/status.js';
import { plain } from '../terminal/text.js';
import { follow } from './follow.js';
import { trustedProject } from './trust.js';

export interface RunOptions extends JsonOption {
  cwd?: string;
  model?: string;
  effort?: string;
  readOnly?: boolean;
  worktree: boolean;
  trust?: boolean;
  detach?: boolean;
}

/** Ctrl+C stops the agent, even one that is still being made. A second one only leaves. */
function stopOnInterrupt(api: Api, creating: Promise<{ id: string }>): AbortSignal {
  const interrupt = new AbortController();
  process.on('SIGINT', () => {
    if (interrupt.signal.aborted) process.exit(EXIT_CODES.failed);
    interrupt.abort();
    tell('\nStopping…');
    creating.then(
      (agent) => api.agents.stop(agent).catch(fail),
      () => {},
    );
  });
  return interrupt.signal;
}

async function followToEnd(api: Api, creating: Promise<{ id: string }>, { json }: RunOptions) {
  const interrupt = stopOnInterrupt(api, creating);
  const { id } = await creating;
  const { agent, turns } = await follow(api, id, interrupt);
  const result = resultOf(agent, turns);
  const hasSeenAnswer = process.stdout.isTTY && process.stderr.isTTY;
  if (json) printJson(result);
  else if (result.answer !== null && !hasSeenAnswer) print(plain(result.answer));
  tellWhy(agent);
  process.exitCode = exitCodeFor([agent]);
}

export async function run(words: string[], options: RunOptions): Promise<void> {
  const prompt = await readPrompt(words);
  const { cwd = process.cwd(), model, effort, readOnly, worktree, detach, json } = options;
  await withApi(async (api) => {
    const folder = await api.projects.inspect({ path: cwd });
    if (worktree && folder.noWorktrees) {
      throw new UsageError(
        `${folder.noWorktrees} Or pass --no-worktree to work in ${folder.path}.`,
      );
    }
    const projectId = await trustedProject(api, folder, options);
    const access = readOnly ? 'read-only' : undefined;
    const creating = api.agents.create({ projectId, prompt, model, effort, access, worktree });
    if (!detach) return followToEnd(api, creating, options);
    const { id } = await creating;
    if (json) printJson(resultOf(await readAgent(api, id), []));
    else print(id);
  });
}
