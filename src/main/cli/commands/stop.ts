import type { Command } from 'commander';
import { withAgent } from '../agents/lookup.js';
import { examples, ID_HELP, JSON_ROW_HELP, type JsonOption } from '../arguments.js';
import { printChanged } from '../terminal/status.js';

export function addStopCommand(program: Command): void {
  program
    .command('stop')
    .description('stop an agent, and return once its processes are gone')
    .argument('<id>', ID_HELP)
    .option('--json', JSON_ROW_HELP)
    .addHelpText('after', examples('weft stop 3f2'))
    .action((typed: string, options: JsonOption) =>
      withAgent(typed, async (api, { id }) => {
        await api.agents.stop({ id });
        await printChanged(api, id, options);
      }),
    );
}
