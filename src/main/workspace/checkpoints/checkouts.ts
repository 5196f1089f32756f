import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Git } from '../../git/git.js';
import { Snapshots } from '../../git/snapshots.js';

/** One lasting index for each folder that agents work in, however many of them share it. */
export class Checkouts {
  readonly #home: string;
  readonly #git: Git;
  readonly #byFolder = new Map<string, Snapshots>();

  constructor(home: string, env: Promise<NodeJS.ProcessEnv>) {
    this.#home = home;
    this.#git = new Git(env);
  }

  /** `folder` is the project's folder `root`, or a worktree of it. */
  at(root: string, folder: string): Snapshots {
    const snapshots =
      this.#byFolder.get(folder) ??
      new Snapshots(this.#git, { root, folder, privateFolder: this.#privateFolder(folder) });
    this.#byFolder.set(folder, snapshots);
    return snapshots;
  }

  /** For a worktree that Weft has renamed. Nothing else may look at `folder` meanwhile. */
  moved(root: string, folder: string, movedTo: string): Snapshots {
    const privateFolder = this.#privateFolder(folder);
    return new Snapshots(this.#git, { root, folder, privateFolder, movedTo });
  }

  /** For a worktree that has been removed. */
  async forget(folder: string): Promise<void> {
    this.#byFolder.delete(folder);
    await rm(this.#privateFolder(folder), { recursive: true, force: true });
  }

  #privateFolder(folder: string) {
    const name = createHash('sha256').update(folder).digest('hex').slice(0, 16);
    return join(this.#home, 'indexes', name);
  }
}
