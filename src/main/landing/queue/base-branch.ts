import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '../../../shared/errors.js';
import { nameSome } from '../../../shared/words.js';
import { trackRemote } from '../../git/branches.js';
import { type Git, ignoreRefusal } from '../../git/git.js';
import { gitFolderOf, repositoryOf } from '../../git/git-folder.js';
import { holdingLocks } from '../../git/own-locks.js';
import { statOf } from '../../git/swap-file.js';
import { listTips, type Tip } from '../../git/tips.js';
import { type Change, nameOf, SUBMODULE } from '../../git/trees.js';
import { findOverwritten } from '../../git/write-files.js';
import { findUnlike, takeBackHalfMove } from './half-move.js';
import { Obstacle } from './obstacle.js';
import { changesBetween } from './scripts.js';

export interface Move {
  from: string;
  to: string;
}

interface BranchCheckout {
  folder: string;
  commit: string;
}

const STATUS = ['status', '--porcelain', '-z', '--no-renames', '-uno', '--ignore-submodules=dirty'];
const UNDER_WAY = { MERGE_HEAD: 'merge', CHERRY_PICK_HEAD: 'cherry-pick', REVERT_HEAD: 'revert' };
const REBASES = ['rebase-merge', 'rebase-apply'];

const indexLockOf = (folder: string) => join(gitFolderOf(folder), 'index.lock');

/** The untracked files that `changes` would replace. Git itself protects none that is ignored. */
async function findReplaced(folder: string, changes: Change[]) {
  const files = changes.filter(({ from, to }) => (to ?? from)?.mode !== SUBMODULE);
  const deleted = new Map(
    files.filter(({ to }) => !to).map(({ path }) => [nameOf(path).toLowerCase(), path]),
  );
  const replaced: string[] = [];
  for (const path of await findOverwritten(folder, files)) {
    // Where case does not count, a file that is renamed to another case seems to be there already.
    const old = deleted.get(nameOf(path).toLowerCase());
    const isRenamed = old && (await statOf(folder, old))?.ino === (await statOf(folder, path))?.ino;
    if (!isRenamed) replaced.push(nameOf(path));
  }
  return replaced;
}

/** The branch that work lands on, with whichever checkout has it. Nothing here is ever forced. */
export class BaseBranch {
  readonly name: string;
  readonly #git: Git;
  readonly #root: string;
  readonly #ref: string;

  constructor(git: Git, root: string, name: string) {
    this.name = name;
    this.#git = git;
    this.#root = root;
    this.#ref = `refs/heads/${name}`;
  }

