import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Receipt } from '../../../shared/check.js';
import { MAX_OUTPUT_LENGTH } from '../../../shared/limits.js';
import type { Project } from '../../../shared/project.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { listChanges } from '../../git/diff.js';
import { runInSandbox } from './in-sandbox.js';
import { PassedTrees } from './passed-trees.js';
import { Places } from './places.js';
import { refusalIn } from './refusal.js';

/** A test suite tends to use every core by itself. */
const MAX_AT_ONCE = availableParallelism() >= 12 ? 3 : 2;
const MAX_CHANGED_FILES = 10;

export const NO_CHECK = 'This project has no check command. Add one in the project’s settings.';

export interface CheckRun {
  projectId: string;
  /** The project's folder or a worktree of it, already set up. */
  folder: string;
  /** What the folder holds, as git would commit it. Null outside a repository. */
  tree: string | null;
  /** Such as `PORT`. */
  variables?: Record<string, string>;
  /** Runs it even on a tree that has passed. */
  again?: boolean;
  /** The folder is the landing worktree. */
  isLanding?: boolean;
  signal?: AbortSignal;
  /** Its wait for a place is over. */
  onStart?: () => void;
  /** Gets the end of the output so far, with every piece of it. */
  onOutput?: (tail: string) => void;
}

/** Runs projects' checks in the sandbox, few at once. */
export class Runner {
  readonly #fleet: OpenFleet;
  readonly #places = new Places(MAX_AT_ONCE);
  readonly #passed = new Map<string, PassedTrees>();

  constructor(fleet: OpenFleet) {
    this.#fleet = fleet;
  }

  /** Rejects while it is not confirmed. */
  async commandOf(projectId: string): Promise<string | undefined> {
    return (await this.#fleet.setup.commandsOf(projectId)).check;
  }

  passedIn(projectId: string): PassedTrees {
    const passed = this.#passed.get(projectId) ?? new PassedTrees(this.#fleet.store, projectId);
    this.#passed.set(projectId, passed);
    return passed;
  }

  async run(run: CheckRun): Promise<Receipt> {
    const { projectId, tree, again, isLanding } = run;
    const command = await this.commandOf(projectId);
    if (!command) throw new Error(NO_CHECK);
    const passed = this.passedIn(projectId);
    const known = async () => (again || !tree ? undefined : passed.find(tree, command, isLanding));
    const runAndNote = async (signal: AbortSignal) => {
      const receipt = await this.#execute(run, command, signal);
      await passed.note({ ...receipt, isLanding });
      return receipt;
    };
    // The same tree may pass elsewhere while this one waits.
    const work = async (signal: AbortSignal) => (await known()) ?? runAndNote(signal);
    return (await known()) ?? this.#places.run(work, run.signal);
  }

  close(): Promise<void> {
    return this.#places.close();
  }

  async #execute(run: CheckRun, command: string, signal: AbortSignal): Promise<Receipt> {
    const { folder, tree } = run;
    const project = this.#fleet.projects.get(run.projectId);
    if (!existsSync(folder)) throw new Error(`The folder ${folder} is gone.`);
    run.onStart?.();
    const startedAt = Date.now();
    let output = '';
    const exitCode = await runInSandbox(this.#fleet, {
      project,
      command,
      cwd: folder,
      env: { WEFT_PROJECT_ROOT: project.path, ...run.variables },
      signal,
      onOutput(text) {
        output = (output + text).slice(-MAX_OUTPUT_LENGTH);
        run.onOutput?.(output);
      },
    });
    const endedAt = Date.now();
    return {
      command,
      tree,
      exitCode,
      output,
      endedAt,
      durationMs: endedAt - startedAt,
      changedFiles: tree ? await this.#changedSince(tree, project, folder) : [],
      refused: exitCode === 0 ? null : refusalIn(output, project.settings.network),
    };
  }

  async #changedSince(from: string, project: Project, folder: string) {
    const snapshots = this.#fleet.review.checkouts.at(project.path, folder);
    const { tree: to } = await snapshots.take();
    if (to === from) return [];
    const files = await listChanges(await snapshots.checkout(), { from, to });
    return files.slice(0, MAX_CHANGED_FILES).map(({ path }) => path);
  }
}
