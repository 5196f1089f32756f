import { createHash } from 'node:crypto';

const FILES_PER_FOLDER = 100;

/** Words, prose and source files that follow from a seed alone. */
export class Generated {
  readonly #seed: string;
  #count = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** Eight letters, so that a search for one word finds no other. */
  word(): string {
    const bytes = createHash('sha256')
      .update(`${this.#seed} ${this.#count++}`)
      .digest();
    return String.fromCodePoint(...bytes.subarray(0, 8).map((byte) => 97 + (byte % 26)));
  }

  prose(words: number): string {
    return Array.from({ length: words }, () => this.word()).join(' ');
  }

  paths(count: number): string[] {
    return Array.from(
      { length: count },
      (_, at) => `src/${Math.floor(at / FILES_PER_FOLDER)}/${this.word()}.ts`,
    );
  }

  /** A TypeScript file for each path, sharing no line with any made before. */
  sources(paths: string[], lines: number): Record<string, string> {
    const fileOf = (word: string) =>
      Array.from(
        { length: lines },
        (_, at) => `export const ${word}${at} = f(${at}, '${word}');\n`,
      );
    return Object.fromEntries(paths.map((path) => [path, fileOf(this.word()).join('')]));
  }
}
