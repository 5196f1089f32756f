import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { makeWorld } from '../e2e/support/app.js';
import { git } from '../support/repository.js';
import { setUpCheck } from './check.js';
import { Follower } from './follower.js';
import { Host } from './host.js';
import { Ledger } from './ledger.js';
import { fileOf, Model } from './model.js';
import { Rollouts } from './rollouts.js';

export type Rig = Awaited<ReturnType<typeof buildRig>>;

/** Says what is wrong at this moment, each fault as `subject: complaint`. */
export type Invariant = (rig: Rig) => Promise<string[]>;

/** A host in a scratch world, a client of it, and the means to judge both from outside. */
export async function buildRig() {
  const ledger = new Ledger();
  const model = new Model((prompt) => ledger.noteFile(fileOf(prompt)));
  const world = await makeWorld(model.script);
  git(world.repository, 'config', 'user.name', 'Test');
  git(world.repository, 'config', 'user.email', 'test@example.invalid');
  const host = new Host(world);
  await host.start();
  const client = await Follower.connect(world.home);
  const { id: projectId } = await client.api.projects.trust({ path: world.repository });
  await setUpCheck(client.api, projectId, world);
  const rig = {
    world,
    model,
    host,
    client,
    projectId,
    ledger,
    rollouts: new Rollouts(world.env.CODEX_HOME),
    async reconnect() {
      rig.client.die();
      rig.client = await Follower.connect(world.home);
    },
    /** Leaves the model free to stream meanwhile, and takes no lock. */
    git: async (...args: string[]) => {
      const options = { env: world.env, maxBuffer: Infinity };
      const command = ['--no-optional-locks', '-C', world.repository, ...args];
      return (await promisify(execFile)('git', command, options)).stdout.trimEnd();
    },
  };
  return rig;
}