  /** A remote's, while the branch exists only there. */
  async tip(): Promise<Tip> {
    const tips = await listTips(this.#git, this.#root, this.name);
    const tip = tips.find(({ remote }) => remote === null) ?? (tips.length === 1 && tips[0]);
    if (tip) return tip;
    const where = tips.length > 0 ? 'is only on remotes, and on several' : 'no longer exists';
    throw new Error(`The branch ${this.name} ${where}. Make a local branch of that name.`);
  }

  async contains(commit: string): Promise<boolean> {
    const query = ['merge-base', '--is-ancestor', commit, this.#ref];
    return (await this.#git.text(this.#root, query).catch(ignoreRefusal)) !== undefined;
  }

  /** Rejects if the move would touch anything of the user's. Gives the branch's checkout. */
  async requireFree(move: Move): Promise<BranchCheckout | undefined> {
    const [checkout, changes] = await Promise.all([this.#readCheckout(), this.#changesOf(move)]);
    if (!checkout) return this.#refuseIfRebased();
    const { folder, edited } = checkout;
    const gitFolder = gitFolderOf(folder);
    for (const [file, operation] of Object.entries(UNDER_WAY)) {
      if (!existsSync(join(gitFolder, file))) continue;
      throw new Error(`A ${operation} is under way in ${folder}. Finish or abort it first.`);
    }
    const files = [
      ...new Set([
        ...changes.map(({ path }) => nameOf(path)).filter((name) => edited.has(name)),
        ...(await findReplaced(folder, changes)),
      ]),
    ];
    if (files.length === 0) return checkout;
    const place = folder === this.#root ? 'the main checkout' : folder;
    const reason = `Your uncommitted work on ${nameSome(files)} in ${place} would be overwritten. Commit it or move it away, then try again.`;
    throw new Obstacle('refused', reason, { files });
  }

  /** Moves the branch and its checkout, once `noted`. Says false if it was no longer at `from`. */
  async move(move: Move, reason: string, noted: Promise<void>): Promise<boolean> {
    const [checkout] = await Promise.all([this.requireFree(move), noted]);
    const folder = checkout?.folder;
    const tip = checkout?.commit === move.from ? { ...checkout, remote: null } : await this.tip();
    if (tip.commit !== move.from) return false;
    // Files first: a commit of the user's in between then holds the work, instead of undoing it.
    if (folder) await this.#updateFiles(folder, move);
    try {
      await this.#updateRef(folder, { ...move, from: tip.remote ? '' : move.from }, reason);
    } catch (error) {
      const now = (await this.tip()).commit;
      // Git may have been killed with its work done.
      if (now !== move.to) {
        if (folder) await this.#updateFiles(folder, { from: move.to, to: now });
        if (now !== move.from) return false;
        throw error;
      }
    }
    if (tip.remote) await trackRemote(this.#git, this.#root, tip.remote, this.name);
    return true;
  }

  /** After a crash: completes a move that had reached the files. Says whether it is complete. */
  async finishMove(move: Move, reason: string): Promise<boolean> {
    const { commit } = await this.tip();
    const folder = (await this.#findCheckout())?.folder;
    if (commit !== move.from || folder === undefined) return commit === move.to;
    const unlike = await findUnlike((args) => this.#git.bytes(folder, args), move.to);
    if ((await this.#changesOf(move)).some(({ path }) => unlike.has(path))) {
      // With no lock left, git never began or the user has been here since.
      if (existsSync(indexLockOf(folder))) await this.#takeBack(folder, move);
      return false;
    }
    await this.#updateRef(folder, move, reason);
    return true;
  }

  /** Unlike `merge` and `reset`, this obeys no setting that stashes, and keeps what is staged. */
  async #updateFiles(folder: string, { from, to }: Move) {
    const onIndex = (...args: string[]) =>
      holdingLocks([indexLockOf(folder)], () => this.#git.text(folder, args));
    const update = () =>
      onIndex('read-tree', '-m', '-u', '--no-recurse-submodules', from, to).catch(
        async (error: unknown) => {
          await this.#takeBack(folder, { from, to });
          throw error;
        },
      );
    // Git takes a file that was only touched for edited, until its index is refreshed.
    await update()
      .catch(async () => {
        await onIndex('update-index', '-q', '--refresh').catch(ignoreRefusal);
        return update();
      })
      .catch((cause: unknown) => {
        throw new Error(`Git would not update ${folder}: ${messageOf(cause)}`, { cause });
      });
  }

  /** The user hears of the first failure, and `git status` shows whatever is left. */
  #takeBack(folder: string, move: Move) {
    return takeBackHalfMove(this.#git, folder, move).catch(() => {});
  }

  #updateRef(folder: string | undefined, { from, to }: Move, reason: string) {
    const locks = [
      join(gitFolderOf(this.#root), `${this.#ref}.lock`),
      ...(folder ? [join(gitFolderOf(folder), 'HEAD.lock')] : []),
    ];
    const update = ['update-ref', '-m', reason, this.#ref, to, from];
    return holdingLocks(locks, () => this.#git.text(folder ?? this.#root, update));
  }

  #changesOf({ from, to }: Move) {
    return changesBetween(this.#git, this.#root, from, to);
  }

  async #readCheckout() {
    const checkout = await this.#findCheckout();
    if (!checkout) return undefined;
    const status = await this.#git.records(checkout.folder, STATUS);
    return { ...checkout, edited: new Set(status.map((record) => record.slice(3))) };
  }

  async #findCheckout(): Promise<BranchCheckout | undefined> {
    const list = await this.#git.text(this.#root, ['worktree', 'list', '--porcelain', '-z']);
    const [checkout, other] = list
      .split('\0\0')
      .map((entry) => entry.split('\0'))
      .filter((fields) => fields.includes(`branch ${this.#ref}`))
      .map(([path = '', head = '']) => ({
        folder: resolve(path.slice('worktree '.length)),
        commit: head.slice('HEAD '.length),
      }));
    if (!checkout) return undefined;
    const { folder } = checkout;
    if (other) {
      throw new Error(
        `${this.name} is checked out in ${folder} and in ${other.folder}. Leave it in one.`,
      );
    }
    if (existsSync(join(folder, '.git'))) return checkout;
    throw new Error(
      `${this.name} is checked out in ${folder}, which is gone. Put it back, or run \`git worktree prune\`.`,
    );
  }

  /** A branch counts as checked out nowhere during a rebase, which could not end if it had moved. */
  async #refuseIfRebased(): Promise<undefined> {
    const repository = repositoryOf(this.#root);
    const linked = await readdir(join(repository, 'worktrees')).catch(() => []);
    const files = [repository, ...linked.map((name) => join(repository, 'worktrees', name))]
      .flatMap((gitFolder) => REBASES.map((name) => join(gitFolder, name, 'head-name')))
      .filter((file) => existsSync(file));
    for (const file of files) {
      if ((await readFile(file, 'utf8')).trim() !== this.#ref) continue;
      throw new Error(`${this.name} is being rebased. Finish or abort that first.`);
    }
  }
}
