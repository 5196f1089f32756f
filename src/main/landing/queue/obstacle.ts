import type { SetAside } from '../../../shared/landing.js';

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
