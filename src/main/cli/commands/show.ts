import type { Command } from 'commander';
import type { Agent } from '../../../shared/agent.js';
import type { Turn } from '../../../shared/timeline.js';
import { readTurns, withAgent } from '../agents/lookup.js';
import { describeCheck, readCheck, receiptOf } from '../agents/receipts.js';
import { explainStatus, resultOf } from '../agents/reports.js';
import { examples, ID_HELP, type JsonOption } from '../arguments.js';
import { painterFor, print, printJson } from '../terminal/output.js';
import { paintStatus } from '../terminal/status.js';
import { StepWriter } from '../terminal/steps.js';
import { indent, oneLine, plain } from '../terminal/text.js';

function printAgent(agent: Agent, turns: Turn[]) {
  const paint = painterFor(process.stdout);
  const printPrompt = (text: string) => print(paint('cyan', indent(plain(text), '> ')));
  const { id, title, status, model, effort, access, cwd, branch, outbox } = agent;
  print(paint('bold', oneLine(title)));
  print(`${id}  ${paintStatus(paint, status)}  ${oneLine(`${model} ${effort}, ${access}`)}`);
  print(oneLine(branch ? `${cwd} on ${branch}` : cwd));

  const steps = new StepWriter(process.stdout);
  for (const [at, turn] of turns.entries()) {
    print(paint('bold', `\nTurn ${at + 1}: ${turn.state}`));
    for (const item of turn.items) {
      if (item.kind === 'user') printPrompt(item.text);
      else steps.catchUp([{ ...turn, items: [item] }]);
      steps.endLine();
    }
  }
  if (outbox.length > 0) print(paint('bold', '\nQueued'));
  for (const { text } of outbox) printPrompt(text);
  if (agent.check) print(`\n${oneLine(describeCheck(agent.check))}`);
  const why = explainStatus(agent);
  if (why !== null) print(`\n${plain(why)}`);
}

export function addShowCommand(program: Command): void {
  program
    .command('show')
    .description("print an agent's state, conversation and receipt")
    .argument('<id>', ID_HELP)
    .option('--json', 'print the agent with every item of every turn')
    .addHelpText('after', examples('weft show 3f2', 'weft show 3f2 --json | jq -r .answer'))
    .action((typed: string, { json }: JsonOption) =>
      withAgent(typed, async (api, agent) => {
        const [turns, report] = await Promise.all([
          readTurns(api, agent.id),
          readCheck(api, agent),
        ]);
        if (!json) return printAgent({ ...agent, check: report.check }, turns);
        printJson({ ...agent, ...resultOf(agent, turns), check: receiptOf(report), turns });
      }),
    );
}
