import { EventEmitter } from 'node:events';
import type { Account, Model, UsageWindows } from '../../shared/account.js';
import { messageOf } from '../../shared/errors.js';
import { checkAccount, listModels, readUsageWindows } from '../codex/account.js';
import { faultOf } from '../codex/errors.js';
import { beginSignIn, isWindowsSandboxReady, setUpWindowsSandbox } from '../codex/onboarding.js';
import type { Rpc } from '../codex/rpc.js';
import type { Pool } from './pool.js';
import { problemOf, SIGN_IN_EXPIRED } from './problems.js';
import type { Summary } from './summary.js';

/** The one sign-in state of the whole app, with what depends on it: models and usage. */
export class AccountMonitor extends EventEmitter<{ ready: [] }> {
  readonly #pool: Pool;
  readonly #summary: Summary;
  #check: Promise<void> | undefined;
  #signIn: AbortController | undefined;

  constructor(pool: Pool, summary: Summary) {
    super();
    this.#pool = pool;
    this.#summary = summary;
  }

  get #account() {
    return this.#summary.state.account;
  }

  /** Without its sandbox, Codex on Windows would quietly run an agent read-only. */
  get hasSandbox(): boolean {
    const { status, sandbox } = this.#account;
    return process.platform !== 'win32' || (status === 'ready' && sandbox === 'ready');
  }

  /** Looks at the account unless that has been done. Never rejects. */
  check(): Promise<void> {
    return (this.#check ??= this.#read());
  }

  refresh(): Promise<void> {
    // One after another, so that an earlier answer never overwrites a later one.
    return (this.#check = Promise.resolve(this.#check).then(() => {
      this.#pool.renew();
      return this.#read();
    }));
  }

  /** The models to choose from, or the reason why no agent can run. */
  async requireModels(): Promise<Model[]> {
    await this.check();
    // The user may have run `codex login` in the meantime.
    if (this.#account.status !== 'ready') await this.refresh();
    const { status, message } = this.#account;
    if (status !== 'ready') throw new Error(message ?? 'Codex is not ready.');
    return this.#summary.state.models;
  }

  noteRefusal(error: unknown): void {
    const fault = faultOf(error);
    const status = fault === 'signed-out' || fault === 'other-billing' ? fault : 'unavailable';
    this.#change({ status, message: problemOf(error).message, label: null });
  }

  noteExpiry(): void {
    this.#change({ status: 'expired', message: SIGN_IN_EXPIRED.message });
  }

  notePause(pausedUntil: number | null): void {
    this.#change({ pausedUntil });
  }

  noteUsage(windows: UsageWindows): void {
    const usage = { ...this.#account.usage, ...windows };
    if (JSON.stringify(usage) !== JSON.stringify(this.#account.usage)) this.#change({ usage });
  }

  /** Returns once there is somewhere to send the user. The attempt has a child of its own. */
  async signIn(method: 'browser' | 'device-code'): Promise<void> {
    this.cancelSignIn();
    const attempt = (this.#signIn = new AbortController());
    const child = await this.#pool.take(attempt.signal);
    const endChild = () => void child.close().catch(this.#summary.notify);
    const finish = () => this.#signIn === attempt && this.cancelSignIn();
    if (attempt.signal.aborted) return endChild();
    attempt.signal.addEventListener('abort', endChild);
    const { completed, ...signIn } = await beginSignIn(child.rpc, method).catch((error) => {
      finish();
      throw new Error(`Sign-in could not begin: ${messageOf(error)}`);
    });
    this.#change({ signIn });
    void completed
      .then(
        () => this.refresh(),
        (error) =>
          attempt.signal.aborted || this.#summary.notify(`Sign-in failed: ${messageOf(error)}`),
      )
      .finally(finish);
  }

  cancelSignIn(): void {
    this.#signIn?.abort();
    this.#signIn = undefined;
    if (this.#account.signIn) this.#change({ signIn: null });
  }

  async setUpSandbox(): Promise<void> {
    this.#change({ sandbox: 'setting-up' });
    try {
      await this.#pool.read(setUpWindowsSandbox);
    } finally {
      await this.refresh();
    }
  }

  async #read() {
    try {
      await this.#pool.read((rpc) => this.#readFrom(rpc));
    } catch (error) {
      this.noteRefusal(error);
      return;
    }
    this.emit('ready');
    // Usage also arrives with every turn, so a failure here costs nothing.
    this.#pool.read(readUsageWindows).then(
      (windows) => this.noteUsage(windows),
      () => {},
    );
  }

  async #readFrom(rpc: Rpc) {
    const label = await checkAccount(rpc, this.#summary.state.settings.allowOtherBilling);
    const [models, hasSandbox] = await Promise.all([
      listModels(rpc),
      process.platform !== 'win32' || isWindowsSandboxReady(rpc),
    ]);
    this.#summary.change({ models });
    const sandbox = hasSandbox ? 'ready' : 'needs-setup';
    this.#change({ status: 'ready', message: null, label, sandbox });
  }

  #change(changes: Partial<Account>) {
    this.#summary.change({ account: { ...this.#account, ...changes } });
  }
}
