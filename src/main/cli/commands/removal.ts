import type { Command } from 'commander';
import { removalNotes, type RemovalPreview } from '../../../shared/removal.js';
import { withAgent } from '../agents/lookup.js';
import { examples, ID_HELP, JSON_ROW_HELP, type JsonOption } from '../arguments.js';
import { canAsk, confirm } from '../terminal/dialogue.js';
import { tell } from '../terminal/output.js';
import { printChanged } from '../terminal/status.js';
import { indent, oneLine } from '../terminal/text.js';

interface RemoveOptions extends JsonOption {
  force?: boolean;
  skipTeardown?: boolean;
}

/** Nearly every worktree has ignored files, so a script is held up only for a repository. */
async function mayGoOn(preview: RemovalPreview): Promise<boolean> {
  if (!canAsk()) return preview.repositories.count === 0;
  return !removalNotes(preview).some(({ isLoss }) => isLoss) || confirm('Remove it?');
}

const remove = (typed: string, options: RemoveOptions) =>
  withAgent(typed, async (api, { id }) => {
    const preview = await api.removal.preview({ id });
    for (const { text, names } of removalNotes(preview)) {
      tell([text, ...names.map((name) => indent(oneLine(name)))].join('\n'));
    }
    if (!options.force && !(await mayGoOn(preview))) {
      throw new Error('Nothing was removed. Move out what you want to keep, or pass --force.');
    }
    const { teardownFailure } = await api.removal.remove({
      id,
      skipTeardown: options.skipTeardown,
    });
    if (teardownFailure !== null) {
      throw new Error(
        `${teardownFailure}\nNothing was removed. Fix that, or pass --skip-teardown.`,
      );
    }
    tell(`\`weft restore ${id}\` brings it back.`);
    await printChanged(api, id, options);
  });

export function addRemovalCommands(program: Command): void {
  program
    .command('rm')
    .description('stop an agent and free its worktree, keeping its work for a restore')
    .argument('<id>', ID_HELP)
    .option('--force', 'go on although ignored files or a nested repository would be lost')
    .option('--skip-teardown', "leave out the project's teardown command")
    .option('--json', JSON_ROW_HELP)
    .addHelpText('after', examples('weft rm 3f2'))
    .action(remove);

  program
    .command('restore')
    .description("bring back a removed agent's files, commits and conversation")
    .argument('<id>', ID_HELP)
    .option('--set-up', "run the project's set-up on the agent's files, outside the sandbox")
    .option('--json', JSON_ROW_HELP)
    .addHelpText('after', examples('weft ls --all', 'weft restore 3f2 --set-up'))
    .action((typed: string, options: JsonOption & { setUp?: boolean }) =>
      withAgent(typed, async (api, { id }) => {
        await api.removal.restore({ id, setUp: options.setUp });
        await printChanged(api, id, options);
      }),
    );
}
