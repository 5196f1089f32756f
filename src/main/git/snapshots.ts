import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { asCommitted } from './as-committed.js';
import { type Checkout, type CheckoutPlace, openCheckout } from './checkout.js';
import { type Git, ignoreRefusal } from './git.js';
import { peekAtHead } from './git-folder.js';
import { noteTree, treeIfKnown } from './known-trees.js';
import {
  type Change,
  compareTrees,
  dropFromIndex,
  type Entry,
  inputOf,
  lineOf,
  parseChanges,
  putInIndex,
  type RawPath,
  recordsOf,
  type Run,
  stage,
} from './trees.js';
import { findOverwritten, isIgnoreFile, writeFiles } from './write-files.js';
import { SIGNATURE } from './signature.js';

/** All files of a checkout that are committed or not ignored, as two git trees. */
export interface Snapshot {
  /** The bytes on disk. */
  exact: string;
  /** As git would commit them: line endings normalised, and pointers for Git LFS. */
  tree: string;
  /** The commit that was checked out, if any. */
  head?: string;
}

export interface RestoreOptions {
  /** Leaves the other files alone. */
  only?: (change: Change) => boolean;
  /** Gets all that is about to be overwritten. If it rejects, no file is touched. */
  beforeWriting?: (current: Snapshot) => Promise<void>;
}

const MAX_UNSHARED = 1000;

/** Fixed, so that the same files make the same commit. */
const DATE = '2000-01-01T00:00:00Z';
const TIMELESS = { ...SIGNATURE, GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE };

async function readHead({ plain, emptyTree, gitFolder, repository }: Checkout) {
  const peeked = peekAtHead(gitFolder, repository);
  const known = peeked && treeIfKnown(peeked);
  if (known) return { commit: peeked, tree: known };
  const found = await plain(['rev-parse', 'HEAD', 'HEAD^{tree}', '--']).catch(ignoreRefusal);
  const [commit, tree = emptyTree] = found ? lineOf(found).split('\n') : [];
  if (commit) noteTree(commit, tree);
  return { commit, tree };
}

async function commitOf(run: Run, { exact, tree, head }: Snapshot) {
  if (head && exact === tree && treeIfKnown(head) === tree) return head;
  const commit = async (...args: string[]) =>
    lineOf(
      await run(['commit-tree', '--no-gpg-sign', '-m', 'Weft checkpoint', ...args], {
        env: TIMELESS,
      }),
    );
  const committed = await commit(tree);
  return exact === tree ? committed : commit('-p', committed, exact);
}

/** What differs from the index of exact bytes. Never enters a nested repository. */
async function scan({ exact, listing }: Checkout) {
  const [known, others] = await Promise.all([
    exact(['diff-files', '-z', '--ignore-submodules=all']).then(parseChanges),
    listing(['ls-files', '-z', '--others', '--exclude-standard']).then(recordsOf),
  ]);
  const present = [
    ...known.filter(({ to }) => to).map(({ path }) => path),
    ...others.filter((path) => !path.endsWith('/')),
  ];
  return { present, deleted: known.filter(({ to }) => !to).map(({ path }) => path) };
}

/** Forgets every file that `head` lacks, but not what is known of the unchanged ones. */
async function resetIndex({ exact, plain, gitFolder }: Checkout, head: string) {
  // Only the second form can replace an index that a power cut has damaged.
  await exact(['read-tree', '--reset', '-i', head]).catch(() => exact(['read-tree', head]));
  if (!existsSync(join(gitFolder, 'info', 'sparse-checkout'))) return;
  const tagged = recordsOf(await plain(['ls-files', '-z', '-t']));
  const absent = tagged.filter((line) => line.startsWith('S ')).map((line) => line.slice(2));
  await exact(['update-index', '--skip-worktree', '-z', '--stdin'], inputOf(absent));
}

/**
 * Records and restores the files of one checkout, through an index of its own. It leaves the user's
 * index, stash and branches alone, and runs nothing that an agent could have written.
 */
