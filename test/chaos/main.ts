import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { messageOf } from '../../src/shared/errors.js';
import { Dice } from './dice.js';
import { FAULTS } from './faults.js';
import { judge, orElse } from './judge.js';
import { buildRig } from './rig.js';
import { act, isRefusal } from './user.js';

const DEEDS_PER_ROUND = 2;
const FAULTS_WITH_A_LANDING = 100;
const ROUNDS_PER_PACKING = 50;

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    faults: { type: 'string', default: '1000' },
    only: { type: 'string' },
    minutes: { type: 'string', default: '1440' },
    'keep-going': { type: 'boolean', default: false },
    verbose: { type: 'boolean', default: false },
  },
});
const wanted = z.coerce.number().int().positive().parse(values.faults);
const weights = Object.fromEntries(Object.entries(FAULTS).map(([name, f]) => [name, f.weight]));
const only = z.enum(Object.keys(FAULTS)).optional().parse(values.only);
const began = Date.now();
const end = began + 60_000 * z.coerce.number().positive().parse(values.minutes);
const seconds = () => Math.round((Date.now() - began) / 1000);
const rig = await buildRig();
const tally = { faults: {}, deeds: {} };
const count = (counts: object, name: string) => (counts[name] = (counts[name] ?? 0) + 1);
const diary: string[] = [];
let struck = 0;

function note(line: string) {
  diary.push(line);
  if (values.verbose) console.log(line);
}

/** Strikes in the midst of what the user does. Gives what is broken afterwards. */
async function playRound(dice: Dice) {
  const fault = only ?? dice.weighted(weights);
  // Most requests take milliseconds and some take a second, so both scales get their share.
  const delay = dice.below(2 ** (2 + dice.below(8)));
  const begun = act(rig, dice.for('user'), DEEDS_PER_ROUND);
  const endings = begun.map(async (deed) => {
    const ending = deed.done.then(
      () => 'done',
      (error) => (isRefusal(error) ? `refused: ${messageOf(error)}` : 'cut off'),
    );
    return { ...deed, ending: await orElse(ending, 'never answered') };
  });
  await Promise.all(endings.filter((_, at) => begun[at]!.isCue));
  await sleep(delay);
  const hasStruck = await FAULTS[fault]!.strike(rig, dice.for('fault'));
  if (hasStruck) count(tally.faults, fault);
  note(`${seconds()} s, ${hasStruck ? `fault ${++struck}` : 'missed'}: ${fault} at ${delay} ms`);
  const deeds = await Promise.all(endings);
  for (const { name, title = '', ending } of deeds) {
    if (ending === 'done') count(tally.deeds, name);
    note(`  ${name} ${title}: ${ending}`);
  }
  const unanswered = deeds.filter(({ ending }) => ending === 'never answered');
  return [...unanswered.map(({ name }) => `“${name}” was never answered.`), ...(await judge(rig))];
}

let breaks = 0;

function report(broken: string[]) {
  breaks += broken.length;
  if (broken.length > 0) console.error([...diary.slice(-12), '', ...broken, ''].join('\n'));
}

try {
  for (
    let round = 1;
    struck < wanted && Date.now() < end && (breaks === 0 || values['keep-going']);
    round++
  ) {
    report(await playRound(new Dice(values.seed).for(round)));
    if (round % ROUNDS_PER_PACKING !== 0) continue;
    // Keeps git's checks quick.
    await rig.git('repack', '-dq');
    console.log(`${struck} faults after ${seconds()} s`);
  }
} catch (error) {
  report([messageOf(error)]);
}
await orElse(rig.host.end(), undefined);
await rig.host.end('SIGKILL');

const landings = await rig.git('rev-list', '--count', '--min-parents=1', 'main');
if (landings === '0' && struck >= FAULTS_WITH_A_LANDING) {
  report(['Nothing landed, so the base branch was not put to the test.']);
}
console.table(tally.faults);
console.table(tally.deeds);
if (breaks > 0) {
  console.error(
    `Seed ${values.seed} broke ${breaks} things in ${struck} faults. See ${rig.world.folder}.`,
  );
  process.exit(1);
}
const { prompts, files } = rig.ledger;
console.log(
  `Seed ${values.seed}: ${struck} faults in ${seconds()} s with nothing broken, over ` +
    `${rig.client.agents.length} agents, ${prompts.size} prompts, ${files.size} files and ` +
    `${landings} landings.`,
);
await rig.world.remove();
