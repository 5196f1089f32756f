/** The project's `run` command in one agent's workspace. */
export interface RunState {
  command: string;
  /** Where it serves: the loopback address that it printed, or else the agent's own port. */
  url: string;
  /** How it ended by itself. Null while it runs. */
  ending: string | null;
}

/** A piece of a terminal's output. */
export interface Output {
  text: string;
  /** Where to read on from. */
  next: number;
  /** It does not follow on from what was asked for, which is no longer kept. */
  hasGap: boolean;
  /** It has been read before, so any query to the terminal in it has had its answer. */
  isReplay: boolean;
  /** The process has ended, and nothing follows. */
  isLast: boolean;
}

export const MAX_TERMINAL_INPUT = 1_048_576;
