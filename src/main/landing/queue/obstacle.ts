import type { SetAside } from '../../../shared/landing.js';

const MAX_NAMED = 5;

export function nameSome(files: string[]): string {
  const more = files.length > MAX_NAMED ? [`${files.length - MAX_NAMED} more`] : [];
  return new Intl.ListFormat('en').format([...files.slice(0, MAX_NAMED), ...more]);
}

/** What sets an agent aside. */
export class Obstacle extends Error {
  readonly kind: SetAside['cause'];
  readonly files: string[];
  readonly output: string;

  constructor(
    kind: SetAside['cause'],
    reason: string,
    { files = [] as string[], output = '' } = {},
  ) {
    super(reason);
    this.kind = kind;
    this.files = files;
    this.output = output;
  }
}
