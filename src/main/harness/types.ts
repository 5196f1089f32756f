// The library's declarations must stand alone, so this file imports nothing.

export interface CodexHarnessOptions {
  /** Never replaced by another. */
  model: string;
  /** Default `low`. */
  effort?: 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  /** Default `workspace-write`. */
  sandbox?: 'workspace-write' | 'read-only';
  /** Whether the workspace's own Codex set-up applies. Default: as the user's config records. */
  trustWorkspace?: boolean;
  /** Default `codex`, looked up on PATH. */
  executable?: string;
  /** A launcher's arguments, which come before Codex's own. They run outside the sandbox. */
  executableArgs?: readonly string[];
  /** 1 to 300000, default 30000. */
  requestTimeoutMs?: number;
  /** 1 to 3600000, default 180000. It measures Codex, not the consumer. */
  turnTimeoutMs?: number;
  /** The wait after each step of a shutdown: 1 to 10000, default 2000. */
  shutdownTimeoutMs?: number;
  /** The longest message from Codex, in UTF-16 code units. Default 2097152. */
  maxMessageLength?: number;
}

export type HarnessErrorReason =
  | 'unsupported-target'
  | 'invalid-request'
  | 'authentication-required'
  | 'provider-unavailable'
  | 'session-not-found'
  | 'session-closed'
  | 'turn-not-found'
  | 'turn-active'
  | 'timeout'
  | 'provider-failed';

/** Plain data: store it to resume the thread from another process. */
export interface HarnessSession {
  readonly provider: 'codex';
  /** Codex's thread id. */
  readonly sessionId: string;
  readonly target: 'local';
}

export interface HarnessDescription {
  provider: 'codex';
  targets: 'local'[];
  features: ('resume' | 'cancel' | 'usage')[];
}

/** The size of the model's latest request and reply. Snapshots are not to be summed. */
export interface HarnessUsage {
  unit: 'tokens';
  quantity: number;
}

export type HarnessProgress =
  | { type: 'turn-started' }
  | { type: 'tool'; message: string }
  | { type: 'usage'; usage: HarnessUsage };

export type HarnessOutcome =
  | { type: 'completed' }
  | { type: 'cancelled' }
  | { type: 'failed'; reason: HarnessErrorReason };

export type HarnessEvent = { session: HarnessSession; turnId: string } & (
  | HarnessProgress
  | HarnessOutcome
);

export interface HarnessPlace {
  /** `cloud` is refused. */
  target: 'local' | 'cloud';
  /** The absolute path of an existing directory. */
  workspace: string;
}

export interface CodexHarnessAdapter {
  describe(): HarnessDescription;
  openSession(request: HarnessPlace): Promise<HarnessSession>;
  resumeSession(request: HarnessPlace & { session: HarnessSession }): Promise<HarnessSession>;
  /**
   * The turn starts with the first read. A turn that cannot start throws; one that did ends with
   * exactly one outcome. Leaving the stream before the outcome closes the session.
   */
  runTurn(request: {
    session: HarnessSession;
    prompt: string;
  }): AsyncIterableIterator<HarnessEvent>;
  /** Asks Codex to stop. The turn's stream tells how it really ended. */
  cancelTurn(request: { session: HarnessSession; turnId: string }): Promise<void>;
  closeSession(request: { session: HarnessSession }): Promise<void>;
}
