import type { Agent, AgentStatus } from '../../../shared/agent.js';
import type { Api } from '../../../shared/contract.js';
import { readAgent } from '../agents/lookup.js';
import { explainStatus, rowOf } from '../agents/reports.js';
import type { JsonOption } from '../arguments.js';
import { type Paint, painterFor, print, printJson, type Style, tell } from './output.js';
import { oneLine, plain } from './text.js';

const STYLES: Record<AgentStatus, Style> = {
  idle: 'dim',
  queued: 'dim',
  starting: 'blue',
  working: 'blue',
  'needs-you': 'yellow',
  stopping: 'blue',
  done: 'green',
  stopped: 'dim',
  interrupted: 'yellow',
  failed: 'red',
};

const STATUS_WIDTH = 'interrupted'.length;

/** A longer title is printed whole, and pushes only its own row. */
const MAX_TITLE_WIDTH = 40;

export const paintStatus = (paint: Paint, status: AgentStatus, width = 0): string =>
  paint(STYLES[status], status.padEnd(width));

export function printAgents(agents: Agent[]): void {
  const paint = painterFor(process.stdout);
  const widest = Math.max(...agents.map(({ title }) => oneLine(title).length));
  const titleWidth = Math.min(widest, MAX_TITLE_WIDTH);
  for (const { id, status, title, branch, closed, removed } of agents) {
    const remarks = [branch, removed ? '(removed)' : closed && '(closed)'].filter(Boolean);
    const cells = [id, paintStatus(paint, status, STATUS_WIDTH), oneLine(title).padEnd(titleWidth)];
    print(
      [...cells, ...remarks.map((each) => paint('dim', oneLine(String(each))))]
        .join('  ')
        .trimEnd(),
    );
  }
}

/** Says why an agent that has come to rest is not done. */
export function tellWhy(agent: Agent): void {
  const why = explainStatus(agent);
  if (why === null) return;
  tell(`${agent.id} ${paintStatus(painterFor(process.stderr), agent.status)}: ${plain(why)}`);
}

/** The result of a command that changed an agent: that agent, as it is now. */
export async function printChanged(api: Api, id: string, { json }: JsonOption): Promise<void> {
  const agent = await readAgent(api, id);
  if (json) printJson(rowOf(agent));
  else printAgents([agent]);
}
