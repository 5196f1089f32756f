import { existsSync, readFileSync } from 'node:fs';
import { win32 } from 'node:path';
import { CodexError } from './errors.js';

export interface Launch {
  file: string;
  args: string[];
  /** The arguments are already quoted for cmd.exe. */
  verbatim: boolean;
}

export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  exists(path: string): boolean;
  read(path: string): string;
}

export const thisMachine = (env = process.env): Machine => ({
  platform: process.platform,
  env,
  exists: existsSync,
  read: (path) => readFileSync(path, 'utf8'),
});

const PROGRAM_EXTENSIONS = ['.com', '.exe', '.bat', '.cmd'];

/** How the shims of npm, pnpm and Yarn name their script, relative to their own folder. */
const SHIM_SCRIPT = /"%(?:dp0%|~dp0)([^"%]+\.[cm]?js)"\s+%\*/;

/** Windows ignores the case of a variable's name, but a copy of `process.env` does not. */
const variable = ({ env }: Machine, name: string) =>
  Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1];

/** Unlike Windows, never looks in the working directory, where an agent may have written. */
function findProgram(name: string, machine: Machine): string | undefined {
  const hasExtension = PROGRAM_EXTENSIONS.includes(win32.extname(name).toLowerCase());
  const names = hasExtension ? [name] : PROGRAM_EXTENSIONS.map((extension) => name + extension);
  const folders = (variable(machine, 'PATH') ?? '')
    .split(';')
    .map((folder) => folder.replaceAll('"', ''))
    .filter((folder) => win32.isAbsolute(folder));
  const candidates = /[\\/]/.test(name)
    ? names
    : folders.flatMap((folder) => names.map((file) => win32.join(folder, file)));
  return candidates.find((path) => machine.exists(path));
}

/**
 * Skips a package manager's shim for the script behind it. npm's shim itself breaks in a folder
 * with "&" in its name, and a signal to cmd.exe would not reach the script.
 */
function scriptBehind(shim: string, args: string[], machine: Machine): Launch | undefined {
  const script = SHIM_SCRIPT.exec(machine.read(shim))?.[1];
  if (!script) return undefined;
  const folder = win32.dirname(shim);
  const node =
    findProgram(win32.join(folder, 'node.exe'), machine) ?? findProgram('node.exe', machine);
  if (!node) return undefined;
  return { file: node, args: [win32.join(folder, script), ...args], verbatim: false };
}

/** Quotes don't stop cmd.exe from expanding %NAME%. An empty slice of %cd% after each "%" does. */
function quoteForCmd(word: string): string {
  if (/[\r\n]/.test(word)) {
    throw new CodexError('not-installed', 'A batch file cannot be given a line break.');
  }
  const escaped = word
    .replace(/(\\+)("|$)/g, '$1$1$2')
    .replaceAll('"', '""')
    .replaceAll('%', '%%cd:~,%');
  return `"${escaped}"`;
}

function throughCmd(batchFile: string, args: string[], machine: Machine): Launch {
  const line = [batchFile, ...args].map(quoteForCmd).join(' ');
  return {
    file: variable(machine, 'COMSPEC') ?? 'C:\\Windows\\System32\\cmd.exe',
    args: ['/d', '/e:on', '/v:off', '/s', '/c', `"${line}"`],
    verbatim: true,
  };
}

/** What to spawn so that `executable` gets `args` intact. Node alone cannot start a `.cmd` file. */
export function planLaunch(executable: string, args: string[], machine: Machine): Launch {
  if (machine.platform !== 'win32') return { file: executable, args, verbatim: false };
  const file = findProgram(executable, machine);
  if (!file) throw notStarted(executable, 'ENOENT');
  if (!/\.(bat|cmd)$/i.test(file)) return { file, args, verbatim: false };
  return scriptBehind(file, args, machine) ?? throughCmd(file, args, machine);
}

export const notStarted = (executable: string, code: string | undefined) =>
  new CodexError('not-installed', `Codex could not be started from ${executable} (${code}).`);
