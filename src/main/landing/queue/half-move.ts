import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Git } from '../../git/git.js';
import { gitFolderOf } from '../../git/git-folder.js';
import { locate } from '../../git/swap-file.js';
import { compareTrees, inputOf, type RawPath, recordsOf, type Run } from '../../git/trees.js';

/** The files that an index has otherwise than `commit`. */
export const findUnlike = async (
  run: Run,
  commit: string,
  ...options: string[]
): Promise<Set<RawPath>> =>
  new Set(
    recordsOf(await run(['diff-index', '--cached', '-z', '--name-only', ...options, commit, '--'])),
  );

/**
 * Git writes a checkout's files one by one and its index last, so a kill, a full disk or a filter
 * that fails leaves some of them changed. This puts back each file of the move that is missing or
 * exactly as `to` has it. Any other may be the user's work.
 */
export async function takeBackHalfMove(
  git: Git,
  folder: string,
  { from, to }: { from: string; to: string },
): Promise<void> {
  const run: Run = (args, options) => git.bytes(folder, args, options);
  const unmoved = await findUnlike(run, to);
  const changes = (await compareTrees(run, from, to)).filter(({ path }) => unmoved.has(path));
  const scratch = await mkdtemp(join(gitFolderOf(folder), 'weft-index-'));
  const env = { GIT_INDEX_FILE: join(scratch, 'index') };
  const onScratch: Run = (args, options) => run(args, { ...options, env });
  try {
    const paths = inputOf(changes.map(({ path }) => path));
    await onScratch(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], paths);
    const foreign = await findUnlike(onScratch, to, '--diff-filter=d');
    const written = changes.filter(({ path }) => !foreign.has(path));
    for (const { path } of written.filter((change) => !change.from)) {
      await rm(locate(folder, path), { force: true });
    }
    const replaced = written.flatMap((change) => (change.from ? change.path : []));
    await run(['checkout-index', '--force', '-z', '--stdin'], inputOf(replaced));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
