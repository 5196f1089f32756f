import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../../src/main/store/store.js';
import { git } from '../support/repository.js';
import { makeScratch } from '../support/scratch.js';
import { echo } from '../support/fleet.js';
import { scriptedCodex } from '../support/scripted-codex.js';
import { openData, ROOT, liveIn } from './lived-in.js';

const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));

const kindOf = (name: string) => name.split('/')[0];

function stateIn(root: string) {
  const folder = join(root, 'weft', 'state');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .map((file) => {
      const path = join(folder, file);
      return { name: file.slice(0, -'.json'.length), path, text: readFileSync(path, 'utf8') };
    });
}

/** The data folder and project of a fixture. Its worktrees and Codex's history are not kept. */
async function unpack(version: string, edit = (text: string) => text) {
  const { folder: root, env } = await scriptedCodex(echo);
  Object.assign(process.env, env);
  cpSync(join(FIXTURES, version), root, { recursive: true });
  git(root, 'clone', '--mirror', 'project.bundle', 'project/.git');
  git(join(root, 'project'), 'config', 'core.bare', 'false');
  git(join(root, 'project'), 'checkout', '--force', 'main');
  for (const { path, text } of stateIn(root))
    writeFileSync(path, edit(text.replaceAll(ROOT, root)));
  return root;
}

async function open(root: string) {
  const data = await openData(root);
  onTestFinished(() => data.core.close());
  const fleet = await data.read();
  const agents = Object.values<any>(fleet.agents).map((agent) => [agent.title, agent]);
  return { ...data, fleet, agents: Object.fromEntries(agents) };
}

/** Each kind of state has its schema with its owner, who shows it only on use. */
const schemas = new Map();

beforeAll(async () => {
  const { path, remove } = makeScratch();
  using file = vi.spyOn(Store.prototype, 'file');
  await liveIn(path);
  for (const [name, schema] of file.mock.calls) schemas.set(kindOf(name), schema);
  return remove;
}, 180_000);

describe.each(readdirSync(FIXTURES))('a data folder of version %s', (version) => {
  test('has every field of every file read', async () => {
    const root = await unpack(version);
    const store = new Store(join(root, 'weft'), (notice) => expect.fail(notice));
    for (const { name, text } of stateIn(root)) {
      const value = await store.file(name, schemas.get(kindOf(name))).read();
      expect({ [name]: value }).toMatchObject({ [name]: JSON.parse(text).data });
    }
  });

  test('opens with all that the user left in it', async () => {
    const { api, fleet, agents } = await open(await unpack(version));
    const { Landed, Pushed, Shared, Rewound, Stopped } = agents;
    const [Removed] = await api.removal.older();
    expect(fleet).toMatchObject({
      notices: [],
      settings: { branchPrefix: 'old/' },
      projects: [{ confirmed: { commands: { setup: 'true' } } }],
      remotes: [{ name: 'Box' }],
      account: { pausedUntil: expect.any(Number) },
      drafts: { [Stopped.id]: 'Unsent 書類', [Rewound.id]: 'Rewound' },
    });
    expect(Landed.landing.status).toBe('landed');
    expect(Pushed.pullRequest).toMatchObject({ branch: 'old/pushed' });
    expect(Rewound.rewound).toMatchObject({ restored: 1 });
    expect(Stopped).toMatchObject({ status: 'stopped', outbox: [{ text: 'Queued' }] });
    await api.composer.image({ name: Stopped.outbox[0].images[0] });
    expect(await api.composer.recall({ box: 'new' })).toContain('Remembered');
    expect((await api.review.notes({ id: Shared.id })).comments).toMatchObject([{ text: 'Why?' }]);
    expect((await api.review.changes({ id: Shared.id })).turns).toHaveLength(21);
    await api.removal.restore({ id: Removed.id });
    expect(readFileSync(join(Removed.cwd, 'Removed.txt'), 'utf8')).toBe('Removed\n');
  });
});

test('the fixtures hold every kind of state', () => {
  const held = readdirSync(FIXTURES).flatMap((version) => stateIn(join(FIXTURES, version)));
  const kinds = new Set(held.map(({ name }) => kindOf(name)));
  expect([...schemas.keys()].filter((kind) => !kinds.has(kind))).toEqual([]);
});

test('a data folder from a newer version is refused and left untouched', async () => {
  const root = await unpack('0.1.0', (text) => text.replace('"version": 1,', '"version": 999,'));
  const before = stateIn(root);
  await expect(openData(root)).rejects.toThrow('newer version of Weft');
  expect(stateIn(root)).toEqual(before);
});
