import { messageOf } from '../../../shared/errors.js';
import { fetchBranch, REMOTE_TIMEOUT_MS } from '../../git/branches.js';
import { type Git, ignoreRefusal } from '../../git/git.js';
import { type Forge, forgeOf } from './forge.js';

const HEADS = 'refs/heads/';
const PUSH = ['push', '--quiet', '--no-follow-tags', '--recurse-submodules=no'];

/** A `pre-push` hook may run the project's tests. */
const PUSH_TIMEOUT_MS = 15 * 60_000;

const withoutCredentials = (text: string) => text.replaceAll(/(?<=:\/\/)\S*@/g, '');

/** One of a project's git remotes. */
export class Remote {
  readonly name: string;
  readonly #git: Git;
  readonly #root: string;

  /** The remote that `branch` follows, else `origin`, else the only one. */
  static async of(git: Git, root: string, branch: string): Promise<Remote> {
    const [listed, followed] = await Promise.all([
      git.text(root, ['remote']),
      git.text(root, ['config', '--get', `branch.${branch}.remote`]).catch(ignoreRefusal),
    ]);
    const names = listed.split('\n').filter(Boolean);
    const only = names.length === 1 ? names[0] : undefined;
    const name = [followed, 'origin', only].find((each) => each && names.includes(each));
    if (name) return new Remote(git, root, name);
    throw new Error(
      names.length === 0
        ? 'This project has no remote to push to. Add one with `git remote add origin <url>`.'
        : `It is unclear which remote ${branch} belongs to. Set its upstream with \`git branch -u\`.`,
    );
  }

  constructor(git: Git, root: string, name: string) {
    this.name = name;
    this.#git = git;
    this.#root = root;
  }

  /** `insteadOf` can turn a shorthand into the forge's address, or that into a mirror's. */
  async forge(): Promise<Forge | undefined> {
    const [used, written] = await Promise.all([
      this.#git.text(this.#root, ['remote', 'get-url', '--', this.name]),
      this.#git.text(this.#root, ['config', '--get', `remote.${this.name}.url`]),
    ]);
    return forgeOf(written) ?? forgeOf(used);
  }

  /** Asks the remote which of its branches match. */
  async branches(patterns: string[]): Promise<Set<string>> {
    const args = ['ls-remote', '--heads', '--', this.name, ...patterns.map((each) => HEADS + each)];
    const asking = this.#git.text(this.#root, args, { timeoutMs: REMOTE_TIMEOUT_MS });
    const listed = await this.#explained(`${this.name} could not be reached`, asking);
    return new Set(listed.split('\n').map((line) => line.split(`\t${HEADS}`)[1] ?? ''));
  }

  /** Where a branch was when it was last fetched. */
  tipOf(branch: string): Promise<string> {
    const ref = `refs/remotes/${this.name}/${branch}`;
    return this.#git.text(this.#root, ['show-ref', '--verify', '--hash', ref]);
  }

  async fetch(branch: string): Promise<string> {
    const fetching = fetchBranch(this.#git, this.#root, this.name, branch);
    await this.#explained(`${this.name}/${branch} could not be fetched`, fetching);
    return this.tipOf(branch);
  }

  /** Never by force. The main checkout's `pre-push` runs, which is how Git LFS uploads. */
  async push(commit: string, branch: string): Promise<void> {
    const args = [...PUSH, '--', this.name, `${commit}:${HEADS}${branch}`];
    const pushing = this.#git.text(this.#root, args, { hooks: true, timeoutMs: PUSH_TIMEOUT_MS });
    await this.#explained(`${branch} could not be pushed to ${this.name}`, pushing);
  }

  #explained<T>(what: string, work: Promise<T>) {
    return work.catch((error: unknown) => {
      throw new Error(`${what}. ${withoutCredentials(messageOf(error)).slice(-2000)}`);
    });
  }
}
