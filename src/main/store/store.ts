import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { z } from 'zod';
import { EXTENSION, JsonFile, type StateFile, unlessMissing } from './state-file.js';

export type { StateFile };

/** Weft's own state: one JSON file per name, under `<home>/state`. */
export class Store {
  readonly home: string;
  readonly #onNotice: (message: string) => void;
  readonly #files = new Map<string, JsonFile<unknown>>();
  readonly #folders = new Set<string>();
  #first: { file: unknown; written: Promise<unknown> } | undefined;

  constructor(home: string, onNotice: (message: string) => void) {
    this.home = home;
    this.#onNotice = onNotice;
  }

  /** `name` is such as `projects` or `agents/<id>`, and always goes with the same schema. */
  file<T>(name: string, schema: z.ZodType<T>): StateFile<T> {
    const mayWrite = () => (this.#first?.file === file ? undefined : this.#first?.written);
    const file: JsonFile<unknown> =
      this.#files.get(name) ??
      new JsonFile(this.#pathOf(name) + EXTENSION, schema, this.#onNotice, mayWrite);
    this.#files.set(name, file);
    this.#folders.add(posix.dirname(name));
    return file as StateFile<T>;
  }

  /** What is written after this reaches the disk after it, so the caller need not wait. For one file only. */
  writeFirst<T>(file: StateFile<T>, value: T): Promise<void> {
    const writing = file.write(value);
    this.#first = { file, written: writing.catch(() => {}) };
    return writing;
  }

  /** The names within `folder`, without it or the extension. */
  async list(folder: string): Promise<string[]> {
    const entries = (await unlessMissing(readdir(this.#pathOf(folder)))) ?? [];
    return entries
      .filter((entry) => entry.endsWith(EXTENSION) && !entry.startsWith('.'))
      .map((entry) => entry.slice(0, -EXTENSION.length));
  }

  /** Frees the memory of the files named `<folder>/<id>`, which nobody may be using. */
  letGo(id: string): void {
    for (const folder of this.#folders) this.#files.delete(`${folder}/${id}`);
  }

  /** Waits for pending writes. Their failures go to those who made them. */
  async flush(): Promise<void> {
    await Promise.all([...this.#files.values()].map((file) => file.flush()));
  }

  #pathOf(name: string) {
    return join(this.home, 'state', name);
  }
}
