export const DEFAULT_TIMINGS = {
  /** How long a child may sit idle. Short, since typing to an agent starts the next one. */
  parkMs: 30_000,
  /** How long a turn may show no sign of life before the tile says so. */
  silenceMs: 60_000,
  /** How long Codex gets to wind a turn down after Stop, before its child is ended. */
  stopMs: 3000,
  /** The wait after each step of ending a child: end of input, SIGTERM, SIGKILL. */
  shutdownMs: 2000,
  /** Opening a thread waits for the user's MCP servers, which can be slow. */
  requestMs: 120_000,
  /** The unit of a project's time limit for its check. */
  minuteMs: 60_000,
};

export type Timings = typeof DEFAULT_TIMINGS;
