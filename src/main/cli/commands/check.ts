import { stripVTControlCharacters } from 'node:util';
import type { Command } from 'commander';
import { withAgent } from '../agents/lookup.js';
import { describeCheck, receiptOf } from '../agents/receipts.js';
import { examples, ID_HELP, type JsonOption } from '../arguments.js';
import { EXIT_CODES, fail } from '../exit.js';
import { print, printJson, tell } from '../terminal/output.js';
import { oneLine, plain } from '../terminal/text.js';

const check = (typed: string, { again, json }: JsonOption & { again?: boolean }) =>
  withAgent(typed, async (api, { id }) => {
    await api.checks.start({ id, again });
    process.once('SIGINT', () => void api.checks.cancel({ id }).catch(fail));
    tell('Checking…');
    const report = await api.checks.read({ id, wait: true });
    const output = plain(stripVTControlCharacters(report.output)).trimEnd();
    if (json) printJson({ id, ...receiptOf(report) });
    else {
      if (output !== '') print(`${output}\n`);
      print(report.check ? oneLine(describeCheck(report.check)) : 'The check was cancelled.');
    }
    process.exitCode = report.check?.status === 'passed' ? EXIT_CODES.done : EXIT_CODES.failed;
  });

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description("run the project's check on an agent's code, in the sandbox")
    .argument('<id>', ID_HELP)
    .option('--again', 'run it even if this code has passed')
    .option('--json', 'print {id, status, reason, base, receipt}')
    .addHelpText('after', examples('weft check 3f2 && weft land 3f2', 'weft check 3f2 --again'))
    .action(check);
}
