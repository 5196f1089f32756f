import { isAbsolute, posix, relative, sep } from 'node:path';
import type { Git } from '../../git/git.js';
import { type Change, type Entry, nameOf, parseChanges, SUBMODULE } from '../../git/trees.js';

/** Lockfiles, manifests, and whatever else decides what `setup` installs. */
const DEPENDENCIES = [
  /[.-]lock(b|file|\.json|\.ya?ml|\.hcl)?$/,
  /^(package|npm-shrinkwrap|composer|deno)\.json$|^pnpm-workspace\.yaml$|^package\.resolved$/,
  /^(requirements.*\.txt|pyproject\.toml|pipfile|cargo\.toml|go\.(mod|sum)|gemfile|mix\.exs)$/,
  /^(pom\.xml|.*\.(gradle(\.kts)?|csproj|patch)|\.tool-versions|\.nvmrc|\.gitignore)$/,
];

const INSTALL_SCRIPTS = [
  /^(\.(npm|yarn)rc.*|\.pnpmfile\..*|bunfig\.toml|binding\.gyp|setup\.py|build\.rs|.*\.gemspec)$/,
  /^(weft\.json|\.gitmodules|\.envrc)$/,
];

const HOOK_SETTINGS =
  /^\.?(lefthook|pre-commit-config|huskyrc|lintstagedrc|lint-staged\.config|simple-git-hooks|commitlint|overcommit)/;
const HOOK_FOLDER = /(^|\/)\.(husky|githooks|git-hooks|lefthook)\//;
const SCRIPT_KEYS = ['scripts', 'husky', 'lint-staged', 'simple-git-hooks'];
const MANIFESTS = new Set(['package.json', 'composer.json']);
const TASK_FILES = { make: /^(gnu)?makefile$/, just: /^\.?justfile$/, task: /^taskfile\./ };

const baseNameOf = ({ path }: Change) => posix.basename(nameOf(path)).toLowerCase();

export const changesBetween = async (git: Git, root: string, from: string, to: string) =>
  parseChanges(await git.bytes(root, ['diff-tree', '-r', '-z', from, to, '--']));

export const hooksFolderOf = (git: Git, root: string): Promise<string> =>
  git.text(root, ['rev-parse', '--path-format=absolute', '--git-path', 'hooks'], { hooks: true });

function isRunBy(setup: string, change: Change) {
  const words = setup.split(/[\s;&|"'=()]+/).map((word) => word.replace(/^\.\//, ''));
  const name = baseNameOf(change);
  return (
    INSTALL_SCRIPTS.some((pattern) => pattern.test(name)) ||
    words.includes(nameOf(change.path)) ||
    Object.entries(TASK_FILES).some(([tool, file]) => words.includes(tool) && file.test(name))
  );
}

export const bearsOnSetup = (setup: string, change: Change): boolean =>
  (change.to ?? change.from)?.mode === SUBMODULE ||
  DEPENDENCIES.some((pattern) => pattern.test(baseNameOf(change))) ||
  isRunBy(setup, change);

/** A manifest that cannot be read is compared whole. */
async function scriptsIn(git: Git, root: string, entry: Entry | null) {
  const text = entry ? await git.text(root, ['cat-file', 'blob', entry.id]) : '{}';
  try {
    const manifest = JSON.parse(text) as Record<string, unknown>;
    return JSON.stringify(SCRIPT_KEYS.map((key) => manifest[key]));
  } catch {
    return text;
  }
}

/** The changed files that a commit or an install would run. */
export async function findScripts(git: Git, root: string, changes: Change[], setup = '') {
  const hooks = relative(root, await hooksFolderOf(git, root));
  const prefix = isAbsolute(hooks) ? null : `${hooks.split(sep).join('/')}/`;
  const found: string[] = [];
  for (const change of changes) {
    const [path, name] = [nameOf(change.path), baseNameOf(change)];
    const isHook =
      HOOK_FOLDER.test(path) || HOOK_SETTINGS.test(name) || (prefix && path.startsWith(prefix));
    const changesScripts =
      MANIFESTS.has(name) &&
      (await scriptsIn(git, root, change.from)) !== (await scriptsIn(git, root, change.to));
    if (isHook || changesScripts || isRunBy(setup, change)) found.push(path);
  }
  return found;
}
