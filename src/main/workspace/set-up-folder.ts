import type { Commands } from '../../shared/project.js';
import type { SetupState } from '../../shared/setup.js';
import { Git } from '../git/git.js';
import { hasSubmodules, initSubmodules } from '../git/submodules.js';
import { copyIgnored } from './copy-ignored.js';
import { runProjectCommand } from './project-command.js';

/** Each report carries all of it to every client. */
const MAX_SHOWN_OUTPUT = 4096;

export interface FolderSetup {
  /** The main checkout. */
  root: string;
  folder: string;
  commands: Commands;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  onProgress?: (changes: Partial<SetupState>) => void;
}

/** Gives a worktree its ignored files and submodules, then runs `setup`. Safe to repeat. */
export async function setUpFolder(options: FolderSetup): Promise<void> {
  const { root, folder, commands, env, signal, onProgress } = options;
  const git = new Git(Promise.resolve(env));
  const notes = await copyIgnored(git, { root, folder, patterns: commands.copy }, signal);
  if (notes.length > 0) onProgress?.({ notes });
  if (hasSubmodules(folder)) {
    onProgress?.({ command: 'git submodule update --init --recursive' });
    await initSubmodules(git, folder);
  }
  if (!commands.setup) return;
  onProgress?.({ command: commands.setup });
  const { exitCode } = await runProjectCommand(commands.setup, {
    cwd: folder,
    env,
    signal,
    maxOutputLength: MAX_SHOWN_OUTPUT,
    onOutput: (output) => onProgress?.({ output }),
  });
  if (exitCode === 0) return;
  throw new Error(`The command ${exitCode ? `ended with exit code ${exitCode}` : 'was killed'}.`);
}
