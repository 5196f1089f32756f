import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../../shared/errors.js';
import type { Conflict, ConflictLines, Forecast } from '../../../shared/forecast.js';
import type { ManagedAgent } from '../../fleet/agent.js';
import { Alarm } from '../../fleet/alarm.js';
import { isLockfile } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { repositoryOf } from '../../git/git-folder.js';
import { watchBranch } from '../../git/watch-refs.js';
import { type Base, type BaseTip, type Destination, readTip } from './base-tip.js';
import { lockfilesLast, readConflictLines } from './conflict-lines.js';
import { type Clash, Forecaster, type Work } from './forecaster.js';

const NAMED_FILES = 3;

/** A rebase moves the base many times, and a landing has more to do once it has moved it. */
const SETTLE_MS = 50;

interface Member extends Work {
  agent: ManagedAgent;
}

interface Place {
  git: Git;
  root: string;
  base: Base;
  prefersPullRequests: () => boolean;
}

function show({ state }: ManagedAgent, forecast: Forecast | null) {
  if (!isDeepStrictEqual(forecast, state.facts.forecast)) state.show({ forecast });
}

function markStale(agent: ManagedAgent) {
  const { forecast } = agent.state.facts;
  if (forecast) show(agent, { ...forecast, isStale: true });
}

/** Keeps the forecasts of the agents that share a base up to date, one round of merges at a time. */
export class Outlook {
  readonly #place: Place;
  readonly #forecaster: Forecaster;
  readonly #members = new Map<string, Member>();
  readonly #settled = new Alarm(SETTLE_MS, () => this.#schedule());
  #clashes = new Map<string, Clash[]>();
  #stopWatching: (() => void) | undefined;
  #baseMoves = 0;
  #isDue = false;
  #running: Promise<void> | undefined;

  constructor(place: Place) {
    this.#place = place;
    this.#forecaster = new Forecaster(place.git, place.root);
  }

  /** With null, the agent takes no part any more. */
  update(agent: ManagedAgent, work: Work | null): void {
    if (work) {
      this.#members.set(agent.id, { ...work, agent });
      markStale(agent);
    } else {
      if (!this.#members.delete(agent.id)) return;
      show(agent, null);
    }
    this.#schedule();
  }

  async lines(id: string, otherId: string | null): Promise<ConflictLines> {
    const clash = this.#clashes.get(id)?.find((each) => each.otherId === otherId);
    if (!clash) return { files: [], more: 0 };
    return readConflictLines(this.#place.git, this.#place.root, clash);
  }

  async close(): Promise<void> {
    this.#members.clear();
    await this.#running;
    this.#stopWatching?.();
    this.#settled.cancel();
  }

  #schedule() {
    this.#isDue = true;
    this.#running ??= Promise.resolve().then(async () => {
      while (this.#isDue) {
        this.#isDue = false;
        await this.#round();
      }
      this.#running = undefined;
    });
  }

  async #round() {
    const { git, root, base } = this.#place;
    const members = [...this.#members.values()];
    const baseMoves = this.#baseMoves;
    const publish = (member: Member, found: Omit<Forecast, 'tree' | 'isStale'> | null) => {
      const now = this.#members.get(member.id);
      const isStale = now !== member || baseMoves !== this.#baseMoves;
      if (now) show(member.agent, found && { ...found, tree: member.tree, isStale });
    };
    try {
      this.#watchBase();
      if (members.length === 0) return;
      const tip = await readTip(git, root, base, this.#destination(members));
      this.#clashes = await this.#forecaster.clashes(tip, members);
      for (const member of members) {
        const conflicts = this.#clashes.get(member.id)?.flatMap((each) => this.#named(each, tip));
        publish(member, conflicts ? { base: tip.name, failure: null, conflicts } : null);
      }
    } catch (error) {
      const failed = { base: base.branch ?? 'its base', failure: messageOf(error), conflicts: [] };
      for (const member of members) publish(member, failed);
    }
  }

  #named({ otherId, files }: Clash, tip: BaseTip): Conflict[] {
    const name = otherId === null ? tip.name : this.#members.get(otherId)?.agent.state.facts.title;
    if (name === undefined) return [];
    return [
      {
        agentId: otherId,
        name,
        files: lockfilesLast(files).slice(0, NAMED_FILES),
        fileCount: files.length,
        onlyLockfiles: files.length > 0 && files.every(isLockfile),
      },
    ];
  }

  /** A merged pull request is in the remote's branch first, and must not conflict with itself. */
  #destination(members: Member[]): Destination {
    if (this.#place.prefersPullRequests()) return 'remote';
    return members.some(({ agent }) => agent.state.facts.pullRequest) ? 'newer' : 'local';
  }

  #watchBase() {
    const { root, base } = this.#place;
    if (this.#members.size === 0 || base.branch === null) {
      this.#stopWatching?.();
      this.#stopWatching = undefined;
      return;
    }
    this.#stopWatching ??= watchBranch(repositoryOf(root), base.branch, () => {
      this.#stopWatching = undefined;
      this.#baseMoves++;
      for (const { agent } of this.#members.values()) markStale(agent);
      this.#settled.start();
    });
  }
}
