import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { Gh, NoGhError } from '../../../src/main/landing/pull-request/gh.js';
import { git, makeRepository, writeFiles } from '../../support/repository.js';
import { isolatedEnv } from '../../support/scratch.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const hasGh = process.platform !== 'win32' && spawnSync('gh', ['--version']).status === 0;

const FORGE = { origin: 'https://github.com', path: 'acme/shop' };
const URL = 'https://github.com/acme/shop/pull/7';
const PROPOSAL = {
  base: 'main',
  head: 'weft/export',
  message: '--Export $(orders)\n\nFor admins.',
};

const run = (name: string, conclusion: string, hour: number) => ({
  __typename: 'CheckRun',
  name,
  status: 'COMPLETED',
  conclusion,
  startedAt: `2026-01-01T${hour}:00:00Z`,
  completedAt: `2026-01-01T${hour}:05:00Z`,
});

const RUNS = [
  run('unit', 'FAILURE', 10),
  run('unit', 'SUCCESS', 11),
  { __typename: 'StatusContext', context: 'deploy', state: 'FAILURE' },
];

const PULL = {
  id: 'PR_7',
  number: 7,
  url: URL,
  state: 'OPEN',
  isDraft: true,
  isCrossRepository: false,
  headRefOid: 'abc123',
  statusCheckRollup: { nodes: [{ commit: { statusCheckRollup: { contexts: { nodes: RUNS } } } }] },
};

/** The real `gh`, with every request of its sent to a socket that plays GitHub. */
async function realGh(token = 'stand-in') {
  const folder = scratchFolder();
  const socket = join(folder, 'forge.sock');
  const created: unknown[] = [];
  function dataFor({ query, variables }) {
    if (query.includes('createPullRequest')) {
      created.push(variables.input);
      return { createPullRequest: { pullRequest: { id: PULL.id, url: URL } } };
    }
    const repository = { id: 'R_1', name: 'shop', owner: { login: 'acme' } };
    const pullRequests = { nodes: created.map(() => PULL), totalCount: created.length };
    return {
      repository: { ...repository, viewerPermission: 'WRITE', pullRequests, pullRequest: PULL },
      repo_000: repository,
    };
  }
  const server = createServer((request, response) => {
    response.setHeader('content-type', 'application/json');
    void json(request).then((body: any) => response.end(JSON.stringify({ data: dataFor(body) })));
  });
  await once(server.listen(socket), 'listening');
  onTestFinished(() => void server.close());

  const root = makeRepository(join(folder, 'project'));
  git(root, 'remote', 'add', 'origin', `${FORGE.origin}/${FORGE.path}.git`);
  writeFiles(folder, { 'gh/config.yml': `version: "1"\nhttp_unix_socket: ${socket}\n` });
  const env = {
    ...isolatedEnv,
    PATH: process.env.PATH,
    GH_CONFIG_DIR: join(folder, 'gh'),
    GH_TOKEN: token,
    GH_NO_UPDATE_NOTIFIER: '1',
    GH_TELEMETRY: 'false',
    DO_NOT_TRACK: '1',
  };
  return { gh: new Gh(Promise.resolve(env), root), created };
}

test.skipIf(!hasGh)('the real gh opens a pull request once, and reports on it', async () => {
  const { gh, created } = await realGh();
  expect(await gh.open(FORGE, PROPOSAL)).toMatchObject({ status: 'open', number: 7, url: URL });
  const report = { status: 'draft', head: 'abc123', ci: 'failed', failedChecks: ['deploy'] };
  expect(await gh.view(URL)).toMatchObject(report);
  expect(await gh.open(FORGE, PROPOSAL)).toMatchObject(report);
  expect(created).toMatchObject([
    {
      baseRefName: 'main',
      headRefName: 'weft/export',
      title: '--Export $(orders)',
      body: 'For admins.',
    },
  ]);
});

test.skipIf(!hasGh)('the real gh tells when it is signed out', async () => {
  const { gh } = await realGh('');
  await expect(gh.open(FORGE, PROPOSAL)).rejects.toThrow(NoGhError);
});
