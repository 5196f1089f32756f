import type { AccountMonitor } from './account.js';
import type { Summary } from './summary.js';

/** When Codex does not say when the limit resets, the fleet tries again after this long. */
const UNKNOWN_RESET_MS = 15 * 60_000;
const SHORTEST_PAUSE_MS = 1000;
/** Timers stand still while a machine sleeps, so a pause looks at the clock this often. */
const CLOCK_CHECK_MS = 30_000;

interface Entrant {
  advance(): void;
}

/** Decides who may begin a turn: a limited number at once, and nobody under the usage limit. */
export class Turnstile {
  readonly #summary: Summary;
  readonly #account: AccountMonitor;
  readonly #inside = new Set<Entrant>();
  readonly #waiting = new Set<Entrant>();
  #timer: NodeJS.Timeout | undefined;

  constructor(summary: Summary, account: AccountMonitor) {
    this.#summary = summary;
    this.#account = account;
  }

  get #hasRoom() {
    const { account, settings } = this.#summary.state;
    return account.pausedUntil === null && this.#inside.size < settings.maxWorking;
  }

  /** One that is turned away is asked to advance again when its turn comes. */
  enter(entrant: Entrant): boolean {
    const isAdmitted = this.#hasRoom;
    (isAdmitted ? this.#inside : this.#waiting).add(entrant);
    return isAdmitted;
  }

  leave(entrant: Entrant): void {
    this.#inside.delete(entrant);
    this.admitWaiting();
  }

  admitWaiting(): void {
    for (const entrant of this.#waiting) {
      if (!this.#hasRoom) return;
      this.#waiting.delete(entrant);
      entrant.advance();
    }
  }

  /** Lasts until every usage window that is full has reset. */
  pause(): void {
    const { short, long } = this.#summary.state.account.usage;
    const resets = [short, long].flatMap((window) =>
      window && window.usedPercent >= 100 ? (window.resetsAt ?? []) : [],
    );
    const now = Date.now();
    const reset = Math.max(...resets);
    this.#account.notePause(reset > now - CLOCK_CHECK_MS ? reset : now + UNKNOWN_RESET_MS);
    this.#resumeInTime();
  }

  resume(): void {
    clearTimeout(this.#timer);
    this.#account.notePause(null);
    this.admitWaiting();
  }

  #resumeInTime() {
    const left = () => (this.#summary.state.account.pausedUntil ?? 0) - Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => (left() > 0 ? this.#resumeInTime() : this.resume()),
      Math.min(Math.max(left(), SHORTEST_PAUSE_MS), CLOCK_CHECK_MS),
    ).unref();
  }
}