export class Snapshots {
  readonly #open: () => Promise<Checkout>;
  readonly #oneAtATime = pLimit(1);
  #checkout: Promise<Checkout> | undefined;
  #last: { head: string; snapshot: Snapshot } | undefined;

  constructor(git: Git, place: CheckoutPlace) {
    this.#open = () => openCheckout(git, place);
  }

  take(): Promise<Snapshot> {
    return this.#use((checkout) => this.#take(checkout));
  }

  /** Saves a snapshot from git's garbage collection, as a commit under `refs/weft/<owner>/`. */
  async keep(owner: string, snapshot: Snapshot): Promise<void> {
    const { plain } = await this.checkout();
    const commit = await commitOf(plain, snapshot);
    await plain(['update-ref', `refs/weft/${owner}/${commit}`, commit]);
  }

  /**
   * Makes the files those of the tree `exact`. Ignored files and nested repositories stay, and so do
   * files that are saved meanwhile, which it returns.
   */
  restore(exact: string, options: RestoreOptions = {}): Promise<RawPath[]> {
    const { only = () => true, beforeWriting } = options;
    return this.#use(async (checkout) => {
      const changesFrom = async (current: Snapshot) =>
        (await compareTrees(checkout.exact, current.exact, exact)).filter(only);
      let current = await this.#take(checkout);
      let changes = await changesFrom(current);
      const overwritten = await findOverwritten(checkout.folder, changes);
      this.#last = undefined;
      if (overwritten.length > 0) {
        current = { ...current, exact: await stage(checkout.exact, overwritten, []) };
        changes = await changesFrom(current);
      }
      await beforeWriting?.(current);
      return writeFiles(checkout, changes);
    });
  }

  /** A tree of these files alone, or of `base` with them put in or taken out. */
  treeOf(files: [RawPath, Entry | null][], base?: string): Promise<string> {
    return this.#use(async ({ scratch }) => {
      await scratch(['read-tree', base ?? '--empty']);
      if (base)
        await dropFromIndex(
          scratch,
          files.flatMap(([path, entry]) => (entry ? [] : path)),
        );
      await putInIndex(scratch, files);
      return lineOf(await scratch(['write-tree']));
    });
  }

  /** For work that needs none of the private indexes. */
  checkout(): Promise<Checkout> {
    return (this.#checkout ??= this.#open().catch((error: unknown) => {
      this.#checkout = undefined;
      throw error;
    }));
  }

  #use<T>(work: (checkout: Checkout) => Promise<T>): Promise<T> {
    return this.#oneAtATime(async () => work(await this.checkout()));
  }

  /** A running command may delete a file just as git reads it, so a failure gets a second try. */
  #take(checkout: Checkout) {
    return this.#update(checkout).catch(() => {
      this.#last = undefined;
      this.#checkout = undefined;
      return this.checkout().then((reopened) => this.#update(reopened));
    });
  }

  async #update(checkout: Checkout): Promise<Snapshot> {
    const last = this.#last;
    let [{ commit, tree: head }, found] = await Promise.all([
      readHead(checkout),
      last && scan(checkout),
    ]);
    let earlier = last?.snapshot;
    const touched: RawPath[] = found ? [...found.present, ...found.deleted] : [];
    // Either can change which files belong in a snapshot.
    if (!found || !earlier || head !== last?.head || touched.some(isIgnoreFile)) {
      await resetIndex(checkout, head);
      found = await scan(checkout);
      earlier = { exact: head, tree: head };
    } else if (touched.length === 0) {
      return { ...earlier, head: commit };
    }
    this.#last = undefined;
    const exact = await stage(checkout.exact, found.present, found.deleted);
    // Git would keep changed entries in the part that it writes each time, however many they are.
    if (found.present.length > MAX_UNSHARED)
      await checkout.exact(['update-index', '--split-index']);
    const snapshot = { exact, tree: await asCommitted(checkout, { head, exact }, earlier) };
    this.#last = { head, snapshot };
    return { ...snapshot, head: commit };
  }
}
