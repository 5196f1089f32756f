import { type Command, Option } from 'commander';
import type { Agent } from '../../../shared/agent.js';
import type { Api } from '../../../shared/contract.js';
import { codeOf, messageOf } from '../../../shared/errors.js';
import { describeLanded, SCRIPTS_WARNING } from '../../../shared/landing.js';
import { withApi } from '../agents/connection.js';
import { findAgent, readAgent, watchFleetWith } from '../agents/lookup.js';
import { readFleet, watchFleet } from '../agents/mirror.js';
import { rowOf } from '../agents/reports.js';
import { examples, type JsonOption } from '../arguments.js';
import { EXIT_CODES, fail, UsageError } from '../exit.js';
import { canAsk, confirm } from '../terminal/dialogue.js';
import { print, printJson, tell } from '../terminal/output.js';
import { indent, oneLine, plain } from '../terminal/text.js';

interface LandOptions extends JsonOption {
  message?: string;
  anyway?: boolean;
  yes?: boolean;
  undo?: boolean;
}

async function prepare(api: Api, { id }: Agent, { message, anyway, yes }: LandOptions) {
  const { tree, scripts, ...preview } = await api.landings.preview({ id });
  if (preview.files === 0) throw new Error(`${id} has no changes to land.`);
  if (scripts.length > 0) {
    tell(
      [`${id}: ${SCRIPTS_WARNING}:`, ...scripts.map((path) => indent(oneLine(path)))].join('\n'),
    );
    if (!yes && !(canAsk() && (await confirm('Land it?')))) {
      throw new Error(`Nothing was landed. Read \`weft diff ${id}\`, then pass --yes.`);
    }
  }
  return { id, tree, message: message ?? preview.message, skipCheck: anyway };
}

/** A refusal, as of an agent that is at work, is no reason to leave the others out. */
function reasonOf(error: unknown) {
  if (codeOf(error) !== 'CONFLICT') throw error;
  return messageOf(error);
}

/** `landing` is null if it was refused, or cancelled in the app, where an earlier one shows again. */
async function landOne(api: Api, request: Awaited<ReturnType<typeof prepare>>) {
  const { id } = request;
  const before = await readAgent(api, id);
  const refusal = await api.landings.land(request).then(() => null, reasonOf);
  if (refusal !== null) return { agent: before, landing: null, refusal };
  const fleet = await watchFleet(api);
  await fleet.until(({ agents }) => agents[id]?.landing?.status !== 'landing');
  const agent = findAgent(fleet.state, id);
  const isEarlier =
    agent.landing?.status === 'landed' && agent.changes?.version === before.changes?.version;
  return { agent, landing: isEarlier ? null : agent.landing };
}

async function landAll(api: Api, agents: Agent[], options: LandOptions) {
  const requests = [];
  for (const agent of agents) requests.push(await prepare(api, agent, options));
  const rows = [];
  for (const request of requests) {
    const { id } = request;
    const { agent, landing, refusal = 'It was cancelled.' } = await landOne(api, request);
    rows.push({ ...rowOf(agent), landing });
    if (landing?.status === 'landed') {
      if (!options.json) print(`${id}  ${oneLine(describeLanded(landing))}`);
      continue;
    }
    process.exitCode = EXIT_CODES.failed;
    const setAside = landing?.status === 'set-aside' ? landing : undefined;
    if (setAside?.hasOutput) tell(indent(plain(await api.landings.output({ id })).trimEnd()));
    tell(plain(`${id} did not land. ${setAside?.reason ?? refusal}`));
  }
  if (options.json) printJson(rows);
}

const canUndo = ({ landing }: Agent) => landing?.status === 'landed' && landing.canUndo;

/** Latest first, however they were named, since only the tip of a branch can be undone. */
async function undoAll(api: Api, agents: Agent[], { json }: LandOptions) {
  const rows = [];
  let left = agents;
  for (let next; (next = left.find(canUndo) ?? left[0]);) {
    const { id } = next;
    const refusal = await api.landings.undo({ id }).then(() => null, reasonOf);
    if (refusal !== null) fail(`${id} was not undone. ${refusal}`);
    else if (!json) print(`${id}  Its landing is undone`);
    const fleet = await readFleet(api);
    const agent = findAgent(fleet, id);
    rows.push({ ...rowOf(agent), landing: agent.landing });
    left = left.filter((each) => each.id !== id).map((each) => findAgent(fleet, each.id));
  }
  if (json) printJson(rows);
}

const land = (typed: string[], options: LandOptions) =>
  withApi(async (api) => {
    const { state: fleet } = await watchFleetWith(api, typed);
    const agents = [...new Set(typed.map((each) => findAgent(fleet, each)))];
    if (options.message !== undefined && agents.length > 1) {
      throw new UsageError('--message is for one agent. Land them one by one.');
    }
    await (options.undo ? undoAll : landAll)(api, agents, options);
  });

export function addLandCommand(program: Command): void {
  const undo = new Option('--undo', 'take a landing back while it is the tip of its branch');
  program
    .command('land')
    .description("merge, commit and check agents' work, and put it on their base branch")
    .argument('<id...>', "the agents' ids, or the start of each")
    .option('-m, --message <text>', 'the commit message, in place of the drafted one')
    .option('--anyway', 'skip the check, and record the commit as unchecked')
    .option('--yes', 'go on although the work changes hooks or install scripts')
    .addOption(undo.conflicts(['message', 'anyway']))
    .option('--json', 'print [{id, title, status, cwd, branch, landing}]')
    .addHelpText('after', examples('weft land 3f2 a81', 'weft land a81 --undo'))
    .action(land);
}
