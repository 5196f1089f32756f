import type { Command } from 'commander';
import { withAgent } from '../agents/lookup.js';
import { examples, ID_HELP, JSON_ROW_HELP, type JsonOption, PROMPT_HELP } from '../arguments.js';
import { readPrompt } from '../prompt.js';
import { printChanged } from '../terminal/status.js';

export function addSendCommand(program: Command): void {
  program
    .command('send')
    .description('give an agent another prompt, which queues during a turn')
    .argument('<id>', ID_HELP)
    .argument('<prompt...>', PROMPT_HELP)
    .option('--steer', 'hand it to the running turn')
    .option('--json', JSON_ROW_HELP)
    .addHelpText('after', examples('weft send 3f2 "Add a test" && weft wait 3f2'))
    .action(async (typed: string, words: string[], options: JsonOption & { steer?: boolean }) => {
      const text = await readPrompt(words);
      await withAgent(typed, async (api, { id }) => {
        await api.agents.send({ id, text, steer: options.steer });
        await printChanged(api, id, options);
      });
    });
}
