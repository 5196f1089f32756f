import type { Agent } from '../../../shared/agent.js';
import { type Ask, headlineOf } from '../../../shared/ask.js';
import type { Item, Turn } from '../../../shared/timeline.js';

/** One agent in a list. */
export const rowOf = ({ id, title, status, cwd, branch }: Agent) => ({
  id,
  title,
  status,
  cwd,
  branch,
});

const gistOf = (ask: Ask) =>
  ask.kind === 'approval' && ask.command ? `${ask.title} ${ask.command}` : headlineOf(ask);

/** Why an agent that has come to rest is not done. */
export function explainStatus({ status, asks, problem, setup }: Agent): string | null {
  if (status === 'needs-you') {
    return [...asks.map(gistOf), "This waits for the user in Weft's inbox."].join('\n');
  }
  if (problem?.cause === 'setup') return `${problem.message}\n${setup?.output ?? ''}`.trimEnd();
  return status === 'stopped' ? 'It was stopped before it finished.' : (problem?.message ?? null);
}

/** What the agent said in an item, if it is one of speech. */
export function speechOf(item: Item): string | undefined {
  if (item.kind === 'message' || item.kind === 'proposal') return item.text;
  if (item.kind !== 'review') return undefined;
  const findings = item.findings.map((it) => `${it.path}:${it.line}: ${it.title}\n${it.body}`);
  return [item.text, ...findings].join('\n\n');
}

/** Only a turn that is done has one, so that half an answer never passes for the result. */
function answerOf(turn: Turn | undefined): string | null {
  if (turn?.state !== 'done') return null;
  return turn.items.map(speechOf).findLast(Boolean) ?? null;
}

/** Where an agent stands, with the answer of its last turn. */
export const resultOf = (agent: Agent, turns: Turn[]) => ({
  ...rowOf(agent),
  answer: agent.status === 'done' ? answerOf(turns.at(-1)) : null,
  reason: explainStatus(agent),
  check: agent.check?.status ?? null,
});

/** A line for something that the agent did. Nothing for what was said or thought. */
export function stepOf(item: Item): string | undefined {
  const ending = item.state === 'running' || item.state === 'done' ? '' : ` [${item.state}]`;
  if (item.kind === 'command') {
    return `$ ${item.command}${item.exitCode ? ` [exit code ${item.exitCode}]` : ending}`;
  }
  if (item.kind === 'edit') {
    const files = item.files.map(({ path, added, removed }) => `${path} +${added} -${removed}`);
    return `Edit ${files.join(', ')}${ending}`;
  }
  return 'label' in item ? item.label + ending : undefined;
}
