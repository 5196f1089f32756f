import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../src/shared/errors.js';
import { base } from './invariants/base.js';
import { clients } from './invariants/clients.js';
import { files } from './invariants/files.js';
import { prompts } from './invariants/prompts.js';
import { repository } from './invariants/repository.js';
import { processes, tiles } from './invariants/work.js';
import type { Invariant, Rig } from './rig.js';

/** Agents go on working while they are judged, so what counts as broken is what stays wrong. */
const PATIENCE_MS = 40_000;

const INVARIANTS = { tiles, clients, prompts, files, base, repository, processes };

export const orElse = <T>(work: Promise<T>, late: T) =>
  Promise.race([work, sleep(PATIENCE_MS, late, { ref: false })]);

const subjectOf = (fault: string) => fault.split(': ')[0];

async function faultsOf(invariant: Invariant, rig: Rig, known: Set<string>) {
  const end = Date.now() + PATIENCE_MS;
  let suspects: Set<string> | undefined;
  for (let wait = 20; ; wait = Math.min(1.5 * wait, 500)) {
    const looking = invariant(rig).then(
      (faults) => ({ faults: faults.filter((fault) => !known.has(subjectOf(fault))) }),
      (error) => ({ failure: messageOf(error) }),
    );
    const look: any = await orElse(looking, { failure: 'The host does not answer.' });
    if (rig.host.lastWords) return [rig.host.lastWords];
    const faults = look.faults?.filter((fault) => suspects?.has(subjectOf(fault)) ?? true);
    if (faults?.length === 0 || Date.now() > end) return faults ?? [look.failure];
    if (faults) suspects = new Set(faults.map(subjectOf));
    await sleep(wait);
  }
}

const reported: Record<string, Set<string>> = {};

/** One line for each thing that is newly broken, led by the name of its invariant. */
export async function judge(rig: Rig) {
  const broken = Object.entries(INVARIANTS).map(async ([name, invariant]) => {
    const known = (reported[name] ??= new Set());
    const faults = await faultsOf(invariant, rig, known);
    for (const fault of faults) known.add(subjectOf(fault));
    return faults.map((fault) => `[${name}] ${fault}`);
  });
  return (await Promise.all(broken)).flat();
}
