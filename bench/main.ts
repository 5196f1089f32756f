import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { parse } from 'node:path';
import { program } from 'commander';
import { attempt } from './attempt.js';
import { FEATURE_HEADINGS, FEATURE_NAMES, measureFeatures } from './features/measure.js';
import { Generated } from './generated.js';
import type { Options, Scenario } from './row.js';
import { cellsOf, formatTable, TARGET_HEADINGS } from './table.js';

/** The files of `scenarios`, as the table has them. Any other comes last. */
const ORDER = [
  'streaming',
  'typing',
  'idle',
  'busy',
  'start',
  'first-word',
  'long-thread',
  'tiles',
  'long-code-block',
  'review',
  'forecast',
  'landing',
  'command-line',
  'library',
];

async function loadScenarios(): Promise<Scenario[]> {
  const folder = new URL('scenarios/', import.meta.url);
  const present = readdirSync(folder).map((file) => parse(file).name);
  const names = new Set([...ORDER.filter((name) => present.includes(name)), ...present]);
  return Promise.all(
    [...names].map(async (name) => (await import(new URL(`${name}.ts`, folder).href)).scenario),
  );
}

function printTable(title: string, headings: string[], body: string[][]) {
  if (body.length > 0) console.log(`\n### ${title}\n\n${formatTable(headings, body)}`);
}

program
  .name('npm run bench --')
  .argument('[filters...]', 'measure only the rows whose names hold one of these texts')
  .option('--quick', 'run each row once on little input, only to show that it works', false)
  .option('--seed <text>', 'make the input of an earlier run again', randomBytes(4).toString('hex'))
  .parse();
if (process.platform !== 'linux') {
  program.error('The benchmark reads CPU time and memory from /proc, so it needs Linux.');
}
// It would add 30 ms to every start of Node, and so flatter each ratio to that.
delete process.env.NODE_EXTRA_CA_CERTS;
const { quick, seed } = program.opts<{ quick: boolean; seed: string }>();
const options: Options = {
  quick,
  runs: (usual) => (quick ? 1 : usual),
  generate: (name) => new Generated(`${seed} ${name}`),
};

const allRows = (await loadScenarios()).flatMap((scenario) => scenario(options));
const holds = (name: string, filter: string) => name.toLowerCase().includes(filter.toLowerCase());
const isWanted = (name: string) =>
  program.args.length === 0 || program.args.some((filter) => holds(name, filter));
const names = [...allRows.map(({ name }) => name), ...FEATURE_NAMES];
for (const filter of program.args.filter((each) => !names.some((name) => holds(name, each)))) {
  const message = `No row's name holds "${filter}". The rows are:\n${names.join('\n')}`;
  program.error(message, { exitCode: 2 });
}

console.log(
  `On ${availableParallelism()} cores of ${cpus()[0]?.model}, ` +
    `${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}, ` +
    `at a load of ${loadavg()[0]?.toFixed(1)}, with \`--seed ${seed}\`.`,
);

const targets: string[][] = [];
for (const row of allRows.filter(({ name }) => isWanted(name))) {
  const result = await attempt(row.name, () => row.measure());
  targets.push(result ? cellsOf(row, result) : [row.name, 'failed']);
}
printTable('Targets', TARGET_HEADINGS, targets);
printTable('Features', FEATURE_HEADINGS, await measureFeatures(isWanted, options));
if (quick) console.log('\nThis was a quick run: its figures are not to be quoted.');
