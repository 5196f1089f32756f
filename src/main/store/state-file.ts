import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import type { z } from 'zod';
import { codeOf, messageOf } from '../../shared/errors.js';
import { decode, encode } from './format.js';

export const EXTENSION = '.json';

/** Saves come in bursts that the user is waiting on, and one backup after them will do. */
const BACKUP_DELAY_MS = 500;

export interface StateFile<T> {
  /** Falls back on the last good copy. Rejects for a file from a newer Weft. */
  read(): Promise<T | undefined>;
  /** Resolves once this value or a later one is on disk. */
  write(value: T): Promise<void>;
  remove(): Promise<void>;
}

export const unlessMissing = <T>(work: Promise<T>): Promise<T | undefined> =>
  work.catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    return undefined;
  });

/** Given anything but a stream, `atomically` takes a short write on a full disk for success. */
export async function replaceFile(
  path: string,
  bytes: Buffer,
  { fsync = true } = {},
): Promise<void> {
  let temporary: string | undefined;
  try {
    await writeFile(path, Readable.from(bytes), {
      mode: 0o600,
      chown: false,
      fsync,
      // It would delete the temporary file at Ctrl+C, when Weft still means to finish the save.
      tmpPurge: false,
      tmpCreated: (created) => (temporary = created),
    });
  } catch (error) {
    if (temporary) await rm(temporary, { force: true });
    throw error;
  }
}

function notSaved(path: string, cause: unknown): Error {
  const reason = ['ENOSPC', 'EDQUOT'].includes(String(codeOf(cause)))
    ? 'the disk is full. Free some space and try again.'
    : `${messageOf(cause)}. Check that its folder can be written to.`;
  return new Error(`Weft could not save ${path}: ${reason}`, { cause });
}

/** Does one thing at a time, in the order asked. */
export class JsonFile<T> implements StateFile<T> {
  readonly #path: string;
  readonly #backupPath: string;
  readonly #schema: z.ZodType<T>;
  readonly #onNotice: (message: string) => void;
  readonly #mayWrite: () => Promise<unknown> | undefined;
  /** The write at the end of the queue, whose value can still be replaced. */
  #waiting: { value: T; done: Promise<void> } | undefined;
  #isKnownGood = false;
  #settled: Promise<unknown> = Promise.resolve();
  /** What has been saved and is not in the backup yet. */
  #uncopied: { bytes: Buffer; timer: NodeJS.Timeout } | undefined;

  constructor(
    path: string,
    schema: z.ZodType<T>,
    onNotice: (message: string) => void,
    mayWrite: () => Promise<unknown> | undefined,
  ) {
    this.#path = path;
    this.#backupPath = `${path}.bak`;
    this.#schema = schema;
    this.#onNotice = onNotice;
    this.#mayWrite = mayWrite;
  }

  read(): Promise<T | undefined> {
    return this.#enqueue(() => this.#load());
  }

  write(value: T): Promise<void> {
    if (this.#waiting) {
      this.#waiting.value = value;
      return this.#waiting.done;
    }
    const done = this.#enqueue(() => {
      if (this.#waiting === write) this.#waiting = undefined;
      return this.#save(write.value);
    });
    const write: { value: T; done: Promise<void> } = { value, done };
    this.#waiting = write;
    return done;
  }

  remove(): Promise<void> {
    return this.#enqueue(async () => {
      this.#isKnownGood = false;
      this.#takeUncopied();
      await rm(this.#backupPath, { force: true });
      await rm(this.#path, { force: true });
    });
  }

  /** Resolves when all that has been asked so far is over, and backed up. */
  flush(): Promise<void> {
    // A power cut cannot damage the file itself, so the copy need not outlast one.
    const copying = this.#enqueue(async () => {
      const bytes = this.#takeUncopied();
      if (bytes) await replaceFile(this.#backupPath, bytes, { fsync: false });
    });
    // An older copy will do.
    return copying.catch(() => {});
  }

  #takeUncopied() {
    const { bytes, timer } = this.#uncopied ?? {};
    clearTimeout(timer);
    this.#uncopied = undefined;
    return bytes;
  }

  #enqueue<Result>(job: () => Promise<Result>): Promise<Result> {
    this.#waiting = undefined;
    const result = this.#settled.then(job);
    this.#settled = result.catch(() => {});
    return result;
  }

  async #load(): Promise<T | undefined> {
    const file = await this.#open(this.#path);
    if (file?.kind === 'damaged') return this.#recover();
    return file?.value;
  }

  /** Only renames, so that it also works on a full disk. */
  async #recover(): Promise<T | undefined> {
    const backup = await this.#open(this.#backupPath);
    const asidePath = `${this.#path}.damaged-${Date.now()}`;
    await rename(this.#path, asidePath);
    const damage = `${this.#path} was damaged and has been set aside as ${asidePath}.`;
    if (backup?.kind !== 'good') {
      this.#onNotice(`${damage} There was no good copy to load. No worktree was touched.`);
      return undefined;
    }
    await rename(this.#backupPath, this.#path);
    this.#onNotice(`${damage} Its last good copy was loaded, so the latest change may be missing.`);
    return backup.value;
  }

  async #open(path: string) {
    const bytes = await unlessMissing(readFile(path));
    if (!bytes) return undefined;
    const file = decode(bytes, this.#schema);
    if (file.kind === 'newer') {
      throw new Error(
        `${path} was written by a newer version of Weft. Update Weft, or set WEFT_HOME to another folder.`,
      );
    }
    if (file.kind === 'good') this.#isKnownGood = true;
    return file;
  }

  async #save(value: T) {
    // What has never been read may be from a newer Weft, or damaged and worth setting aside.
    if (!this.#isKnownGood) await this.#load();
    const bytes = Buffer.from(encode(value));
    await this.#mayWrite();
    try {
      if (!this.#isKnownGood) await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 });
      await replaceFile(this.#path, bytes);
    } catch (error) {
      throw notSaved(this.#path, error);
    }
    this.#isKnownGood = true;
    const timer = this.#uncopied?.timer ?? setTimeout(() => void this.flush(), BACKUP_DELAY_MS);
    this.#uncopied = { bytes, timer: timer.unref() };
  }
}
