import { dirname } from 'node:path';
import type { DiskUse, LowDisk } from '../../../shared/removal.js';
import { leastFreeBytes, measureFolders } from '../../workspace/disk.js';
import type { Agents } from '../agents.js';
import { Feed } from '../feed.js';
import type { Services } from '../services.js';

/** Room for about one more worktree with its dependencies. */
const LOW_BYTES = 2e9;

/** The disk that worktrees take. It is looked at when agents have used some, never on a timer. */
export class DiskWatch {
  readonly #agents: Agents;
  readonly #home: string;
  readonly #feed: Feed<LowDisk, never>;
  #low: LowDisk = null;

  constructor({ pacer, store }: Services, agents: Agents) {
    this.#agents = agents;
    this.#home = store.home;
    this.#feed = new Feed(pacer, () => Promise.resolve(() => this.#low));
  }

  async watch(signal?: AbortSignal) {
    await this.#freeBytes();
    return this.#feed.watch(signal);
  }

  check(): void {
    if (this.#feed.isWatched) void this.#freeBytes();
  }

  /** Largest first. */
  async measure(signal?: AbortSignal): Promise<DiskUse> {
    const holders = this.#holders();
    const folders = holders.map(({ workspace }) => workspace.cwd);
    const sizes = await measureFolders(folders, signal);
    const worktrees = holders.map(({ id }, at) => ({ agentId: id, bytes: sizes[at] ?? 0 }));
    return {
      worktrees: worktrees.toSorted((a, b) => b.bytes - a.bytes),
      freeBytes: await this.#freeBytes(),
    };
  }

  #holders() {
    const everyone = this.#agents.all().map(({ state }) => state.facts);
    return everyone.filter(({ removed, workspace }) => !removed && workspace.branch !== null);
  }

  async #freeBytes() {
    const folders = this.#holders().map(({ workspace }) => dirname(workspace.cwd));
    const freeBytes = await leastFreeBytes(folders.length > 0 ? folders : [this.#home]);
    const low = freeBytes < LOW_BYTES && folders.length > 0 ? { freeBytes } : null;
    if (low?.freeBytes !== this.#low?.freeBytes) {
      this.#low = low;
      this.#feed.reset();
    }
    return freeBytes;
  }
}
