import { existsSync } from 'node:fs';
import { mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../../shared/errors.js';
import type { Project } from '../../../shared/project.js';
import { finishAll } from '../../fleet/finish-all.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { Git, ignoreRefusal } from '../../git/git.js';
import { gitFolderOf } from '../../git/git-folder.js';
import { discardWorktree } from '../../git/worktree.js';
import type { StateFile } from '../../store/store.js';
import { slugOf } from '../../workspace/branch-name.js';
import { runProjectCommand } from '../../workspace/project-command.js';
import { Obstacle } from './obstacle.js';
import { bearsOnSetup, changesBetween, hooksFolderOf } from './scripts.js';

/** What `setup` last ran on. Null while what it left cannot be relied on. */
const setUpSchema = z.object({ tree: z.string(), command: z.string() }).nullable();

export interface Draft {
  tree: string;
  /** A second one makes it a merge. */
  parents: [string] | [string, string];
  message: string;
  isUnchecked?: boolean;
}

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  onStep?: (step: 'setting-up' | 'committing') => void;
}

/** The message is beside the worktree, so that no text of anyone's reaches the shell. */
const COMMIT = 'git commit --quiet --cleanup=whitespace --file=../message';
const UNCHECKED = ' --trailer=Weft-Check:skipped';

/** The main checkout may have these from `includeIf "onbranch:…"`, or as its own. */
const AUTHORSHIP = String.raw`^(user|author|committer|gpg)\.|^commit\.gpgsign$`;

function withSettings(env: NodeJS.ProcessEnv, settings: string[][]): NodeJS.ProcessEnv {
  const first = Number(env.GIT_CONFIG_COUNT ?? 0);
  const variables = settings.flatMap(([key, value = 'true'], at) => [
    [`GIT_CONFIG_KEY_${first + at}`, key],
    [`GIT_CONFIG_VALUE_${first + at}`, value],
  ]);
  const count = String(first + settings.length);
  return { ...env, ...Object.fromEntries(variables), GIT_CONFIG_COUNT: count };
}

/** The worktree in which a project's commits are made and checked. Its ignored files last. */
export class LandingWorktree {
  readonly folder: string;
  readonly #fleet: OpenFleet;
  readonly #project: Project;
  readonly #git: Git;
  readonly #setUp: StateFile<z.infer<typeof setUpSchema>>;

  static async of(fleet: OpenFleet, project: Project): Promise<LandingWorktree> {
    const parent = join(fleet.store.home, 'landing', slugOf(project.id));
    await mkdir(parent, { recursive: true, mode: 0o700 });
    const name = `${slugOf(project.name)}-landing`;
    return new LandingWorktree(fleet, project, join(await realpath(parent), name));
  }

  private constructor(fleet: OpenFleet, project: Project, folder: string) {
    this.folder = folder;
    this.#fleet = fleet;
    this.#project = project;
    this.#git = new Git(fleet.env);
    this.#setUp = fleet.store.file(`landing-worktrees/${project.id}`, setUpSchema);
  }

