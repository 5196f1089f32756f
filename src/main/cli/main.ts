#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { codeOf } from '../../shared/errors.js';
import { readManifest } from '../client/index.js';
import { examples } from './arguments.js';
import { addCheckCommand } from './commands/check.js';
import { addHostCommands } from './commands/connect.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addLandCommand } from './commands/land.js';
import { addLsCommand } from './commands/ls.js';
import { addMcpCommand } from './commands/mcp.js';
import { addOpenCommands } from './commands/open.js';
import { addRemovalCommands } from './commands/removal.js';
import { addReviewCommands } from './commands/review.js';
import { addRunCommand } from './commands/run.js';
import { addSendCommand } from './commands/send.js';
import { addServeCommand } from './commands/serve.js';
import { addShowCommand } from './commands/show.js';
import { addStopCommand } from './commands/stop.js';
import { addWaitCommand } from './commands/wait.js';
import { EXIT_CODES, fail } from './exit.js';

/** Each adds its own commands, and loads anything heavy only when one of them runs. */
const COMMANDS = [
  addOpenCommands,
  addServeCommand,
  addRunCommand,
  addLsCommand,
  addShowCommand,
  addSendCommand,
  addStopCommand,
  addWaitCommand,
  addReviewCommands,
  addCheckCommand,
  addLandCommand,
  addRemovalCommands,
  addMcpCommand,
  addHostCommands,
  addDoctorCommand,
];

const EXIT_HELP = 'Exit codes: 0 done, 1 failed or stopped, 2 wrong usage, 3 the agent needs you.';

const { description, version } = readManifest();

const program = new Command('weft')
  .description(description)
  .version(version)
  .helpCommand(true)
  .addHelpText('after', examples('weft .', 'weft run "Fix the failing test"', 'weft help run'))
  .addHelpText('afterAll', `\n${EXIT_HELP}`)
  .showHelpAfterError('Run `weft --help` for usage.')
  .exitOverride();
for (const addTo of COMMANDS) addTo(program);

// A reader such as `head` may leave before the output ends.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') process.exitCode = EXIT_CODES.failed;
  });
}

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) fail(error);
  else if (error.exitCode !== EXIT_CODES.done) process.exitCode = EXIT_CODES.wrongUsage;
});
