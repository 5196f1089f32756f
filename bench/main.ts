import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { program } from 'commander';
import type { Options, Result, Row, Scenario } from './row.js';
import { formatTable } from './table.js';

const folder = new URL('scenarios/', import.meta.url);
const SCENARIOS: Scenario[] = await Promise.all(
  readdirSync(folder)
    .toSorted()
    .map(async (name) => (await import(new URL(name, folder).href)).scenario),
);

program
  .name('npm run bench --')
  .argument('[filter]', 'measure only the rows whose names hold this text')
  .option('--quick', 'run for a few seconds, only to show that the benchmark works', false)
  .parse();
const options = program.opts<Options>();
const filter = program.args[0]?.toLowerCase() ?? '';

if (process.platform !== 'linux') {
  program.error('The benchmark reads CPU time and memory from /proc, so it needs Linux.');
}
const allRows = SCENARIOS.flatMap((scenario) => scenario(options));
const rows = allRows.filter(({ name }) => name.toLowerCase().includes(filter));
if (rows.length === 0) {
  const names = allRows.map(({ name }) => name).join('\n');
  program.error(`No row's name holds "${filter}". The rows are:\n${names}`, { exitCode: 2 });
}

const results: [Row, Result][] = [];
for (const row of rows) {
  console.error(`Measuring ${row.name}`);
  results.push([row, await row.measure()]);
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(
  `\n${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, Node ${process.version}\n`,
);
console.log(formatTable(results));
if (options.quick) console.log('\nThis was a quick run: its figures are not to be quoted.');
