import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { messageOf } from '../../../shared/errors.js';
import { isLive, type PushPreview } from '../../../shared/pull-request.js';
import { type ManagedAgent, REMOVED, requireAtRest } from '../../fleet/agent.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { Git } from '../../git/git.js';
import type { StateFile } from '../../store/store.js';
import type { Landings } from '../queue/landings.js';
import { compareUrl, type Forge } from './forge.js';
import { Gh, NoGhError } from './gh.js';
import { planCommit } from './next-commit.js';
import { describePush, reasonToHold } from './preview.js';
import { type PullRequestRecord, recordSchema } from './record.js';
import { Remote } from './remote.js';
import { NO_CI, readStatus } from './status.js';

const REMEMBERED_PUSHES = 20;
const JUST_NOW_MS = 10_000;

interface PushRequest extends Pick<PushPreview, 'tree' | 'isUpdate' | 'message'> {
  pushesTurns?: boolean;
}

/** One agent's latest pull request. */
export class PullRequest {
  /** Whatever changes the record goes through this. */
  readonly inOrder = pLimit(1);
  readonly #agent: ManagedAgent;
  readonly #fleet: OpenFleet;
  readonly #landings: Landings;
  readonly #file: StateFile<PullRequestRecord>;
  #record: PullRequestRecord | null = null;
  #isPushing = false;
  #askedAt = 0;
  /** Why the last update was not pushed, and why the forge could not be asked. */
  #held: string | null = null;
  #unheard: string | null = null;

  constructor(agent: ManagedAgent, fleet: OpenFleet, landings: Landings) {
    this.#agent = agent;
    this.#fleet = fleet;
    this.#landings = landings;
    this.#file = fleet.store.file(`pull-requests/${agent.id}`, recordSchema);
  }

  async load(): Promise<void> {
    this.#record = (await this.#file.read()) ?? null;
    this.#show();
    // Its checkpoints may be loaded after this, and every change of its files shows in its state.
    this.#agent.state.on('change', () => this.#show());
  }

