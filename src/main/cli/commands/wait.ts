import type { Command } from 'commander';
import { withApi } from '../agents/connection.js';
import { waitFor } from '../agents/lookup.js';
import { rowOf } from '../agents/reports.js';
import { examples, type JsonOption } from '../arguments.js';
import { exitCodeFor } from '../exit.js';
import { printJson } from '../terminal/output.js';
import { printAgents, tellWhy } from '../terminal/status.js';

export function addWaitCommand(program: Command): void {
  program
    .command('wait')
    .description('wait until agents have nothing queued or running, or need you')
    .argument('<id...>', "the agents' ids, or the start of each")
    .option('--json', 'print [{id, title, status, cwd, branch}]')
    .addHelpText('after', examples('weft wait 3f2 a81 && echo "Both are done"'))
    .action(async (typed: string[], { json }: JsonOption) => {
      const agents = await withApi((api) => waitFor(api, typed));
      if (json) printJson(agents.map(rowOf));
      else printAgents(agents);
      for (const agent of agents) tellWhy(agent);
      process.exitCode = exitCodeFor(agents);
    });
}
