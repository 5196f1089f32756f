import { createHash } from 'node:crypto';
import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { hasPassed } from '../../../shared/check.js';
import type { Commands, Project } from '../../../shared/project.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { Git } from '../../git/git.js';
import { treeOf } from '../../git/known-trees.js';
import { discardWorktree } from '../../git/worktree.js';
import { agentVariables } from '../../workspace/agent-variables.js';
import { runProjectCommand } from '../../workspace/project-command.js';
import { Places } from './places.js';
import type { Runner } from './runner.js';

const MAX_FAILURES = 100;
const TEARDOWN_MS = 120_000;

/** Its ports lie just below those of agents. */
const STAND_IN = { id: 'base', workspace: { port: 19_990 } };

const failuresSchema = z.array(z.string());

/** A failure says nothing about other commands, a wider sandbox or more time. */
function keyOf({ id, settings }: Project, commands: Commands, tree: string) {
  const { network, writableFolders, checkTimeoutMinutes } = settings;
  const facts = [id, tree, commands, network, writableFolders, checkTimeoutMinutes];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex');
}

/** Finds out whether a check fails without an agent's work too, once for each tree. */
export class Bases {
  readonly #fleet: OpenFleet;
  readonly #runner: Runner;
  readonly #git: Git;
  readonly #places = new Places(1);

  constructor(fleet: OpenFleet, runner: Runner) {
    this.#fleet = fleet;
    this.#runner = runner;
    this.#git = new Git(fleet.env);
  }

  get isBusy(): boolean {
    return this.#places.isBusy;
  }

  /**
   * `commit` is set up outside the sandbox, so it must not hold unlanded work of an agent. `again`
   * tries one that has failed before, which may have been by chance.
   */
  passes(projectId: string, commit: string, again: boolean, cancel: AbortSignal): Promise<boolean> {
    return this.#places.run(async (signal) => {
      const { projects, setup, store } = this.#fleet;
      const project = projects.get(projectId);
      const commands = await setup.commandsOf(projectId);
      const tree = await treeOf(this.#git, project.path, commit);
      if (await this.#runner.passedIn(projectId).find(tree, commands.check ?? '')) return true;
      const file = store.file('failing-bases', failuresSchema);
      const failures = (await file.read()) ?? [];
      const key = keyOf(project, commands, tree);
      if (!again && failures.includes(key)) return false;

      const variables = agentVariables(STAND_IN, project);
      const receipt = await this.#inWorktree(project, commit, async (folder) => {
        const env = { ...(await this.#fleet.env), ...variables };
        try {
          await setup.setUpFolder(projectId, { folder, env, signal });
          return await this.#runner.run({ projectId, folder, tree, variables, signal });
        } finally {
          const options = { cwd: folder, env, signal: AbortSignal.timeout(TEARDOWN_MS) };
          if (commands.teardown) await runProjectCommand(commands.teardown, options);
        }
      });
      const others = failures.filter((each) => each !== key);
      await file.write(hasPassed(receipt) ? others : [key, ...others].slice(0, MAX_FAILURES));
      return hasPassed(receipt);
    }, cancel);
  }

  close(): Promise<void> {
    return this.#places.close();
  }

  async #inWorktree<T>(project: Project, commit: string, work: (folder: string) => Promise<T>) {
    const { review, store, workspaces } = this.#fleet;
    const parent = join(store.home, 'bases');
    await mkdir(parent, { recursive: true, mode: 0o700 });
    const folder = join(await realpath(parent), project.id);
    const discard = async () => {
      await workspaces.inTurn(project, () => discardWorktree(this.#git, project.path, folder));
      await review.checkouts.forget(folder);
    };
    // A crash may have left one.
    await discard();
    try {
      const add = ['worktree', 'add', '--quiet', '--detach', '--', folder, commit];
      await workspaces.inTurn(project, () => this.#git.text(project.path, add));
      return await work(folder);
    } finally {
      await discard();
    }
  }
}
