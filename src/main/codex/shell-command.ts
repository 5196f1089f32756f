const QUOTED_PART = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|([\w@%+=:,./-]+)/gy;

/** Only the system's own shells: the model chooses the shell, and could name a script. */
const SHELL_WRAPPER = /^(?:\/usr)?\/bin\/(?:ba|z|da)?sh -l?c ([^]+)$/;

/**
 * Turns `/bin/bash -lc 'npm test'` into `npm test`. Anything but exactly one quoted word after a
 * system shell is returned whole, since the user approves what this shows.
 */
export function unwrapShell(command: string): string {
  const word = SHELL_WRAPPER.exec(command)?.[1];
  if (word === undefined) return command;
  let script = '';
  let consumed = 0;
  for (const [part, single, double, bare] of word.matchAll(QUOTED_PART)) {
    script += single ?? bare ?? double?.replace(/\\([$`"\\])/g, '$1');
    consumed += part.length;
  }
  return consumed === word.length ? script : command;
}
