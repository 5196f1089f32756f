import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from './dice.js';
import { childrenOf, codexChildrenOf, commandOf, signal, treeBelow } from './processes.js';
import type { Rig } from './rig.js';

/** How long a fault waits for something to strike, such as a git process. */
const AMBUSH_MS = 400;

interface Fault {
  weight: number;
  /** Whether there was anything to strike. Leaves a host running, and the client connected. */
  strike(rig: Rig, dice: Dice): Promise<boolean>;
}

async function ambush(strike: () => boolean) {
  for (const end = Date.now() + AMBUSH_MS; Date.now() < end; await sleep(2)) {
    if (strike()) return true;
  }
  return false;
}

const killOne = (find: () => number[], dice: Dice) =>
  ambush(() => {
    const pid = dice.pick(find());
    return pid !== undefined && signal(pid, dice.oneIn(4) ? 'SIGTERM' : 'SIGKILL');
  });

async function replaceHost(rig: Rig, how: NodeJS.Signals) {
  await rig.host.end(how);
  rig.host.plugDisk();
  await rig.host.start();
  await rig.reconnect();
  rig.ledger.unsettled.clear();
  return true;
}

export const FAULTS: Record<string, Fault> = {
  'kill Codex': {
    weight: 22,
    strike: ({ host }, dice) => killOne(() => codexChildrenOf(host.pid), dice),
  },
  'kill a process under Codex': {
    weight: 8,
    strike: ({ host }, dice) => killOne(() => codexChildrenOf(host.pid).flatMap(treeBelow), dice),
  },
  'kill git': {
    weight: 14,
    strike: ({ host }, dice) =>
      killOne(() => childrenOf(host.pid).filter((pid) => commandOf(pid).startsWith('git ')), dice),
  },
  'cut the model’s stream': { weight: 14, strike: ({ model }) => ambush(() => model.cutStreams()) },
  'kill the client': { weight: 14, strike: (rig) => rig.reconnect().then(() => true) },
  'fail state writes': {
    weight: 17,
    async strike({ host }, dice) {
      host.unplugDisk();
      await sleep(50 + dice.below(300));
      host.plugDisk();
      return true;
    },
  },
  'kill the host': { weight: 6, strike: (rig) => replaceHost(rig, 'SIGKILL') },
  'quit the host': { weight: 1, strike: (rig) => replaceHost(rig, 'SIGTERM') },
  'kill the host and all under it': {
    weight: 2,
    strike(rig) {
      // Stopped first, so that it neither starts another process nor hears of these.
      signal(rig.host.pid, 'SIGSTOP');
      for (const pid of treeBelow(rig.host.pid)) signal(pid, 'SIGKILL');
      return replaceHost(rig, 'SIGKILL');
    },
  },
  'fail state writes, then kill the host': {
    weight: 2,
    async strike(rig, dice) {
      rig.host.unplugDisk();
      await sleep(50 + dice.below(300));
      return replaceHost(rig, 'SIGKILL');
    },
  },
};
