import { existsSync } from 'node:fs';
import { mkdir, realpath, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import type { WorkspaceChoice } from '../../shared/api/workspace-choice.js';
import { messageOf } from '../../shared/errors.js';
import type { Project } from '../../shared/project.js';
import type { Settings } from '../../shared/settings.js';
import { Git } from '../git/git.js';
import { readStartingPoint } from '../git/head.js';
import { addWorktree, restoreWorktree } from '../git/worktree.js';
import { BRANCH_PREFIX, freeBranchName, slugOf } from './branch-name.js';
import { describeProject } from './folder.js';
import { freePortBlock } from './ports.js';

export const workspaceSchema = z.object({
  cwd: z.string(),
  /** Null when the agent shares the project's own folder. */
  branch: z.string().nullable(),
  /** The first of ten ports that are the agent's own. */
  port: z.int(),
  /** Where the worktree began. Its branch is null if HEAD was detached. */
  base: z.object({ branch: z.string().nullable(), commit: z.string() }).nullable(),
});
export type Workspace = z.infer<typeof workspaceSchema>;

interface WorkspaceOptions {
  agentId: string;
  title: string;
  choice: WorkspaceChoice;
  settings: Pick<Settings, 'branchPrefix' | 'worktreesFolder'>;
  takenPorts: () => number[];
}

interface Repository {
  /** Git fails when two worktrees are added at once. */
  inTurn: LimitFunction;
  /** Branches made here, which a list read before their turn does not show yet. */
  newBranches: string[];
}

function requireFolder({ path }: Project) {
  if (existsSync(path)) return;
  throw new Error(`The project's folder ${path} is gone. Put it back, or open it where it is now.`);
}

/** Gives each agent a place to work. */
export class Workspaces {
  readonly #home: string;
  readonly #git: Git;
  readonly #repositories = new Map<string, Repository>();
  /** Handed out here, though perhaps not yet to be seen in `takenPorts`. */
  readonly #claimedPorts = new Set<number>();

  constructor(home: string, env: Promise<NodeJS.ProcessEnv>) {
    this.#home = home;
    this.#git = new Git(env);
  }

  /** Rejects where a worktree is asked for and cannot be had, leaving nothing behind. */
  async create(project: Project, options: WorkspaceOptions): Promise<Workspace> {
    requireFolder(project);
    const port = freePortBlock([...options.takenPorts(), ...this.#claimedPorts]);
    this.#claimedPorts.add(port);
    if (!options.choice.worktree) return { cwd: project.path, branch: null, port, base: null };
    try {
      return { ...(await this.#createWorktree(project, options)), port };
    } catch (cause) {
      this.#claimedPorts.delete(port);
      const { noWorktrees } = await describeProject(this.#git, project.path);
      throw new Error(noWorktrees ?? `The worktree could not be made: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  /** Brings back a worktree whose folder was deleted, with what was committed on its branch. */
  async restore(project: Project, { cwd, branch }: Workspace): Promise<void> {
    requireFolder(project);
    if (branch === null) return;
    try {
      const { repository } = await this.#startingPoint(project);
      await this.#repositoryAt(repository).inTurn(async () => {
        if (existsSync(join(cwd, '.git'))) return;
        // Refuses unless the folder is empty.
        if (existsSync(cwd)) await rmdir(cwd);
        await mkdir(dirname(cwd), { recursive: true, mode: 0o700 });
        await restoreWorktree(this.#git, project.path, { path: cwd, branch });
      });
    } catch (cause) {
      throw new Error(`The worktree could not be restored from ${branch}: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  async #createWorktree(project: Project, { agentId, title }: WorkspaceOptions) {
    const start = await this.#startingPoint(project);
    const parent = join(this.#home, 'worktrees', slugOf(project.name));
    await mkdir(parent, { recursive: true, mode: 0o700 });
    const cwd = join(await realpath(parent), `${slugOf(title)}-${slugOf(agentId).slice(0, 8)}`);

    const { inTurn, newBranches } = this.#repositoryAt(start.repository);
    return inTurn(async () => {
      const branch = freeBranchName(title, [...start.branches, ...newBranches]);
      await addWorktree(this.#git, project.path, { path: cwd, branch }, start.commit);
      newBranches.push(branch);
      return { cwd, branch, base: { branch: start.branch, commit: start.commit } };
    });
  }

  #startingPoint({ path }: Project) {
    // Git would otherwise settle for a repository further up, which the user has not trusted.
    if (!existsSync(join(path, '.git'))) throw new Error(`${path} is not a git repository.`);
    return readStartingPoint(this.#git, path, BRANCH_PREFIX);
  }

  #repositoryAt(gitFolder: string): Repository {
    const repository = this.#repositories.get(gitFolder) ?? { inTurn: pLimit(1), newBranches: [] };
    this.#repositories.set(gitFolder, repository);
    return repository;
  }
}
