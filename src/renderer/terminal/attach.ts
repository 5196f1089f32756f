import type { Terminal } from '@xterm/xterm';
import type { Api } from '../../shared/contract.js';
import { reportRefusal } from '../app/refusals.js';

const ESCAPE = '\u001b';
const RESET = `${ESCAPE}c`;

/** Joins a screen to an agent's shell. Resolves when that shell has ended. */
export async function attach(
  screen: Terminal,
  terminal: Api['run']['terminal'],
  id: string,
  signal: AbortSignal,
): Promise<void> {
  const size = () => ({ columns: screen.cols, rows: screen.rows });
  const opening = terminal.open({ id, ...size() }).then(({ shellId }) => ({ id, shellId }));
  let isReplaying = false;
  const listeners = [
    screen.onData((text) => {
      // The screen answers the queries in old output again, which the shell would take for keys.
      if (isReplaying && text.startsWith(ESCAPE)) return;
      reportRefusal(opening.then((shell) => terminal.write({ ...shell, text })));
    }),
    screen.onResize(() =>
      reportRefusal(opening.then((shell) => terminal.resize({ ...shell, ...size() }))),
    ),
  ];
  try {
    const shell = await opening;
    for (let from = 0, isLast = false; !isLast;) {
      const output = await terminal.read({ ...shell, from }, { signal });
      isReplaying = output.isReplay;
      const text = output.hasGap ? RESET + output.text : output.text;
      await new Promise<void>((resolve) => screen.write(text, resolve));
      isReplaying = false;
      ({ next: from, isLast } = output);
    }
  } finally {
    for (const listener of listeners) listener.dispose();
  }
}
