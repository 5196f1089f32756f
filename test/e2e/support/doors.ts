import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { _electron, chromium, type ElectronApplication, type Page } from '@playwright/test';
import { commandLineFile, packageRoot } from '../../../src/main/host/locations.js';

export type Env = Record<string, string>;

/** The built app, running and shown in a page. */
export interface Running {
  /** The process that `weft serve` or the desktop app runs in. */
  process: ChildProcess;
  page: Page;
  electron?: ElectronApplication;
  /** Quits as a user would, and cleans up after a kill too. */
  quit(): Promise<void>;
}

export const VIEWPORT = { width: 1920, height: 1080 };

const hasExited = (child: ChildProcess) => child.exitCode !== null || child.signalCode !== null;

export async function endProcess(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM') {
  if (hasExited(child)) return;
  child.kill(signal);
  await once(child, 'exit');
}

/** Starts the built `weft` command. `url()` waits for the address that it prints. */
export function spawnWeft(args: string[], env: Env, cwd?: string) {
  const child = spawn(process.execPath, [commandLineFile(), ...args], { env, cwd });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => (output[stream] += text));
  }
  const firstLine = once(createInterface(child.stdout), 'line');
  const finished = once(child, 'close').then(([code]) => ({ code, ...output }));
  async function url(): Promise<string> {
    const first = await Promise.race([firstLine, finished]);
    if (Array.isArray(first)) return first[0];
    throw new Error(`weft exited with ${first.code} and no address: ${first.stderr}`);
  }
  return { process: child, output, finished, url };
}

/** Set CHROMIUM_PATH to use an installed browser in place of Playwright's own. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM_PATH,
    args: ['--disable-background-networking'],
  });

async function openInChromium(env: Env): Promise<Running> {
  const browser = await launchChromium();
  const weft = spawnWeft(['serve'], env);
  async function quit() {
    await browser.close();
    await endProcess(weft.process);
  }
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(await weft.url());
    return { process: weft.process, page, quit };
  } catch (error) {
    await quit();
    throw error;
  }
}

async function openInElectron(env: Env): Promise<Running> {
  const electron = await _electron.launch({ args: [packageRoot()], env });
  const child = electron.process();
  const page = await electron.firstWindow();
  await electron.evaluate(({ BrowserWindow }, { width, height }) => {
    BrowserWindow.getAllWindows()[0]!.setContentSize(width, height);
  }, VIEWPORT);
  async function quit() {
    if (hasExited(child)) return;
    // Says yes if it asks about agents at work.
    await electron.evaluate(({ dialog }) => {
      dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false });
    });
    await electron.close();
  }
  return { process: child, page, electron, quit };
}

export const DOORS = { chromium: openInChromium, electron: openInElectron };

export type Door = keyof typeof DOORS;
