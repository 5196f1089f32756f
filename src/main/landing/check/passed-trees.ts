import { z } from 'zod';
import type { Receipt } from '../../../shared/check.js';
import { receiptSchema } from '../../../shared/outcome-schemas.js';
import type { StateFile, Store } from '../../store/store.js';

const MAX_RECEIPTS = 100;
const MAX_OUTPUT_LENGTH = 2048;

const schema = z.array(receiptSchema);

/** The latest receipts of one project that passed, so that the same code is not run again. */
export class PassedTrees {
  readonly #file: StateFile<Receipt[]>;
  #receipts: Promise<Receipt[]>;

  constructor(store: Store, projectId: string) {
    this.#file = store.file(`passed/${projectId}`, schema);
    this.#receipts = this.#file.read().then((receipts) => receipts ?? []);
  }

  async find(tree: string, command: string): Promise<Receipt | undefined> {
    return (await this.#receipts).find((each) => each.tree === tree && each.command === command);
  }

  /** Any receipt replaces an earlier one for the same code, so a failure withdraws a pass. */
  async note(receipt: Receipt): Promise<void> {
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
