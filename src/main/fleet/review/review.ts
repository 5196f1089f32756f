import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Prompt } from '../../../shared/agent.js';
import { messageOf } from '../../../shared/errors.js';
import type { Item } from '../../../shared/timeline.js';
import { Checkouts } from '../../workspace/checkpoints/checkouts.js';
import type { Checkpoint } from '../../workspace/checkpoints/record.js';
import { Steps } from '../../workspace/checkpoints/steps.js';
import { Tracker } from '../../workspace/checkpoints/tracker.js';
import { isInside } from '../../workspace/inside.js';
import type { Workspace } from '../../workspace/workspaces.js';
import type { ManagedAgent } from '../agent.js';
import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import { titleOf } from '../one-line.js';
import { PerAgent } from '../per-agent.js';
import type { Services } from '../services.js';
import { Notes } from './notes.js';
import type { Subject } from './subject.js';

/** An agent that works in a subfolder of the project is followed through the whole checkout. */
function placeOf(root: string, { cwd, branch, start }: Workspace) {
  const isSubfolder = branch === null && isInside(root, cwd) && !existsSync(join(cwd, '.git'));
  return { root, cwd: isSubfolder ? root : cwd, start };
}

/** Takes every agent's checkpoints, and says when its `tree` changes. */
export class Review extends EventEmitter<{ tree: [ManagedAgent, string] }> implements Feature {
  readonly checkouts: Checkouts;
  readonly #services: Services;
  readonly #agents: Agents;
  readonly #subjects: PerAgent<Subject>;
  readonly #stepsByFolder = new Map<string, Steps>();

  constructor(services: Services, { agents }: { agents: Agents }) {
    super();
    this.#services = services;
    this.#agents = agents;
    this.#subjects = new PerAgent(agents, (agent) => this.#newSubject(agent));
    this.checkouts = new Checkouts(services.store.home, services.env);
  }

  of(id: string): Subject {
    return this.#subjects.of(this.#agents.get(id));
  }

  trackerOf(id: string): Tracker {
    return this.of(id).tracker;
  }

  /** The files as they were last seen, even before a restart. Runs no git. */
  latest(agent: ManagedAgent): Checkpoint | null {
    return this.#tracker(agent).record.current;
  }

  /** Looks at the files now. Gives the latest checkpoint if their folder is gone. */
  checkpoint(agent: ManagedAgent): Promise<Checkpoint> {
    return this.#tracker(agent).refresh();
  }

  checkpointAt(agent: ManagedAgent, turnId: string, edge: 'before' | 'after') {
    const tracker = this.#tracker(agent);
    return tracker.inOrder(async () => (await tracker.findTurn(turnId))?.[edge]);
  }

  /** Makes a worktree's files those of any checkpoint of its repository. */
  restore(agent: ManagedAgent, { exact }: Checkpoint): Promise<void> {
    const tracker = this.#tracker(agent);
    return tracker.inOrder(async () => {
      if (tracker.steps) throw new Error('Only an agent with a worktree can be given other files.');
      await tracker.snapshots.restore(exact, { beforeWriting: (files) => tracker.keep(files) });
      await tracker.look();
    });
  }

  /** Lets a fork be rewound to the turns that it took over from `source`. */
  async inheritTurns(
    fork: ManagedAgent,
    source: ManagedAgent,
    turnId: string,
    edge: 'before' | 'after',
  ) {
    const turns = await this.#tracker(source).turns();
    const end = turns.findIndex(({ id }) => id === turnId) + (edge === 'after' ? 1 : 0);
    const tracker = this.#tracker(fork);
    if (end > 0) await tracker.inOrder(() => tracker.saveTurns(turns.slice(0, end)));
  }

  async adopt(agent: ManagedAgent): Promise<void> {
    const tracker = this.#tracker(agent);
    await tracker.load();
    // Only a crash leaves a turn open.
    if (tracker.record.recent.at(-1)?.hasEnded === false) this.afterTurn(agent);
  }

  beforeTurn(agent: ManagedAgent, prompt: Prompt): Promise<void> {
    return this.#attempt(agent, (tracker) => tracker.prepareTurn(titleOf(prompt.text)));
  }

  turnStarted(agent: ManagedAgent, turnId: string): void {
    void this.#attempt(agent, (tracker) => tracker.beginTurn(turnId));
  }

  beforeStep(agent: ManagedAgent, step: Item): void {
    const { steps, place } = this.#tracker(agent);
    steps?.note(agent.id, step, (path) => relative(place.cwd, resolve(agent.state.view.cwd, path)));
  }

  afterStep(agent: ManagedAgent, step: Item): void {
    this.beforeStep(agent, step);
    // The end of the turn looks again, and reports a failure.
    this.#tracker(agent)
      .refresh()
      .catch(() => {});
  }

  afterTurn(agent: ManagedAgent): void {
    void this.#attempt(agent, (tracker) => tracker.endTurn());
  }

  async close(): Promise<void> {
    await Promise.all(this.#subjects.all().map(({ tracker }) => tracker.inOrder(() => {})));
  }

  /** An agent can work without checkpoints, so a failure is only reported. */
  async #attempt(agent: ManagedAgent, work: (tracker: Tracker) => Promise<void>) {
    const tracker = this.#tracker(agent);
    try {
      if (tracker.hasFiles) await work(tracker);
    } catch (error) {
      const { title } = agent.state.facts;
      this.#services.summary.notify(
        `No checkpoint could be taken of “${title}”: ${messageOf(error)}`,
      );
    }
  }

  #tracker(agent: ManagedAgent) {
    return this.#subjects.of(agent).tracker;
  }

  #newSubject(agent: ManagedAgent): Subject {
    const services = this.#services;
    const { state } = agent;
    const place = () =>
      placeOf(services.projects.get(state.facts.projectId).path, state.facts.workspace);
    const tracker = new Tracker({
      agentId: agent.id,
      place,
      store: services.store,
      checkouts: this.checkouts,
      steps: () => (state.facts.workspace.branch === null ? this.#stepsIn(place().cwd) : undefined),
      onChange: ({ count, rewinds }) =>
        state.show({ changes: count, rewound: rewinds.at(-1)?.shown ?? null }),
      onTree: (tree) => this.emit('tree', agent, tree),
    });
    return { agent, tracker, notes: new Notes(agent, services.store), services };
  }

  #stepsIn(folder: string) {
    const steps = this.#stepsByFolder.get(folder) ?? new Steps();
    this.#stepsByFolder.set(folder, steps);
    return steps;
  }
}
