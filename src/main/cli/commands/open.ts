import type { Command } from 'commander';
import { messageOf } from '../../../shared/errors.js';
import type { Destination } from '../../client/index.js';
import { examples, parseFolder } from '../arguments.js';
import { runDesktop } from '../desktop.js';
import { serveOnWeb } from '../web.js';

async function openInBrowser(destination: Destination) {
  const launchUrl = await serveOnWeb(destination, 0);
  const { default: open } = await import('open');
  await open(launchUrl).catch(() => console.error('No browser started. Open the address above.'));
}

async function openApp(destination: Destination) {
  try {
    await runDesktop(destination);
  } catch (error) {
    console.error(`${messageOf(error)}, so Weft opens in the browser.`);
    await openInBrowser(destination);
  }
}

export function addOpenCommands(program: Command): void {
  program
    .argument('[folder]', 'a project to open the app on', parseFolder)
    .action((folder?: string) => openApp({ host: 'local', folder }));

  program
    .command('demo')
    .description('open the app on a scripted model, with no account or network')
    .addHelpText('after', examples('weft demo'))
    .action(() => openApp({ host: 'demo' }));
}
