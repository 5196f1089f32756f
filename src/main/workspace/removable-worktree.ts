import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Listing } from '../../shared/removal.js';
import { findBranch, listBranches } from '../git/branches.js';
import { Git, ignoreRefusal } from '../git/git.js';
import { readHead } from '../git/head.js';
import { findLeftOut } from '../git/left-out.js';
import type { Snapshots } from '../git/snapshots.js';
import { findUnlanded } from '../git/unlanded.js';
import { deleteBranch } from '../git/worktree.js';
import { withLaterCommits } from './checkpoints/catch-up.js';
import type { Checkpoint } from './checkpoints/record.js';
import { discardUnfinished } from './rebuild-worktree.js';
import type { Workspace } from './workspaces.js';

const LISTED = 12;

export const tipSchema = z.object({ branch: z.string(), commit: z.string() });
type Tip = z.infer<typeof tipSchema>;

const depthOf = (path: string) => path.replace(/\/$/, '').split('/').length;

/** The top comes first, so that a `.env` is not crowded out by caches further down. */
const listingOf = (paths: string[]): Listing => ({
  count: paths.length,
  first: paths.toSorted((a, b) => depthOf(a) - depthOf(b)).slice(0, LISTED),
});

const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** The git side of taking away a worktree that Weft made, and of putting it back. */
export class RemovableWorktree {
  readonly folder: string;
  readonly #git: Git;
  readonly #root: string;
  readonly #workspace: Workspace;
  readonly #branch: string;
  readonly #start: string;

  /** Undefined for the project's own folder, and for whatever the user has put in a worktree's place. */
  static of(
    env: Promise<NodeJS.ProcessEnv>,
    root: string,
    workspace: Workspace,
  ): RemovableWorktree | undefined {
    const { cwd, branch, start } = workspace;
    const folder = statOf(cwd);
    const isOwn = !folder || (folder.isDirectory() && statOf(join(cwd, '.git'))?.isFile());
    if (!isOwn || branch === null || start === null || cwd === root) return undefined;
    return new RemovableWorktree(new Git(env), root, { ...workspace, branch, start });
  }

  private constructor(
    git: Git,
    root: string,
    workspace: Workspace & Record<'branch' | 'start', string>,
  ) {
    this.folder = workspace.cwd;
    this.#git = git;
    this.#root = root;
    this.#workspace = workspace;
    this.#branch = workspace.branch;
    this.#start = workspace.start;
  }

  get exists(): boolean {
    return existsSync(this.folder);
  }

  /** What is checked out, which need not be the branch that it began on. */
  async tip(): Promise<Tip> {
    const head = this.exists ? await readHead(this.#git, this.folder) : undefined;
    const commit = head?.commit ?? (await this.#resolve(`refs/heads/${this.#branch}`));
    return { branch: head?.branch ?? this.#branch, commit: commit ?? this.#start };
  }

  /** For a folder that is gone, whose branch may have moved on since its last checkpoint. */
  async catchUp(repository: Snapshots, checkpoint: Checkpoint) {
    return withLaterCommits(this.#git, repository, checkpoint, (await this.tip()).commit);
  }

  startTree(): Promise<string | undefined> {
    return this.#resolve(`${this.#start}^{tree}`);
  }

  /** `tree` holds its files, if they are known. */
  async unlanded(tree: string | undefined) {
    const { commit: head } = await this.tip();
    const { files, commits } = await findUnlanded(this.#git, this.#root, {
      tree: tree ?? `${head}^{tree}`,
      head,
      start: this.#start,
      base: this.#workspace.base?.branch ?? null,
    });
    return { files: listingOf(files), commits };
  }

  /** Call it after a checkpoint. */
  async leftOut(snapshots: () => Snapshots) {
    const found = this.exists ? await findLeftOut(await snapshots().checkout()) : undefined;
    return {
      ignored: listingOf(found?.ignored ?? []),
      repositories: listingOf(found?.repositories ?? []),
    };
  }

  /** Saves commits from git's garbage collection, whatever becomes of their branch. */
  async keep(owner: string, { commit }: Tip): Promise<void> {
    await this.#git.text(this.#root, ['update-ref', `refs/weft/${owner}/${commit}`, commit]);
  }

  /** Once its folder is gone. The branch goes too if Weft made it and the base has all of it. */
  async unregister(tip: Tip): Promise<void> {
    await discardUnfinished(this.#git, this.#root, this.folder);
    // An editor may have made the folder again to save a file, and git then refuses.
    await this.#git.text(this.#root, ['worktree', 'remove', this.folder]).catch(ignoreRefusal);
    if (!this.#workspace.ownsBranch || tip.branch !== this.#branch) return;
    const { branches } = await listBranches(this.#git, this.#root);
    if (branches.some(({ name, isCheckedOut }) => name === tip.branch && isCheckedOut)) return;
    const { commits } = await this.unlanded(undefined);
    if (commits === 0) await deleteBranch(this.#git, this.#root, tip.branch, tip.commit);
  }

  /** A branch at `tip` to check out: its own, unless that has moved or is in use by now. */
  async branchAt({ branch, commit }: Tip): Promise<string> {
    await discardUnfinished(this.#git, this.#root, this.folder);
    const { branches } = await listBranches(this.#git, this.#root);
    const own = branches.find(({ name }) => name === branch);
    if (own?.isCheckedOut === false) {
      if ((await findBranch(this.#git, this.#root, branch)).commit === commit) return branch;
    }
    const taken = new Set(branches.map(({ name }) => name));
    let name = branch;
    for (let count = 2; taken.has(name); count++) name = `${branch}-${count}`;
    await this.#git.text(this.#root, ['branch', '--no-track', '--', name, commit]);
    return name;
  }

  #resolve(revision: string) {
    return this.#git.text(this.#root, ['rev-parse', '--verify', revision]).catch(ignoreRefusal);
  }
}
