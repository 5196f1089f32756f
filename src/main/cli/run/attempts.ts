import type { Agent } from '../../../shared/agent.js';
import { summarizeCheck } from '../../../shared/check.js';
import type { Api } from '../../../shared/contract.js';
import { findAgent, hasSettled, readTurns } from '../agents/lookup.js';
import { watchFleet } from '../agents/mirror.js';
import { resultOf } from '../agents/reports.js';
import { UsageError } from '../exit.js';
import { canAsk } from '../terminal/dialogue.js';
import { print, tell } from '../terminal/output.js';
import { oneLine } from '../terminal/text.js';
import { settleAsk } from './follow.js';

const HEADINGS = ['ID', 'MODEL', 'STATUS', 'CHECK', 'DIFF', 'TIME', 'TOKENS'];

/** `--model` and `--effort` each give one name for all attempts, or one for each. */
export function planAttempts(count: number, options: { model?: string; effort?: string }) {
  const [models, efforts] = (['model', 'effort'] as const).map((option) => {
    const names = options[option]?.split(',').map((name) => name.trim()) ?? [undefined];
    if (names.length === 1 || names.length === count) return names;
    throw new UsageError(`--${option} has ${names.length} names. Give one, or ${count}.`);
  });
  return Array.from({ length: count }, (_, at) => ({
    model: models?.[at % models.length],
    effort: efforts?.[at % efforts.length],
  }));
}

/** Says on stderr where each attempt stands, until all rest or need a user who is not there. */
export async function followAttempts(api: Api, ids: string[], interrupt: AbortSignal) {
  const fleet = await watchFleet(api);
  const agents = () => ids.map((id) => findAgent(fleet.state, id));
  const told = new Map<string, string>();
  const leftOpen = new Set<string>();

  function nextAsk() {
    if (!canAsk() || interrupt.aborted) return undefined;
    const asks = agents().flatMap(({ id, asks: open }) => open.map((ask) => ({ id, ask })));
    return asks.find(({ ask }) => !leftOpen.has(ask.id));
  }

  function showProgress() {
    for (const { id, status, check } of agents()) {
      const line = check?.isBusy && check.status === 'running' ? 'checking' : status;
      if (told.get(id) !== line) tell(`${id} ${line}`);
      told.set(id, line);
    }
  }

  const hasEnded = (agent: Agent) =>
    hasSettled(agent) && !(interrupt.aborted && agent.status === 'needs-you');
  for (;;) {
    await fleet.until(() => {
      showProgress();
      return nextAsk() !== undefined || agents().every(hasEnded);
    });
    const next = nextAsk();
    if (!next) return;
    if (!(await settleAsk(api, fleet, next.id, next.ask))) leftOpen.add(next.ask.id);
  }
}

export async function attemptResultOf(api: Api, agent: Agent) {
  const { id, status, model, effort, changes, workedMs, tokens } = agent;
  const { files = 0, added = 0, removed = 0 } = changes ?? {};
  const turns = status === 'done' ? await readTurns(api, id, 1) : [];
  const diff = { files, added, removed };
  return { ...resultOf(agent, turns), model, effort, diff, workedMs, tokens };
}

export function printAttempts(agents: Agent[]): void {
  const rows = agents.map(({ id, model, effort, status, check, changes, workedMs, tokens }) => [
    id,
    oneLine(`${model} ${effort}`),
    status,
    summarizeCheck(check),
    `+${changes?.added ?? 0} -${changes?.removed ?? 0}`,
    `${Math.round(workedMs / 1000)} s`,
    String(tokens),
  ]);
  const table = [HEADINGS, ...rows];
  const widthOf = (column: number) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  for (const row of table) {
    print(
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    );
  }
}
