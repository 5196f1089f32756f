import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { MAX_REMOTES, type Remote, type RemoteId } from '../../../shared/remote.js';
import type { Services } from '../../fleet/services.js';
import { Route } from './route.js';
import { splitCommand } from './split-command.js';

/** A fault quotes the far side, which could say any amount. */
const MAX_FAULT_LENGTH = 3000;

const storedSchema = z.array(
  z.object({
    id: z.templateLiteral(['remote-', z.string()]),
    name: z.string(),
    command: z.string(),
  }),
);

type Needs = Pick<Services, 'env' | 'store' | 'summary'>;

/** The user's list of remote hosts. No command runs until a client asks for that host. */
export class Remotes {
  readonly #services: Needs;
  readonly #routes = new Map<RemoteId, Route>();

  constructor(services: Needs) {
    this.#services = services;
  }

  async load(): Promise<void> {
    const stored = (await this.#file.read()) ?? [];
    this.#show(stored.map(({ id, name, command }) => ({ id, name, command, fault: null })));
  }

  async add(name: string, command: string): Promise<RemoteId> {
    splitCommand(command);
    if (this.#list.length >= MAX_REMOTES) {
      throw new Error(`Weft holds ${MAX_REMOTES} remote hosts. Remove one to add another.`);
    }
    if (this.#list.some((other) => other.name === name)) {
      throw new Error(`There is already a host named “${name}”. Choose another name.`);
    }
    const id = `remote-${randomBytes(5).toString('hex')}` as const;
    await this.#save([...this.#list, { id, name, command, fault: null }]);
    return id;
  }

  async change(id: string, command: string): Promise<void> {
    splitCommand(command);
    this.#hangUp(this.#get(id).id);
    await this.#save(this.#with(id, { command, fault: null }));
  }

  /** Its agents go on, and come back if it is added again. */
  async remove(id: string): Promise<void> {
    this.#hangUp(this.#get(id).id);
    await this.#save(this.#list.filter((other) => other.id !== id));
  }

  routeTo(wanted: string): Route {
    const { id, command } = this.#get(wanted);
    const onFault = (fault: string | null) =>
      this.#show(this.#with(id, { fault: fault?.slice(0, MAX_FAULT_LENGTH) ?? null }));
    const route = this.#routes.get(id) ?? new Route(command, this.#services.env, onFault);
    this.#routes.set(id, route);
    return route;
  }

  close(): void {
    for (const id of this.#routes.keys()) this.#hangUp(id);
  }

  get #list() {
    return this.#services.summary.state.remotes;
  }

  get #file() {
    return this.#services.store.file('remote-hosts', storedSchema);
  }

  #get(id: string) {
    const remote = this.#list.find((each) => each.id === id);
    if (!remote) throw new Error('That host is no longer in Settings.');
    return remote;
  }

  #with(id: string, changes: Partial<Remote>) {
    return this.#list.map((remote) => (remote.id === id ? { ...remote, ...changes } : remote));
  }

  #hangUp(id: RemoteId) {
    this.#routes.get(id)?.close();
    this.#routes.delete(id);
  }

  #show(remotes: Remote[]) {
    this.#services.summary.change({ remotes });
  }

  #save(remotes: Remote[]) {
    this.#show(remotes);
    return this.#file.write(storedSchema.parse(remotes));
  }
}
