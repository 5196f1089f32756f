import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { Commands } from '../../shared/project.js';
import { Actor } from './actor.js';
import { writeCodexHome } from './codex-home.js';
import { startModelServer } from './model-server.js';
import type { Script } from './script.js';
import { COMMANDS, createStorefront, untouchedBranch } from './storefront/create.js';
import { apiDocs } from './tasks/api-docs.js';
import { auditLog } from './tasks/audit-log.js';
import { csvExport } from './tasks/csv-export.js';
import { healthCheck } from './tasks/health-check.js';
import { asksToResolveLogin, resolveLogin } from './tasks/login-conflict.js';
import { rateLimit } from './tasks/rate-limit.js';
import { rounding } from './tasks/rounding.js';

export interface Demo {
  /** Selects the demo's own Codex home. */
  env: Record<string, string>;
  projectPath: string;
  commands: Commands;
  /** A branch that the tasks can be played on, since they fit only the sample as it was made. */
  untouchedBranch(): Promise<string>;
  tasks: { title: string; prompt: string }[];
  close(): Promise<void>;
}

const TASKS = [rateLimit, healthCheck, rounding, auditLog, csvExport, apiDocs];

const OFF_SCRIPT =
  'This is the demo, and its model is **scripted**: it plays each of its six tasks from the start, and cannot answer anything else. Sign in with ChatGPT to give agents work of your own.';

const demoScript = (speed: number): Script =>
  async function* ({ prompt, prompts, signal }) {
    const actor = new Actor(signal, speed);
    const task = TASKS.find((candidate) => candidate.prompt === prompt);
    if (task && prompts.length === 1) yield* task.play(actor);
    else if (asksToResolveLogin(prompt)) yield* resolveLogin(actor);
    else yield actor.say(OFF_SCRIPT);
  };

/** Sets up all that the demo needs under `home`. `speed` multiplies the model's pace. */
export async function startDemo(home: string, speed = 1): Promise<Demo> {
  await mkdir(home, { recursive: true, mode: 0o700 });
  const folder = await realpath(home);
  const projectPath = join(folder, 'storefront');
  await createStorefront(projectPath);

  const server = await startModelServer(demoScript(speed));
  try {
    return {
      env: await writeCodexHome(join(folder, 'codex'), server.url),
      projectPath,
      commands: COMMANDS,
      untouchedBranch: () => untouchedBranch(projectPath),
      tasks: TASKS.map(({ title, prompt }) => ({ title, prompt })),
      close: () => server.close(),
    };
  } catch (error) {
    await server.close();
    throw error;
  }
}