  #show() {
    if (!this.#record) return;
    const { forge, branch, last, pushesTurns } = this.#record;
    const hasUnpushed = (this.#fleet.review.latest(this.#agent)?.tree ?? last.tree) !== last.tree;
    const problem = isLive(forge) ? ((hasUnpushed ? this.#held : null) ?? this.#unheard) : null;
    const isPushing = this.#isPushing;
    const pullRequest = { ...forge, branch, hasUnpushed, isPushing, pushesTurns, problem };
    const { state } = this.#agent;
    if (!isDeepStrictEqual(pullRequest, state.facts.pullRequest)) state.show({ pullRequest });
  }

  async preview(): Promise<PushPreview> {
    const { remote, base } = await this.#target();
    await this.refresh(JUST_NOW_MS);
    const pushed = this.#live?.last.tree;
    const described = await describePush(this.#fleet, this.#work, pushed);
    // With nothing to add, it is the whole work that is offered to the forge again.
    const whole = described.files === 0 && (await describePush(this.#fleet, this.#work, undefined));
    return { ...described, ...whole, isUpdate: Boolean(pushed), target: `${remote.name}/${base}` };
  }

  push(request: PushRequest): Promise<void> {
    return this.inOrder(async () => {
      const { tree } = await this.#fleet.review.checkpoint(this.#agent);
      if (this.#agent.state.view.removed) throw new Error(REMOVED);
      requireAtRest(this.#agent);
      if (tree !== request.tree)
        throw new Error('Its files have changed since. Look at them again.');
      await this.#ask({ fetches: true });
      if (request.isUpdate !== Boolean(this.#live)) {
        throw new Error('Its pull request has been opened, merged or closed since. Look again.');
      }
      await this.#push(request);
    });
  }

  /** Pushes a turn that has ended well, if the user asked for that and need not see it first. */
  async pushTurn(): Promise<void> {
    if (!this.#live?.pushesTurns) return;
    await this.inOrder(async () => {
      const update = await describePush(this.#fleet, this.#work, this.#live?.last.tree);
      if (update.files === 0 || this.#agent.state.view.status !== 'done') return;
      const reason = reasonToHold(update);
      if (reason) throw new Error(`This update ${reason}, so it waits for you.`);
      await this.#ask({ fetches: true });
      if (this.#live?.pushesTurns) await this.#push(update);
    }).catch((error: unknown) => {
      this.#held = messageOf(error);
      this.#show();
    });
  }

  stopPushingTurns(): Promise<void> {
    return this.inOrder(async () => {
      if (this.#record) await this.#save({ ...this.#record, pushesTurns: false });
    });
  }

  /** `fetches` is for a branch with no pull request, whose merge shows only in the remote's base. */
  refresh(maxAgeMs = 0, { fetches = false } = {}): Promise<void> {
    return this.inOrder(async () => {
      if (Date.now() - this.#askedAt >= maxAgeMs) await this.#ask({ fetches });
    });
  }

  async #ask(options: { fetches: boolean }) {
    const record = this.#live;
    if (!record) return;
    this.#askedAt = Date.now();
    try {
      const { remote } = await this.#target();
      const forge = await readStatus({ work: this.#work, gh: this.#gh, remote }, record, options);
      if (forge === record.forge) return;
      this.#unheard = null;
      await this.#save({ ...record, forge });
    } catch (error) {
      this.#unheard = `Its state may be out of date. ${messageOf(error)}`;
      this.#show();
    }
  }

  async #push({ tree, message, pushesTurns = this.#live?.pushesTurns ?? false }: PushRequest) {
    const [work, live] = [this.#work, this.#live];
    const { start } = work;
    this.#isPushing = true;
    this.#held = this.#unheard = null;
    this.#show();
    try {
      const { remote, base } = await this.#target();
      const { branch, footing, parent, draft } = await planCommit(
        { work, remote, base, tree },
        live,
      );
      const made = draft && (await this.#landings.commit(this.#agent, { ...draft, message }));
      if (made) await remote.push(made.commit, branch);
      const web = await remote.forge();
      const url = web ? compareUrl(web, base, branch) : null;
      const known = live?.forge ?? { status: 'pushed' as const, number: null, url, ...NO_CI };
      const record = {
        remote: remote.name,
        base,
        branch,
        footing,
        last: { commit: made?.commit ?? parent, tree, start },
        earlier: live ? [...live.earlier, live.last].slice(-REMEMBERED_PUSHES) : [],
        pushesTurns,
        forge: made ? { ...known, ...NO_CI } : known,
      };
      await this.#save(record);
      if (known.status === 'pushed' && (!web || web.kind === 'github')) {
        await this.#open(record, web, live && made ? undefined : message);
      }
    } finally {
      this.#isPushing = false;
      this.#show();
    }
  }

  /** The branch is pushed by now, so the link stands in for whatever `gh` cannot do. */
  async #open(record: PullRequestRecord, web: Forge | undefined, message: string | undefined) {
    const { base, branch: head } = record;
    // An update's message does not describe the whole work.
    message ??= (await describePush(this.#fleet, this.#work, undefined)).message;
    try {
      const { head: _commit, ...forge } = await this.#gh.open(web, { base, head, message });
      await this.#save({ ...record, forge: { ...forge, ...NO_CI } });
    } catch (error) {
      if (!(error instanceof NoGhError))
        this.#unheard = `gh could not open it. ${messageOf(error)}`;
    }
  }

  async #target() {
    const { project } = this.#work;
    const git = new Git(this.#fleet.env, this.#fleet.quitting);
    const live = this.#live;
    if (live) return { remote: new Remote(git, project.path, live.remote), base: live.base };
    const { name: base } = await this.#work.base();
    return { remote: await Remote.of(git, project.path, base), base };
  }

  #save(record: PullRequestRecord) {
    this.#record = record;
    this.#show();
    return this.#file.write(record);
  }

  get #live() {
    return this.#record && isLive(this.#record.forge) ? this.#record : null;
  }

  get #work() {
    return this.#landings.workOf(this.#agent);
  }

  get #gh() {
    return new Gh(this.#fleet.env, this.#work.project.path, this.#fleet.quitting);
  }
}
