import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { fingerprintOf, passesOf } from '../check.js';
import type { Invariant, Rig } from '../rig.js';

/** Commits never change, so each is looked into once. */
const soundCommits = new Set<string>();

async function faultOf({ git, ledger, world }: Rig, commit: string, message: string) {
  const landing = ledger.landings.get(message);
  if (!landing) return 'nobody asked for this commit.';
  const filesOf = async (tree: string) =>
    (await git('ls-tree', '-r', '--format=%(path) %(objectname)', tree, 'work'))
      .split('\n')
      .filter(Boolean);
  const [before, offered, landed] = await Promise.all(
    [`${commit}^`, landing.tree, commit].map(filesOf),
  );
  const isOwn = (file: string) => ledger.ownerOf(file) === landing.owner;
  const whole = [...before!.filter((file) => !isOwn(file)), ...offered!.filter(isOwn)];
  if (!isDeepStrictEqual(landed!.toSorted(), whole.toSorted())) {
    return `it is not its parent with all of ${landing.owner}’s work.`;
  }
  const fingerprint = fingerprintOf(landed!.map((file) => file.split(' ')[0]!));
  const hasPassed = readFileSync(passesOf(world), 'utf8').includes(fingerprint);
  return hasPassed ? undefined : 'the check never passed on these files.';
}

/** The base branch holds only whole, checked landings, each once, and all that a tile claims. */
export const base: Invariant = async (rig) => {
  const claims = rig.client.agents.flatMap(({ title, landing }) =>
    landing?.status === 'landed' && landing.commit ? { title, commit: landing.commit } : [],
  );
  const log = await rig.git('log', '--min-parents=1', '--format=%H %s', 'main');
  const commits = log.split('\n').flatMap((line) => (line ? [line.split(/ (.*)/)] : []));
  const faults = claims
    .filter(({ commit }) => !log.includes(commit))
    .map(({ title, commit }) => `${title}: shows ${commit} as landed, which main lacks.`);
  for (const [commit = '', message = ''] of commits) {
    if (soundCommits.has(commit)) continue;
    const isDoubled = commits.filter(([, other]) => other === message).length > 1;
    const fault = isDoubled ? 'landed twice.' : await faultOf(rig, commit, message);
    if (fault) faults.push(`${commit}: ${fault}`);
    else soundCommits.add(commit);
  }
  return faults;
};
