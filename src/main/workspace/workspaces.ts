import { existsSync, realpathSync } from 'node:fs';
import { mkdir, realpath, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import type { WorkspaceChoice } from '../../shared/api/workspace-choice.js';
import { messageOf } from '../../shared/errors.js';
import type { Project } from '../../shared/project.js';
import type { StartingChoices } from '../../shared/setup.js';
import { listBranches, trackRemote } from '../git/branches.js';
import { Git } from '../git/git.js';
import { repositoryOf } from '../git/git-folder.js';
import { readStartingPoint } from '../git/head.js';
import { addWorktree, checkOutBranch, deleteBranch, discardWorktree } from '../git/worktree.js';
import type { Arrival } from './arrival.js';
import { freeBranchName, slugOf } from './branch-name.js';
import { describeProject } from './folder.js';
import { rebuildWorktree } from './rebuild-worktree.js';
import { copyUncommitted, countUncommitted, reapplyUncommitted } from './uncommitted.js';
import {
  checkWorkspaceSettings,
  type WorkspaceSettings,
  writableFolder,
} from './workspace-settings.js';
import { planWorktree, type WorktreePlan } from './worktree-plan.js';

export const workspaceSchema = z.object({
  cwd: z.string(),
  /** Null when the agent shares the project's own folder. */
  branch: z.string().nullable(),
  /** The first of ten ports that are the agent's own. */
  port: z.int(),
  /** Where the worktree began. Its branch is null if HEAD was detached. */
  base: z.object({ branch: z.string().nullable(), commit: z.string() }).nullable(),
  /** The commit that its diff is measured from: the base's, plus any changes that were copied in. */
  start: z.string().nullable(),
  /** False for a branch that was taken over, which Weft never deletes. */
  ownsBranch: z.boolean(),
  /** It began with another agent's work in it. */
  isFork: z.boolean(),
});
export type Workspace = z.infer<typeof workspaceSchema>;

interface WorkspaceOptions {
  agentId: string;
  title: string;
  choice: WorkspaceChoice;
  settings: WorkspaceSettings;
  /** Begins at a commit of another agent's, with that agent's `base` and `start`. */
  from?: Omit<WorktreePlan, 'takeOver'>;
  port: number;
  /** Hears what is about to be made. If it rejects, nothing is. */
  announce?: (arrival: Arrival) => Promise<void>;
}

interface Repository {
  /** Git fails when two worktrees are added at once. */
  inTurn: LimitFunction;
  /** Branches made here, which a list read before their turn does not show yet. */
  newBranches: string[];
}

const SHARED = { branch: null, base: null, start: null, ownsBranch: false, isFork: false };

function requireFolder({ path }: Project) {
  if (existsSync(path)) return;
  throw new Error(`The project's folder ${path} is gone. Put it back, or open it where it is now.`);
}

/** Gives each agent a place to work. */
export class Workspaces {
  readonly #home: string;
  readonly #git: Git;
  readonly #repositories = new Map<string, Repository>();

  constructor(home: string, env: Promise<NodeJS.ProcessEnv>, quitting?: AbortSignal) {
    this.#home = home;
    this.#git = new Git(env, quitting);
  }

  /** Rejects where a worktree is asked for and cannot be had, leaving nothing behind. */
  async create(project: Project, options: WorkspaceOptions): Promise<Workspace> {
    requireFolder(project);
    const { worktree, baseBranch, takeOver } = options.choice;
    if (!worktree && (baseBranch ?? takeOver) !== undefined) {
      throw new Error(
        'An agent in the main checkout works on the branch that is checked out there.',
      );
    }
    const { port } = options;
    if (!worktree) return { ...SHARED, cwd: project.path, port };
    try {
      return { ...(await this.#createWorktree(project, options)), port };
    } catch (cause) {
      const { noWorktrees } = await describeProject(this.#git, project.path);
      throw new Error(noWorktrees ?? `The worktree could not be made: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  /** Brings back a worktree whose folder was deleted, with the tree `exact` or else its branch. */
  async restore(project: Project, workspace: Workspace, exact?: string): Promise<void> {
    const { cwd, branch, base, start } = workspace;
    requireFolder(project);
    if (branch === null) return;
    try {
      await this.inTurn(project, async () => {
        if (existsSync(join(cwd, '.git'))) return;
        // Refuses unless the folder is empty.
        if (existsSync(cwd)) await rmdir(cwd);
        await mkdir(dirname(cwd), { recursive: true, mode: 0o700 });
        await rebuildWorktree(this.#git, project.path, { path: cwd, branch }, async (at, files) => {
          if (exact) await files.restore(exact);
          else if (base && start) await reapplyUncommitted(this.#git, at, base.commit, start);
        });
      });
    } catch (cause) {
      throw new Error(`The worktree could not be restored from ${branch}: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  async startingChoices({ path, noWorktrees }: Project): Promise<StartingChoices> {
    if (noWorktrees !== null) throw new Error(noWorktrees);
    const [branches, uncommittedFiles] = await Promise.all([
      listBranches(this.#git, path),
      countUncommitted(this.#git, path),
    ]);
    return { ...branches, uncommittedFiles };
  }

  /** Runs work on a repository's worktrees or branches when no other such work is running. */
  async inTurn<T>(project: Project, work: () => Promise<T>): Promise<T> {
    return this.#repositoryOf(project).inTurn(work);
  }

  async #createWorktree(project: Project, options: WorkspaceOptions) {
    const { agentId, title, choice, settings, from } = options;
    const [git, root] = [this.#git, project.path];
    const { inTurn, newBranches } = this.#repositoryOf(project);
    const head = await readStartingPoint(git, root);
    await checkWorkspaceSettings(settings, [project]);
    const plan: WorktreePlan = from ?? (await planWorktree(git, root, head, choice));
    const { commit, base, takeOver } = plan;
    const cwd = await this.#placeFor(project, options);

    return inTurn(async () => {
      const existing = [...head.branches, ...newBranches];
      const branch = takeOver?.name ?? freeBranchName(title, existing, settings.branchPrefix);
      const worktree = { path: cwd, branch };
      await options.announce?.({
        root,
        ...worktree,
        commit,
        isNewBranch: takeOver?.remote !== null,
      });
      if (takeOver?.remote === null) await checkOutBranch(git, root, worktree);
      else await addWorktree(git, root, worktree, { commit, hooks: !from && !takeOver });
      if (takeOver?.remote) await trackRemote(git, root, takeOver.remote, branch);
      let { start } = plan;
      try {
        const copy = { agentId, root, cwd, commit, scratch: dirname(cwd) };
        if (choice.copyUncommitted && !from) start = await copyUncommitted(git, copy);
      } catch (error) {
        await discardWorktree(git, root, cwd);
        await deleteBranch(git, root, branch, commit);
        throw error;
      }
      newBranches.push(branch);
      return { cwd, branch, base, start, ownsBranch: !takeOver, isFork: from !== undefined };
    });
  }

  async #placeFor(project: Project, { agentId, title, settings }: WorkspaceOptions) {
    const folder = settings.worktreesFolder
      ? await writableFolder(settings.worktreesFolder)
      : join(this.#home, 'worktrees');
    const parent = join(folder, slugOf(project.name));
    await mkdir(parent, { recursive: true, mode: 0o700 });
    return join(await realpath(parent), `${slugOf(title)}-${slugOf(agentId).slice(0, 8)}`);
  }

  #repositoryOf({ path }: Project): Repository {
    // Git would otherwise settle for a repository further up, which the user has not trusted.
    if (!existsSync(join(path, '.git'))) throw new Error(`${path} is not a git repository.`);
    const gitFolder = realpathSync.native(repositoryOf(path));
    const repository = this.#repositories.get(gitFolder) ?? { inTurn: pLimit(1), newBranches: [] };
    this.#repositories.set(gitFolder, repository);
    return repository;
  }
}
