import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { MAX_TERMINAL_INPUT, type Output } from '../run.js';
import type { Update } from '../update.js';
import { agent, id } from './fields.js';

const cells = z.int().min(1).max(2000);
const size = { columns: cells, rows: cells };
const shell = agent.extend({ shellId: id });

export const run = {
  /** Starts the project's `run` command, ending the agent's earlier one. */
  start: oc.input(agent),
  end: oc.input(agent),
  /** The end of what that command has printed. */
  watchOutput: oc.input(agent).output(type<AsyncIteratorObject<Update<string, never>>>()),
  terminal: {
    /** Attaches to the agent's shell, and starts one if there is none. */
    open: oc.input(agent.extend(size)).output(type<{ shellId: string }>()),
    /**
     * Waits until there is output after `from`. A client thus sets its own pace, and the host
     * holds nothing back for one that has stopped reading.
     */
    read: oc.input(shell.extend({ from: z.int().min(0) })).output(type<Output>()),
    write: oc.input(
      shell.extend({
        text: z
          .string()
          .max(MAX_TERMINAL_INPUT, 'That is too much to paste at once. Save it as a file instead.'),
      }),
    ),
    resize: oc.input(shell.extend(size)),
    close: oc.input(agent),
  },
  /** Opens the workspace, or a file in it, in the user's editor. */
  openInEditor: oc.input(
    agent.extend({ path: z.string().max(4096).optional(), line: z.int().min(1).optional() }),
  ),
};
