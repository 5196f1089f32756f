export interface UsageWindow {
  minutes: number | null;
  usedPercent: number;
  /** In milliseconds since the epoch. */
  resetsAt: number | null;
}

export interface UsageWindows {
  short?: UsageWindow;
  long?: UsageWindow;
}

/** A sign-in that waits for the user to visit `url`, and to enter `code` if there is one. */
export interface PendingSignIn {
  url: string;
  code: string | null;
}

export interface Account {
  /**
   * `other-billing`: an API key or another provider, which the user has not allowed.
   * `unavailable`: Codex itself does not start or cannot read its configuration.
   */
  status: 'checking' | 'ready' | 'signed-out' | 'expired' | 'other-billing' | 'unavailable';
  /** The cause and the remedy, whenever agents cannot run. */
  message: string | null;
  /** Such as "ChatGPT Pro" or "API key". */
  label: string | null;
  signIn: PendingSignIn | null;
  /** Only Windows ever needs its sandbox set up. */
  sandbox: 'ready' | 'needs-setup' | 'setting-up';
  usage: UsageWindows;
  /** While the usage limit holds, no turn starts before this time. */
  pausedUntil: number | null;
}

export interface Model {
  id: string;
  name: string;
  isDefault: boolean;
  efforts: string[];
  defaultEffort: string;
}
