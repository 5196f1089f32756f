import type { Command } from 'commander';
import {
  BACKGROUND_HOST_COMMAND,
  dataFolder,
  joinHost,
  runBackgroundHost,
} from '../../client/index.js';
import { examples } from '../arguments.js';
import { UsageError } from '../exit.js';

export function addHostCommands(program: Command): void {
  program
    .command('connect')
    .description('carry the API on stdio, for a Weft on another machine')
    .addHelpText('after', examples('ssh box weft connect', 'docker exec -i box weft connect'))
    .action(() => {
      if (!process.stdin.isTTY) return joinHost(dataFolder(), process.stdin, process.stdout);
      throw new UsageError('`weft connect` is for another Weft to run, with no terminal (no -t).');
    });

  program
    .command(BACKGROUND_HOST_COMMAND, { hidden: true })
    .action(() => runBackgroundHost(dataFolder()));
}
