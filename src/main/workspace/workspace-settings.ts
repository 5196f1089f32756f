import { constants, existsSync } from 'node:fs';
import { access, realpath, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { Project } from '../../shared/project.js';
import type { Settings } from '../../shared/settings.js';
import { branchPrefixFault } from './branch-name.js';
import { isInside } from './inside.js';
import { absolutePath } from './typed-path.js';

export type WorkspaceSettings = Pick<Settings, 'branchPrefix' | 'worktreesFolder'>;

const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

/** The one spelling of a folder that need not exist yet, though the user can write there. */
export async function writableFolder(typed: string): Promise<string> {
  const path = absolutePath(typed);
  const existing = nearestExisting(path);
  if (!(await stat(existing)).isDirectory())
    throw new Error(`${existing} is a file, not a folder.`);
  await access(existing, constants.W_OK).catch(() => {
    throw new Error(`You cannot write to ${existing}. Choose another folder.`);
  });
  return join(await realpath(existing), relative(existing, path));
}

/** Rejects with what is wrong with those of the two settings that are given. */
export async function checkWorkspaceSettings(
  { branchPrefix = '', worktreesFolder }: Partial<WorkspaceSettings>,
  projects: Pick<Project, 'name' | 'path'>[],
): Promise<void> {
  const fault = branchPrefixFault(branchPrefix);
  if (fault) throw new Error(fault);
  if (!worktreesFolder) return;
  const folder = await writableFolder(worktreesFolder);
  const around = projects.find(({ path }) => isInside(path, folder));
  if (!around) return;
  throw new Error(
    `Worktrees in ${folder} would be part of ${around.name}’s own files. Choose a folder outside it.`,
  );
}
