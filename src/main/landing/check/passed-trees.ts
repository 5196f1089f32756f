import { z } from 'zod';
import type { Receipt } from '../../../shared/check.js';
import { receiptSchema } from '../../../shared/outcome-schemas.js';
import type { StateFile, Store } from '../../store/store.js';

const MAX_RECEIPTS = 100;
const MAX_OUTPUT_LENGTH = 2048;

/** `isLanding`: it passed in the landing worktree, whose ignored files no agent's turn has written. */
const passSchema = receiptSchema.extend({ isLanding: z.boolean().optional() });
type Pass = z.infer<typeof passSchema>;

/** The latest receipts of one project that passed, so that the same code is not run again. */
export class PassedTrees {
  readonly #file: StateFile<Pass[]>;
  #receipts: Promise<Pass[]>;

  constructor(store: Store, projectId: string) {
    this.#file = store.file(`passed/${projectId}`, z.array(passSchema));
    this.#receipts = this.#file.read().then((receipts) => receipts ?? []);
  }

  /** A landing takes only a landing's word: a pass elsewhere may rest on a file that git ignores. */
  async find(tree: string, command: string, forLanding = false): Promise<Receipt | undefined> {
    const passes = await this.#receipts;
    const pass = passes.find((each) => each.tree === tree && each.command === command);
    if (!pass) return undefined;
    const { isLanding, ...receipt } = pass;
    return isLanding || !forLanding ? receipt : undefined;
  }

  /** Any receipt replaces an earlier one for the same code, so a failure withdraws a pass. */
  async note(receipt: Pass): Promise<void> {
    const { tree, command, exitCode, changedFiles, output } = receipt;
    const vouches = tree !== null && exitCode === 0 && changedFiles.length === 0;
    const added = vouches ? [{ ...receipt, output: output.slice(-MAX_OUTPUT_LENGTH) }] : [];
    this.#receipts = this.#receipts.then((receipts) => {
      const others = receipts.filter((each) => each.tree !== tree || each.command !== command);
      return [...added, ...others].slice(0, MAX_RECEIPTS);
    });
    await this.#file.write(await this.#receipts);
  }
}
