import { mkdir } from 'node:fs/promises';
import type { Commands, ProjectSettings } from '../../../shared/project.js';
import { COMMAND_NAMES, type PackageCache } from '../../../shared/setup.js';
import { isInside } from '../../workspace/inside.js';
import { packageCaches } from '../../workspace/package-caches.js';
import { readWeftJson } from '../../workspace/weft-json.js';
import { writableFolder } from '../../workspace/workspace-settings.js';
import type { Agents } from '../agents.js';
import type { Services } from '../services.js';

/** What the user decides for a project as a whole. */
export class ProjectSetup {
  readonly #services: Services;
  readonly #agents: Agents;

  constructor(services: Services, agents: Agents) {
    this.#services = services;
    this.#agents = agents;
  }

  /** `shown` is what the user has read or typed. Agents that waited for this go on. */
  async confirm(id: string, shown?: Commands): Promise<void> {
    const { projects } = this.#services;
    const inFile = await readWeftJson(projects.get(id).path);
    if (inFile && shown && COMMAND_NAMES.some((name) => inFile[name] !== shown[name])) {
      throw new Error('weft.json has changed since it was shown. Read the commands again.');
    }
    const commands = inFile ?? shown;
    if (!commands) return;
    await projects.change(id, () => ({ confirmed: { commands, isFromFile: !!inFile } }));
    await this.resumeUnconfirmed(id);
  }

  async resumeUnconfirmed(id: string): Promise<void> {
    const waiting = this.#openAgents(id).filter(
      ({ state }) => state.facts.problem?.cause === 'unconfirmed',
    );
    await Promise.all(waiting.map((agent) => agent.continue()));
  }

  async configure(id: string, changes: Partial<ProjectSettings>): Promise<void> {
    const typed = changes.writableFolders?.filter((folder) => folder.trim() !== '');
    const folders = typed && (await Promise.all(typed.map((each) => this.#checkFolder(each))));
    // A sandbox can only open a folder that exists.
    await Promise.all(folders?.map((folder) => mkdir(folder, { recursive: true })) ?? []);
    const given = Object.entries({ ...changes, writableFolders: folders && [...new Set(folders)] });
    const defined = Object.fromEntries(given.filter(([, value]) => value !== undefined));
    await this.#services.projects.change(id, ({ settings }) => ({
      settings: { ...settings, ...defined },
    }));
  }

  async forget(id: string): Promise<void> {
    const { projects, features } = this.#services;
    const project = projects.get(id);
    const { length } = this.#openAgents(id);
    if (length > 0) {
      const agents = length === 1 ? 'an open agent. Close it' : `${length} open agents. Close them`;
      throw new Error(`${project.name} has ${agents} first.`);
    }
    await projects.forget(id);
    for (const feature of features) await feature.forgetProject?.(project);
  }

  async packageCaches(id: string): Promise<PackageCache[]> {
    return packageCaches(this.#services.projects.get(id).path, await this.#services.env);
  }

  /** Whoever can write Weft's state can confirm commands, and so leave the sandbox. */
  async #checkFolder(typed: string) {
    const { runFolder, store } = this.#services;
    const folder = await writableFolder(typed);
    for (const own of await Promise.all([store.home, runFolder].map(writableFolder))) {
      if (isInside(folder, own) || isInside(own, folder)) {
        throw new Error(
          `${folder} would let agents change Weft’s own data. Name a narrower folder.`,
        );
      }
    }
    return folder;
  }

  #openAgents(id: string) {
    return this.#agents
      .all()
      .filter(({ state: { facts } }) => facts.projectId === id && !facts.closed);
  }
}
