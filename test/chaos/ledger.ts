/** `unsure` when the connection went before the answer came. */
export type Verdict = 'accepted' | 'refused' | 'unsure';

interface Entry {
  /** The title of the agent, which is known before its id is. */
  owner: string;
  /** The user has asked for a rewind since, so it may have left the thread or the folder. */
  isRewound: boolean;
}

/** What Weft has been trusted with, noted outside of Weft. */
export class Ledger {
  /** By their text. */
  readonly prompts = new Map<string, Entry & { verdict: Verdict }>();
  /** By their path. Those of the main checkout have no owner. */
  readonly files = new Map<string, Entry>();
  /** By their commit message. */
  readonly landings = new Map<string, { owner: string; tree: string }>();
  /** Agents whose files the host may still be replacing, for a client that has died. */
  readonly unsettled = new Set<string>();
  readonly #owners = new Map<string, string>();
  #names = 0;

  name(prefix: string, owner = '') {
    const name = `${prefix}${++this.#names}`;
    this.#owners.set(name, owner);
    return name;
  }

  /** A file is named after the prompt or the edit that wrote it. */
  ownerOf(path: string) {
    return this.#owners.get(/^work\/(\w+)/.exec(path)![1]!)!;
  }

  noteFile(path: string) {
    this.files.set(path, { owner: this.ownerOf(path), isRewound: false });
  }

  noteRewind(owner: string) {
    for (const entry of [...this.prompts.values(), ...this.files.values()]) {
      if (entry.owner === owner) entry.isRewound = true;
    }
  }
}
