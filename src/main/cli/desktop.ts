import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { desktopArguments, type Destination, onQuitSignal, packageRoot } from '../client/index.js';
import { electronBinary } from './electron-binary.js';
import { fail } from './exit.js';

/** An Electron that fails this soon never got going, as when its sandbox or a library is missing. */
const START_UP_MS = 10_000;

const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Runs the desktop app until it quits. Throws with the reason if it cannot start here. */
export async function runDesktop(destination: Destination): Promise<void> {
  if (!hasDisplay()) throw new Error('There is no display');
  const binary = await electronBinary();

  const startedAt = Date.now();
  const electron = spawn(binary, [packageRoot(), ...desktopArguments(destination)], {
    stdio: ['ignore', 'inherit', 'inherit'],
    // An editor's terminal may set this, and Electron would then open no window.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  let askedToQuit = false;
  onQuitSignal(() => {
    askedToQuit = true;
    // On Windows Ctrl+C reaches it by itself, and a kill would not be orderly.
    if (process.platform !== 'win32') electron.kill();
  });

  const [code, signal] = (await once(electron, 'exit')) as [number | null, string | null];
  if (code === 0 || askedToQuit) return;
  const how = signal ?? `exit code ${code}`;
  if (Date.now() - startedAt < START_UP_MS) throw new Error(`Electron quit at once (${how})`);
  fail(`The app ended unexpectedly (${how}). Start it again to continue your agents.`);
}
