import type { Command } from 'commander';
import { readAgent, withAgent } from '../agents/lookup.js';
import { rowOf } from '../agents/reports.js';
import { examples, ID_HELP, type JsonOption, parseCount } from '../arguments.js';
import { UsageError } from '../exit.js';
import { painterFor, print, printJson, type Style, tell } from '../terminal/output.js';
import { indent, oneLine, plain } from '../terminal/text.js';

interface RewindOptions extends JsonOption {
  undo?: boolean;
}

const LINE_STYLES: Partial<Record<string, Style>> = { '+': 'green', '-': 'red', '@': 'cyan' };

function printPatch(patch: string) {
  if (patch === '') return tell('Nothing has changed.');
  const paint = painterFor(process.stdout);
  const lines = plain(patch).replace(/\n$/, '').split('\n');
  const painted = lines.map((line) => {
    const style = line.startsWith('diff ') ? 'bold' : LINE_STYLES[line.charAt(0)];
    return style ? paint(style, line) : line;
  });
  print(painted.join('\n'));
}

const diff = (typed: string, { turn, json }: JsonOption & { turn?: number }) =>
  withAgent(typed, async (api, { id }) => {
    const patch = Buffer.from(await api.review.patch({ id, turn, encoding: 'base64' }), 'base64');
    if (json) printJson({ id, patch: patch.toString() });
    else if (process.stdout.isTTY) printPatch(patch.toString());
    // `git apply` needs the very bytes, whatever the files' encoding.
    else process.stdout.write(patch);
  });

async function rewind(typed: string, turn: number | undefined, { undo, json }: RewindOptions) {
  if (Boolean(undo) === (turn !== undefined)) throw new UsageError('Give either a turn or --undo.');
  await withAgent(typed, async (api, { id }) => {
    const { restored, kept } = await (turn === undefined
      ? api.review.undoRewind({ id })
      : api.review.rewind({ id, turn }));
    if (json) return printJson({ ...rowOf(await readAgent(api, id)), restored, kept });
    print(`Files restored: ${restored}.`);
    if (kept.length > 0) print('Left as they are, because someone else may have changed them:');
    for (const path of kept) print(indent(oneLine(path)));
    if (!undo) tell(`\`weft rewind ${id} --undo\` takes this back.`);
  });
}

export function addReviewCommands(program: Command): void {
  program
    .command('diff')
    .description("print an agent's changes as a patch")
    .argument('<id>', ID_HELP)
    .option('--turn <number>', 'only what that turn changed', parseCount)
    .option('--json', 'print {id, patch}')
    .addHelpText('after', examples('weft diff 3f2 --turn 2', 'weft diff 3f2 | git apply'))
    .action(diff);

  program
    .command('rewind')
    .description("return an agent's files and conversation to just before a turn")
    .argument('<id>', ID_HELP)
    .argument('[turn]', 'the turn, as `weft show` numbers it', parseCount)
    .option('--undo', 'take the last rewind back')
    .option('--json', 'print {id, title, status, cwd, branch, restored, kept}')
    .addHelpText('after', examples('weft rewind 3f2 2', 'weft rewind 3f2 --undo'))
    .action(rewind);
}
