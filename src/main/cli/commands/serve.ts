import type { Command } from 'commander';
import { examples, parseFolder, parsePort } from '../arguments.js';
import { serveOnWeb } from '../web.js';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run with no window, and print an address for the browser')
    .argument('[folder]', 'a project to open', parseFolder)
    .option('--port <number>', 'the port on 127.0.0.1 (default: any free one)', parsePort)
    .addHelpText('after', examples('weft serve', 'weft serve ~/shop --port 4000'))
    .action(async (folder: string | undefined, { port = 0 }: { port?: number }) => {
      await serveOnWeb({ host: 'local', folder }, port);
    });
}
