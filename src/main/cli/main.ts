#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { messageOf } from '../../shared/errors.js';
import { manifestPath } from '../client/index.js';
import { addOpenCommands } from './commands/open.js';
import { addServeCommand } from './commands/serve.js';
import { EXIT_CODES, fail } from './exit.js';

/** Each adds its own commands, and loads anything heavy only when one of them runs. */
const COMMANDS = [addOpenCommands, addServeCommand];

const manifest = JSON.parse(readFileSync(manifestPath(), 'utf8')) as {
  version: string;
  description: string;
};

const program = new Command('weft')
  .description(manifest.description)
  .version(manifest.version)
  .helpCommand(true)
  .showHelpAfterError('Run `weft --help` for usage.')
  .exitOverride();
for (const addTo of COMMANDS) addTo(program);

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) fail(messageOf(error));
  else if (error.exitCode !== EXIT_CODES.done) process.exitCode = EXIT_CODES.wrongUsage;
});
