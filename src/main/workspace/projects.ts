import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { z } from 'zod';
import {
  DEFAULT_PROJECT_SETTINGS,
  type Folder,
  type Project,
  projectSchema,
} from '../../shared/project.js';
import { Git } from '../git/git.js';
import type { StateFile, Store } from '../store/store.js';
import { describeFolder, describeProject } from './folder.js';
import { canonicalFolder } from './typed-path.js';

/** What git last said is kept too, so that the wall can be shown before git is asked again. */
const projectsSchema = z.array(projectSchema);

const UNCONFIGURED = { settings: DEFAULT_PROJECT_SETTINGS, confirmed: null, codexDigests: [] };

/** A project that is forgotten and trusted again gets its closed agents back. */
const idOf = (path: string) => createHash('sha256').update(path).digest('hex').slice(0, 16);

/** The folders that the user has trusted. */
export class Projects {
  readonly #file: StateFile<Project[]>;
  readonly #git: Git;
  readonly #onChange: () => void;
  readonly #inTurn = pLimit(1);
  #projects: Project[];

  /** Waits for neither `env` nor git. */
  static async open(
    store: Store,
    env: Promise<NodeJS.ProcessEnv>,
    onChange: () => void,
  ): Promise<Projects> {
    const file = store.file('projects', projectsSchema);
    return new Projects(file, (await file.read()) ?? [], new Git(env), onChange);
  }

  private constructor(
    file: StateFile<Project[]>,
    projects: Project[],
    git: Git,
    onChange: () => void,
  ) {
    this.#file = file;
    this.#projects = projects;
    this.#git = git;
    this.#onChange = onChange;
  }

  list(): Project[] {
    return this.#projects;
  }

  get(id: string): Project {
    const project = this.#projects.find((candidate) => candidate.id === id);
    if (!project) throw new Error('Weft does not know this project. Open its folder again.');
    return project;
  }

  /** Runs nothing from the folder. `projectId` is set when it is trusted already. */
  async inspect(path: string): Promise<Folder & { projectId: string | null }> {
    const folder = await this.#describe(path);
    return { ...folder, projectId: this.#at(folder.path)?.id ?? null };
  }

  trust(path: string): Promise<Project> {
    return this.#inTurn(async () => {
      const folder = await this.#describe(path);
      const known = this.#at(folder.path);
      const project = { ...(known ?? { ...UNCONFIGURED, id: idOf(folder.path) }), ...folder };
      await this.#save(known ? this.#with(project) : [...this.#projects, project]);
      return project;
    });
  }

  change(id: string, changesTo: (project: Project) => Partial<Project>): Promise<void> {
    return this.#inTurn(() => {
      const project = this.get(id);
      return this.#save(this.#with({ ...project, ...changesTo(project) }));
    });
  }

  /** Withdraws trust, along with the project's settings and confirmed commands. */
  forget(id: string): Promise<void> {
    return this.#inTurn(() => this.#save(this.#projects.filter((project) => project.id !== id)));
  }

  /** Asks git again about every project. Never rejects. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const projects = await Promise.all(
        this.#projects.map(async (project) => ({
          ...project,
          ...(await describeProject(this.#git, project.path)),
        })),
      );
      // Nothing is lost if this cannot be saved: the next refresh learns it again.
      if (this.#show(projects)) await this.#file.write(projects).catch(() => {});
    });
  }

  async #describe(typedPath: string) {
    return describeFolder(this.#git, await canonicalFolder(typedPath));
  }

  #at(path: string) {
    return this.#projects.find((project) => project.path === path);
  }

  #with(changed: Project) {
    return this.#projects.map((project) => (project.id === changed.id ? changed : project));
  }

  async #save(projects: Project[]) {
    await this.#file.write(projects);
    this.#show(projects);
  }

  /** Returns whether anything changed. */
  #show(projects: Project[]): boolean {
    if (isDeepStrictEqual(projects, this.#projects)) return false;
    this.#projects = projects;
    this.#onChange();
    return true;
  }
}
