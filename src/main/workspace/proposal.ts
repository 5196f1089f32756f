import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Commands } from '../../shared/project.js';

type Proposal = Omit<Commands, 'copy'>;

const ENV_FILE = /^\.env(\.(local|development|test)(\.local)?)?$/;

const NODE_LOCKFILES = [
  { file: 'pnpm-lock.yaml', tool: 'pnpm', setup: 'pnpm install --frozen-lockfile' },
  { file: 'yarn.lock', tool: 'yarn', setup: 'yarn install --frozen-lockfile' },
  { file: 'bun.lock', tool: 'bun', setup: 'bun install --frozen-lockfile' },
  { file: 'package-lock.json', tool: 'npm', setup: 'npm ci' },
];

/** A lockfile that set-up wrote would count as the agent's work. */
const WITHOUT_LOCKFILE = {
  npm: { tool: 'npm', setup: 'npm install --no-package-lock' },
  pnpm: { tool: 'pnpm', setup: 'pnpm install --no-lockfile' },
};

const table = z.record(z.string(), z.string());
const packageSchema = z
  .object({
    packageManager: z.string(),
    scripts: table,
    dependencies: table,
    devDependencies: table,
    workspaces: z.unknown(),
  })
  .partial();

const textOf = (path: string) =>
  readFile(path).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => '',
  );

async function proposeForNode(folder: string, names: string[]): Promise<Proposal> {
  const manifest = await textOf(join(folder, 'package.json'))
    .then((text) => packageSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
  const locked = NODE_LOCKFILES.find(({ file }) => names.includes(file));
  const { tool, setup } =
    locked ?? WITHOUT_LOCKFILE[manifest?.packageManager?.startsWith('pnpm') ? 'pnpm' : 'npm'];
  const scripts = manifest?.scripts ?? {};
  const server = ['dev', 'start'].find((name) => scripts[name]);
  const hasTests = scripts.test && !scripts.test.includes('no test specified');
  const needs = manifest && { ...manifest.dependencies, ...manifest.devDependencies };
  const isBare = !locked && needs && Object.keys(needs).length === 0 && !manifest.workspaces;
  return {
    setup: isBare ? undefined : setup,
    check: hasTests ? `${tool} ${tool === 'bun' ? 'run test' : 'test'}` : undefined,
    run: server && `${tool} run ${server}`,
  };
}

async function proposeForPython(folder: string, names: string[]): Promise<Proposal> {
  const manifest = await textOf(join(folder, 'pyproject.toml'));
  const isLocked = names.includes('uv.lock');
  if (!isLocked && !manifest.includes('[tool.uv')) return {};
  return {
    setup: isLocked ? 'uv sync --frozen' : 'uv sync',
    check: manifest.includes('pytest') ? 'uv run pytest' : undefined,
  };
}

/** Reads likely commands from the files in a project's root, and runs nothing. */
export async function proposeCommands(folder: string): Promise<Commands> {
  const names = await readdir(folder).catch((): string[] => []);
  const has = (name: string) => names.includes(name);
  const proposals: Proposal[] = [
    has('package.json') ? await proposeForNode(folder, names) : {},
    has('pyproject.toml') ? await proposeForPython(folder, names) : {},
    has('Cargo.toml') ? { setup: 'cargo fetch', check: 'cargo test' } : {},
    has('go.mod') ? { setup: 'go mod download', check: 'go test ./...' } : {},
  ];
  const all = (name: keyof Proposal) => proposals.flatMap((each) => each[name] ?? []).join(' && ');
  return {
    setup: all('setup') || undefined,
    check: all('check') || undefined,
    run: all('run') || undefined,
    copy: names.filter((name) => ENV_FILE.test(name)).toSorted(),
  };
}
