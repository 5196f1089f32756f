import { z } from 'zod';
import type { UsageWindows } from '../../shared/account.js';
import type { StateFile, Store } from '../store/store.js';
import type { AccountMonitor } from './account.js';
import type { Summary } from './summary.js';

const SHORTEST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 15 * 60_000;
const RETRY_GROWTH = 4;
/** Timers stand still while a machine sleeps, so a pause looks at the clock this often. */
const CLOCK_CHECK_MS = 30_000;

interface Entrant {
  advance(): void;
}

/**
 * When every full window has reset. Each try costs a turn, so the longer a reset is overdue, the
 * longer the wait; an unknown one counts as long overdue.
 */
export function endOfPause({ short, long }: UsageWindows, now: number): number {
  const resets = [short, long].flatMap((window) =>
    window && window.usedPercent >= 100 ? (window.resetsAt ?? []) : [],
  );
  const reset = Math.max(...resets);
  if (reset > now) return reset;
  const wait = Math.max(RETRY_GROWTH * (now - reset), SHORTEST_RETRY_MS);
  return now + Math.min(wait, LONGEST_RETRY_MS);
}

/** Decides who may begin a turn: a limited number at once, and nobody while the account cannot. */
export class Turnstile {
  readonly #summary: Summary;
  readonly #account: AccountMonitor;
  readonly #pauseFile: StateFile<number | null>;
  readonly #inside = new Set<Entrant>();
  readonly #waiting = new Set<Entrant>();
  /** Those that were still at work when the user gave up a pause, with the time it was to end. */
  readonly #givenUp = new Map<Entrant, number>();
  #timer: NodeJS.Timeout | undefined;

  constructor(summary: Summary, account: AccountMonitor, store: Store) {
    this.#summary = summary;
    this.#account = account;
    this.#pauseFile = store.file('pause', z.number().nullable());
    account.on('ready', () => this.admitWaiting());
  }

  get #pausedUntil() {
    return this.#summary.state.account.pausedUntil;
  }

  get #hasRoom() {
    const isOpen = this.#pausedUntil === null && this.#account.hasSandbox;
    return isOpen && this.#inside.size < this.#summary.state.settings.maxWorking;
  }

  /** Takes up the pause of an earlier host. */
  async load(): Promise<void> {
    const until = await this.#pauseFile.read();
    if (!until || until <= Date.now()) return;
    this.#account.notePause(until);
    this.#resumeAt(until);
  }

  /** One that is turned away is asked to advance again when its turn comes. */
  enter(entrant: Entrant): boolean {
    if (!this.#account.hasSandbox) void this.#account.check();
    const isAdmitted = this.#hasRoom;
    (isAdmitted ? this.#inside : this.#waiting).add(entrant);
    return isAdmitted;
  }

  /** Counts a turn that goes on whether or not there is room. */
  count(entrant: Entrant): void {
    this.#inside.add(entrant);
  }

  /** Gives up a place, inside or in the line. */
  leave(entrant: Entrant): void {
    this.#inside.delete(entrant);
    this.#waiting.delete(entrant);
    this.admitWaiting();
  }

  admitWaiting(): void {
    for (const entrant of this.#waiting) {
      if (!this.#hasRoom) return;
      this.#waiting.delete(entrant);
      entrant.advance();
    }
  }

  pause(): void {
    const until = endOfPause(this.#summary.state.account.usage, Date.now());
    this.#notePause(until);
    this.#resumeAt(until);
  }

  /** Ends a pause that the user does not want to be carried on from. */
  giveUp(): void {
    for (const entrant of this.#inside) this.#givenUp.set(entrant, this.#pausedUntil ?? 0);
    this.resume();
  }

  /** Whether the user's "Stay stopped" came ahead of this limit. It holds for one limit only. */
  takeGivenUp(entrant: Entrant): boolean {
    const until = this.#givenUp.get(entrant) ?? 0;
    this.#givenUp.delete(entrant);
    return until > Date.now();
  }

  resume(): void {
    clearTimeout(this.#timer);
    this.#notePause(null);
    this.admitWaiting();
  }

  #notePause(until: number | null) {
    if (until === this.#pausedUntil) return;
    this.#account.notePause(until);
    this.#pauseFile.write(until).catch(this.#summary.notify);
  }

  #resumeAt(until: number) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => (Date.now() < until ? this.#resumeAt(until) : this.resume()),
      Math.min(until - Date.now(), CLOCK_CHECK_MS),
    ).unref();
  }
}
