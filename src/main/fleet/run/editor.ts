import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { posix, resolve, win32 } from 'node:path';
import { type Launch, type Machine, planLaunch } from '../../codex/launcher.js';
import { isInside } from '../../workspace/inside.js';

interface Place {
  /** The workspace. */
  folder: string;
  /** Absolute, so that it is never taken for an option. */
  file?: string;
  line?: number;
}

interface Editor {
  commands: string[];
  /** Its command within an Applications folder on macOS. */
  mac?: string;
  /** Its program within a programs folder on Windows. */
  windows?: string;
  at(file: string, line: number): string[];
}

const withGoto = (file: string, line: number) => ['--goto', `${file}:${line}`];
const withColon = (file: string, line: number) => [`${file}:${line}`];
const withLine = (file: string, line: number) => ['--line', String(line), file];

const likeVsCode = (command: string, app: string, folder: string): Editor => ({
  commands: [command],
  mac: `${app}.app/Contents/Resources/app/bin/${command}`,
  windows: `${folder}/bin/${command}.cmd`,
  at: withGoto,
});

const byJetBrains = (command: string, app: string): Editor => ({
  commands: [command, `${command}64`],
  mac: `${app}.app/Contents/MacOS/${command}`,
  at: withLine,
});

const EDITORS: Editor[] = [
  likeVsCode('code', 'Visual Studio Code', 'Microsoft VS Code'),
  likeVsCode('cursor', 'Cursor', 'cursor/resources/app'),
  {
    commands: ['zed', 'zeditor'],
    mac: 'Zed.app/Contents/MacOS/cli',
    windows: 'Zed/bin/zed.exe',
    at: withColon,
  },
  likeVsCode('windsurf', 'Windsurf', 'Windsurf'),
  likeVsCode('codium', 'VSCodium', 'VSCodium'),
  {
    commands: ['subl'],
    mac: 'Sublime Text.app/Contents/SharedSupport/bin/subl',
    windows: 'Sublime Text/subl.exe',
    at: withColon,
  },
  byJetBrains('idea', 'IntelliJ IDEA'),
  byJetBrains('webstorm', 'WebStorm'),
  byJetBrains('pycharm', 'PyCharm'),
  byJetBrains('goland', 'GoLand'),
  byJetBrains('rustrover', 'RustRover'),
];

const NO_EDITOR =
  'No editor was found. Weft looks for VS Code, Cursor, Zed, Windsurf, VSCodium, Sublime Text and JetBrains IDEs. Put the command of one on your PATH, then restart Weft.';

function placesOf({ commands, mac, windows }: Editor, { platform, env }: Machine): string[] {
  const isWindows = platform === 'win32';
  const path = isWindows ? win32 : posix;
  const within = (folders: (string | undefined)[], names: string[]) =>
    folders
      // A relative folder on the PATH could lead to a program that an agent wrote.
      .filter((folder) => folder !== undefined && path.isAbsolute(folder))
      .flatMap((folder = '') => names.map((name) => path.join(folder, name)));
  const names = isWindows ? commands.flatMap((name) => [`${name}.exe`, `${name}.cmd`]) : commands;
  const onPath = within((env.PATH ?? env.Path ?? '').split(path.delimiter), names);
  if (isWindows && windows) {
    return [...onPath, ...within([`${env.LOCALAPPDATA}/Programs`, env.ProgramFiles], [windows])];
  }
  if (platform === 'darwin' && mac) {
    return [...onPath, ...within(['/Applications', `${env.HOME}/Applications`], [mac])];
  }
  return onPath;
}

/** Prefers the editor that `VISUAL` or `EDITOR` names, if it is one with a window of its own. */
export function planEditor({ folder, file, line = 1 }: Place, machine: Machine): Launch {
  const words = `${machine.env.VISUAL} ${machine.env.EDITOR}`.toLowerCase().split(/\W+/);
  const named = words.flatMap((word) => EDITORS.filter(({ commands }) => commands.includes(word)));
  for (const editor of [...named, ...EDITORS]) {
    const program = placesOf(editor, machine).find((place) => machine.exists(place));
    if (program)
      return planLaunch(program, [folder, ...(file ? editor.at(file, line) : [])], machine);
  }
  throw new Error(NO_EDITOR);
}

/** The real place of a file that an agent named, which has to be in its workspace. */
export async function locate(folder: string, path: string): Promise<string> {
  const file = await realpath(resolve(folder, path)).catch(() => undefined);
  if (!file) throw new Error(`The agent’s workspace has no file “${path}”.`);
  if (!isInside(await realpath(folder), file)) {
    throw new Error(`“${path}” leads outside the agent’s workspace, so it was not opened.`);
  }
  return file;
}

/** The editor is the user's from here on, and outlives Weft. */
export async function openEditor(place: Place, machine: Machine): Promise<void> {
  const { file, args, verbatim } = planEditor(place, machine);
  const editor = spawn(file, args, {
    cwd: homedir(),
    env: machine.env,
    detached: true,
    stdio: 'ignore',
    windowsVerbatimArguments: verbatim,
  });
  await once(editor, 'spawn').catch((cause: NodeJS.ErrnoException) => {
    throw new Error(
      `The editor ${file} could not be started (${cause.code}). Check that it runs from a terminal, or name another in VISUAL.`,
      { cause },
    );
  });
  editor.unref();
}
