import { messageOf } from '../../shared/errors.js';
import { NO_COMMANDS, type Project } from '../../shared/project.js';
import { COMMAND_NAMES, type CommandsView } from '../../shared/setup.js';
import { proposeCommands } from './proposal.js';
import { readWeftJson } from './weft-json.js';

const SETTLED = { unconfirmed: [], fault: null };

/** Reads the main checkout and never a worktree, whose files an agent can write. */
export async function viewCommands({ path, confirmed }: Project): Promise<CommandsView> {
  try {
    const commands = await readWeftJson(path);
    if (commands) {
      const unconfirmed = COMMAND_NAMES.filter(
        (name) => commands[name] && commands[name] !== confirmed?.commands[name],
      );
      return { source: 'weft.json', commands, unconfirmed, fault: null };
    }
  } catch (error) {
    return { ...SETTLED, source: 'weft.json', commands: NO_COMMANDS, fault: messageOf(error) };
  }
  return confirmed && !confirmed.isFromFile
    ? { ...SETTLED, source: 'settings', commands: confirmed.commands }
    : { ...SETTLED, source: 'proposal', commands: await proposeCommands(path) };
}
