import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Commands } from '../../shared/project.js';
import type { SetupState } from '../../shared/setup.js';
import { Git } from '../git/git.js';
import { copyIgnored } from './copy-ignored.js';
import { runProjectCommand } from './project-command.js';

/** Each report carries all of it to every client. */
const MAX_SHOWN_OUTPUT = 4096;

const SUBMODULES = 'git submodule update --init --recursive';

export interface FolderSetup {
  /** The main checkout. */
  root: string;
  folder: string;
  commands: Commands;
  env: NodeJS.ProcessEnv;
  /** Runs nothing. */
  copyOnly?: boolean;
  /** Copies again whatever has changed in the main checkout, for a folder that nobody works in. */
  refreshesCopies?: boolean;
  signal?: AbortSignal;
  onProgress?: (changes: Partial<SetupState>) => void;
}

/** What setting `folder` up runs outside the sandbox. */
export const stepsOf = (folder: string, { setup }: Commands): string[] => [
  ...(existsSync(join(folder, '.gitmodules')) ? [SUBMODULES] : []),
  ...(setup ? [setup] : []),
];

/** Gives a worktree its ignored files and submodules, then runs `setup`. Safe to repeat. */
export async function setUpFolder(options: FolderSetup): Promise<void> {
  const { root, folder, commands, env, signal, onProgress } = options;
  const git = new Git(Promise.resolve(env));
  const copy = { root, folder, patterns: commands.copy, refreshes: options.refreshesCopies };
  const notes = await copyIgnored(git, copy, signal);
  if (notes.length > 0) onProgress?.({ notes });
  if (options.copyOnly) return;
  for (const command of stepsOf(folder, commands)) {
    onProgress?.({ command, output: '' });
    const { exitCode } = await runProjectCommand(command, {
      cwd: folder,
      env: { ...env, GIT_TERMINAL_PROMPT: '0' },
      signal,
      maxOutputLength: MAX_SHOWN_OUTPUT,
      onOutput: (output) => onProgress?.({ output }),
    });
    if (exitCode === 0) continue;
    throw new Error(`The command ${exitCode ? `ended with exit code ${exitCode}` : 'was killed'}.`);
  }
}
