import type { Command } from 'commander';
import { examples, parseAttempts, parseFolder, PROMPT_HELP } from '../arguments.js';
import type { RunOptions } from '../run/run.js';

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('start an agent, follow its turn and print its answer')
    .argument('<prompt...>', PROMPT_HELP)
    .option('--cwd <folder>', 'the project (default: this folder)', parseFolder)
    .option('--model <name>', 'the model (default: as in Settings)')
    .option('--effort <level>', 'the reasoning effort (default: as in Settings)')
    .option('--read-only', 'let the agent change no file')
    .option('--no-worktree', "work in the project's own folder")
    .option('--attempts <number>', 'run the prompt that many times, side by side', parseAttempts)
    .option('--trust', 'trust the folder, and confirm the commands in its weft.json')
    .option('--detach', 'print only the id, and leave the agent at work')
    .option('--json', 'print {id, title, status, cwd, branch, answer, reason, check}')
    .addHelpText(
      'after',
      examples(
        'weft run "Fix the failing test"',
        'weft run --read-only - < review.md > findings.md',
        'weft run --attempts 3 --effort low,medium,high "Speed up the import"',
        'id=$(weft run --detach "Update the docs") && weft wait $id',
      ),
    )
    .action(async (words: string[], options: RunOptions) => {
      const { run } = await import('../run/run.js');
      await run(words, options);
    });
}
