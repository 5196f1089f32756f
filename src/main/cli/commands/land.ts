import type { Command } from 'commander';
import type { Agent } from '../../../shared/agent.js';
import type { Api } from '../../../shared/contract.js';
import { describeLanded, SCRIPTS_WARNING } from '../../../shared/landing.js';
import { withApi } from '../agents/connection.js';
import { findAgent, readAgent } from '../agents/lookup.js';
import { readFleet, watchFleet } from '../agents/mirror.js';
import { rowOf } from '../agents/reports.js';
import { examples, type JsonOption } from '../arguments.js';
import { EXIT_CODES, UsageError } from '../exit.js';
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

/** `landing` is null if it was cancelled in the app, where the one before it shows again. */
async function landOne(api: Api, request: Awaited<ReturnType<typeof prepare>>) {
  const { id } = request;
  const { changes: before } = await readAgent(api, id);
  await api.landings.land(request);
  const fleet = await watchFleet(api);
  await fleet.until(({ agents }) => agents[id]?.landing?.status !== 'landing');
  const agent = findAgent(fleet.state, id);
  const isEarlier =
    agent.landing?.status === 'landed' && agent.changes?.version === before?.version;
  return { agent, landing: isEarlier ? null : agent.landing };
}

async function landAll(api: Api, agents: Agent[], options: LandOptions) {
  const requests = [];
  for (const agent of agents) requests.push(await prepare(api, agent, options));
  const rows = [];
  for (const request of requests) {
    const { id } = request;
    const { agent, landing } = await landOne(api, request);
    rows.push({ ...rowOf(agent), landing });
    if (landing?.status === 'landed') {
      if (!options.json) print(`${id}  ${oneLine(describeLanded(landing))}`);
      continue;
    }
    process.exitCode = EXIT_CODES.failed;
    const output = plain(await api.landings.output({ id })).trimEnd();
    if (output !== '') tell(indent(output));
    const reason = landing?.status === 'set-aside' ? landing.reason : 'It was cancelled.';
    tell(plain(`${id} did not land. ${reason}`));
  }
  if (options.json) printJson(rows);
}

async function undoAll(api: Api, agents: Agent[], { json }: LandOptions) {
  for (const { id } of agents) {
    await api.landings.undo({ id });
    if (!json) print(`${id}  Its landing is undone`);
  }
  if (json) printJson(agents.map(rowOf));
}

const land = (typed: string[], options: LandOptions) =>
  withApi(async (api) => {
    const fleet = await readFleet(api);
    const agents = [...new Set(typed.map((each) => findAgent(fleet, each)))];
    if (options.message !== undefined && agents.length > 1) {
      throw new UsageError('--message is for one agent. Land them one by one.');
    }
    await (options.undo ? undoAll : landAll)(api, agents, options);
  });

export function addLandCommand(program: Command): void {
  program
    .command('land')
    .description("merge, commit and check agents' work, and put it on their base branch")
    .argument('<id...>', "the agents' ids, or the start of each")
    .option('-m, --message <text>', 'the commit message, in place of the drafted one')
    .option('--anyway', 'skip the check, and record the commit as unchecked')
    .option('--yes', 'go on although the work changes hooks or install scripts')
    .option('--undo', 'take a landing back while it is the tip of its branch')
    .option('--json', 'print [{id, title, status, cwd, branch, landing}]')
    .addHelpText('after', examples('weft land 3f2 a81', 'weft land a81 --undo'))
    .action(land);
}
