import type { Command } from 'commander';
import { withApi } from '../agents/connection.js';
import { listAgents, listEveryAgent } from '../agents/lookup.js';
import { readFleet } from '../agents/mirror.js';
import { rowOf } from '../agents/reports.js';
import { examples } from '../arguments.js';
import { printJson, tell } from '../terminal/output.js';
import { printAgents } from '../terminal/status.js';

export function addLsCommand(program: Command): void {
  program
    .command('ls')
    .description('list the agents on the wall')
    .option('-a, --all', 'include closed and removed agents')
    .option('--json', 'print [{id, title, status, cwd, branch}]')
    .addHelpText('after', examples('weft ls', `weft ls --json | jq -r '.[].id'`))
    .action(async ({ all, json }: { all?: boolean; json?: boolean }) => {
      const agents = all ? await withApi(listEveryAgent) : listAgents(await withApi(readFleet));
      if (json) printJson(agents.map(rowOf));
      else if (agents.length > 0) printAgents(agents);
      else tell('No agents. Start one with `weft run <prompt>`.');
    });
}