  /** Commits as the user would in the main checkout. A hook may make the tree another one. */
  async commit(draft: Draft, around: Surroundings): Promise<{ commit: string; tree: string }> {
    const [, settings] = await Promise.all([
      // Whatever a crash or the user did to it, it holds nobody's work.
      this.#checkOut(draft).catch(() => this.#makeAfresh(draft)),
      this.#commitSettings(),
      writeFile(join(dirname(this.folder), 'message'), `${draft.message}\n`),
    ]);
    // Hooks need the project's tools as much as the check does.
    if (await this.#setUpFor(draft.tree, around)) await this.#checkOut(draft);
    around.onStep?.('committing');
    const { exitCode, output } = await runProjectCommand(
      draft.isUnchecked ? COMMIT + UNCHECKED : COMMIT,
      { cwd: this.folder, env: withSettings(around.env, settings), signal: around.signal },
    );
    if (exitCode !== 0) {
      const lastLine = output.trim().split('\n').at(-1)?.slice(0, 300);
      const reason = `Git or one of its hooks refused the commit. ${lastLine}`.trim();
      throw new Obstacle('commit', reason, { output });
    }
    const made = await this.#run(['rev-parse', 'HEAD', 'HEAD^{tree}', 'HEAD^', '--']);
    const [commit = '', tree = '', parent] = made.split('\n');
    if (parent === draft.parents[0]) return { commit, tree };
    throw new Obstacle('commit', 'A hook made commits of its own, so there is no single one.');
  }

  /** Makes the files exactly those of the commit, whatever its hooks left lying about. */
  async readyForCheck(tree: string, around: Surroundings): Promise<void> {
    await this.#reset(tree);
    if (await this.#setUpFor(tree, around)) await this.#reset(tree);
  }

  editedFiles(): Promise<string[]> {
    const query = ['diff', '-z', '--name-only', '--ignore-submodules', 'HEAD', '--'];
    return this.#run(query).then((names) => names.split('\0').filter(Boolean));
  }

  /** With its ignored files, such as the copies of the user's secrets. */
  async discard(): Promise<void> {
    await this.#setUp.remove();
    await this.#fleet.workspaces.inTurn(this.#project, () =>
      discardWorktree(this.#git, this.#project.path, this.folder),
    );
    await this.#fleet.review.checkouts.forget(this.folder);
    await rm(dirname(this.folder), { recursive: true, force: true });
  }

  /** With its git folder named, git cannot settle for a repository further up. */
  #run(args: string[]) {
    const env = { GIT_DIR: join(this.folder, '.git'), GIT_WORK_TREE: this.folder };
    return this.#git.text(this.folder, args, { env });
  }

  /** Rewrites only the files that differ, so that builds which go by time stay warm. */
  async #reset(tree: string) {
    await this.#run(['read-tree', '--reset', '-u', '--no-recurse-submodules', tree]);
    await this.#run(['clean', '-ffdq']);
  }

  async #checkOut({ tree, parents: [parent, other] }: Draft) {
    // Newer releases of git refuse to write this as a ref.
    const mergeHead = join(gitFolderOf(this.folder), 'MERGE_HEAD');
    await finishAll([
      this.#reset(tree),
      this.#run(['update-ref', '--no-deref', 'HEAD', parent]),
      other ? writeFile(mergeHead, `${other}\n`) : rm(mergeHead, { force: true }),
    ]);
  }

  async #makeAfresh(draft: Draft) {
    const { path: root } = this.#project;
    await this.#setUp.write(null);
    await this.#fleet.workspaces.inTurn(this.#project, async () => {
      await discardWorktree(this.#git, root, this.folder);
      const add = ['worktree', 'add', '--quiet', '--detach', '--no-checkout'];
      await this.#git.text(root, [...add, '--', this.folder, draft.parents[0]]);
    });
    await this.#checkOut(draft);
  }

  async #commitSettings() {
    const { path: root } = this.#project;
    const [hooks, records = []] = await Promise.all([
      hooksFolderOf(this.#git, root),
      this.#git.records(root, ['config', '-z', '--get-regexp', AUTHORSHIP]).catch(ignoreRefusal),
    ]);
    return [...records.map((record) => record.split('\n')), ['core.hooksPath', hooks]];
  }

  /** Says whether anything ran. */
  async #setUpFor(tree: string, { env, signal, onStep }: Surroundings) {
    const { id } = this.#project;
    const { setup: command = '', copy } = await this.#fleet.setup.commandsOf(id);
    const hasSteps = command !== '' || existsSync(join(this.folder, '.gitmodules'));
    const isDue = hasSteps && (await this.#isDue(tree, command));
    if (!isDue && copy.length === 0) return false;
    if (isDue) {
      onStep?.('setting-up');
      await this.#setUp.write(null);
    }
    let output = '';
    await this.#fleet.setup
      .setUpFolder(id, {
        folder: this.folder,
        env,
        signal,
        copyOnly: !isDue,
        refreshesCopies: true,
        onProgress: (progress) => (output = progress.output ?? output),
      })
      .catch((error: unknown) => {
        const reason = `Set-up failed on the merged code. ${messageOf(error)}`;
        throw new Obstacle('setup', reason, { output });
      });
    if (isDue) await this.#setUp.write({ tree, command });
    return isDue;
  }

  async #isDue(tree: string, command: string) {
    const last = await this.#setUp.read();
    if (last?.command !== command) return true;
    if (last.tree === tree) return false;
    const comparing = changesBetween(this.#git, this.#project.path, last.tree, tree);
    // Git may have collected a tree that never landed.
    const changes = await comparing.catch(ignoreRefusal);
    return changes?.some((change) => bearsOnSetup(command, change)) ?? true;
  }
}
