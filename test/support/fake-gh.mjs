// Stands in for GitHub's `gh`, as far as its manual describes `pr create`, `pr list` and `pr view`.
// The forge is the JSON file at FAKE_GH, whose `remote` is a bare repository.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync, appendFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

const FILE = process.env.FAKE_GH;
const forge = JSON.parse(readFileSync(FILE, 'utf8'));
const [group, command, ...args] = process.argv.slice(2);
appendFileSync(`${FILE}.log`, `${group} ${command}\n`);

function fail(message, code = 1) {
  console.error(message);
  process.exit(code);
}

const text = (short) => ({ type: 'string', ...(short && { short }) });
const PLACE = { repo: text('R'), base: text('B'), head: text('H') };
const FLAGS = {
  create: { ...PLACE, title: text('t'), body: text('b'), 'body-file': text('F') },
  list: { ...PLACE, state: text('s'), json: text() },
  view: { repo: PLACE.repo, json: text() },
};

function parse() {
  if (group !== 'pr' || !FLAGS[command]) fail(`unknown command "${command}" for "gh ${group}"`);
  try {
    return parseArgs({ args, options: FLAGS[command], allowPositionals: command === 'view' });
  } catch (error) {
    return fail(`unknown flag: ${error.message}`);
  }
}

function tipOf(branch) {
  const query = ['--git-dir', forge.remote, 'rev-parse', '--verify', '-q', `refs/heads/${branch}`];
  return spawnSync('git', query, { encoding: 'utf8' }).stdout.trim();
}

function exported(pull, fields) {
  const known = {
    isDraft: false,
    isCrossRepository: false,
    statusCheckRollup: [],
    headRefOid: tipOf(pull.headRefName),
    ...pull,
  };
  const pick = (field) => (field in known ? known[field] : fail(`Unknown JSON field: "${field}"`));
  return Object.fromEntries(fields.split(',').map((field) => [field, pick(field)]));
}

const { values, positionals } = parse();
if (forge.isSignedOut) fail('To get started with GitHub CLI, please run:  gh auth login', 4);
if (forge.isDown) fail('HTTP 502: Bad Gateway');
if (values.repo !== undefined && values.repo !== forge.repo) {
  fail(`GraphQL: Could not resolve to a Repository with the name '${values.repo}'.`);
}
const matching = (state) =>
  forge.pulls.filter(
    (pull) =>
      pull.headRefName === values.head &&
      pull.baseRefName === values.base &&
      (state === 'all' || pull.state === state.toUpperCase()),
  );

if (command === 'view') {
  const pull = forge.pulls.find(({ url, number }) => [url, `${number}`].includes(positionals[0]));
  if (!pull) fail('no pull requests found');
  console.log(JSON.stringify(exported(pull, values.json)));
} else if (command === 'list') {
  const pulls = matching(values.state ?? 'open');
  console.log(JSON.stringify(pulls.map((pull) => exported(pull, values.json))));
} else {
  const { title, base, head, 'body-file': bodyFile } = values;
  const body = bodyFile ? readFileSync(bodyFile === '-' ? 0 : bodyFile, 'utf8') : values.body;
  if (!title || body === undefined) {
    fail('must provide `--title` and `--body` when not running interactively');
  }
  if (!tipOf(head) || !tipOf(base)) fail("pull request create failed: Head sha can't be blank");
  if (matching('open').length > 0) fail(`a pull request for branch "${head}" already exists`);
  const number = forge.pulls.length + 1;
  const url = `https://${forge.repo}/pull/${number}`;
  forge.pulls.push({
    number,
    url,
    title,
    body,
    state: 'OPEN',
    baseRefName: base,
    headRefName: head,
  });
  writeFileSync(FILE, JSON.stringify(forge));
  console.log(url);
}
