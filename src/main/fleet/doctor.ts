import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Finding } from '../../shared/api/doctor.js';
import { messageOf } from '../../shared/errors.js';
import { planLaunch, thisMachine } from '../codex/launcher.js';
import { gitVersion } from '../workspace/git-version.js';
import type { Services } from './services.js';

const PATIENCE_MS = 20_000;

/** Codex's own words can quote a line of its configuration, and that line can hold a key. */
const UNAVAILABLE = 'Codex does not start, or cannot read its config.toml. The app shows why.';

async function runCodex(services: Services, args: string[]): Promise<string> {
  const env = await services.env;
  const plan = planLaunch(services.pool.executable, args, thisMachine(env));
  const { stdout } = await promisify(execFile)(plan.file, plan.args, {
    cwd: services.runFolder,
    env,
    timeout: PATIENCE_MS,
    windowsHide: true,
    windowsVerbatimArguments: plan.verbatim,
  });
  return stdout.trim();
}

/** Each says what it found, or throws with the cause and the remedy. */
const CHECKS: Record<string, (services: Services) => Promise<string> | string> = {
  Host: () => `process ${process.pid}`,

  async Codex(services) {
    const version = await runCodex(services, ['--version']).catch(() => {
      const remedy = 'Check the Codex binary in Settings, or install Weft again.';
      throw new Error(`${services.pool.executable} does not run. ${remedy}`);
    });
    return `${version} at ${services.pool.executable}`;
  },

  async Account({ account, summary }) {
    await account.refresh();
    const { status, label, message } = summary.state.account;
    if (status === 'ready') return `${label}, ${summary.state.models.length} models`;
    throw new Error(status === 'unavailable' ? UNAVAILABLE : (message ?? status));
  },

  async Sandbox(services) {
    await runCodex(services, ['sandbox', '--', services.pool.executable, '--version']).catch(() => {
      throw new Error('No command runs in it. `codex sandbox -- git --version` shows why.');
    });
    return 'runs a command';
  },

  Git: ({ env }) => gitVersion(env),

  Projects({ projects }) {
    const paths = projects.list().map(({ path }) => path);
    const gone = paths.filter((path) => !existsSync(path));
    if (gone.length === 0) return `${paths.length} trusted`;
    throw new Error(`Moved or deleted: ${gone.join(', ')}. Open each where it is now.`);
  },
};

export const examine = (services: Services): Promise<Finding[]> =>
  Promise.all(
    Object.entries(CHECKS).map(async ([name, check]) => {
      try {
        return { name, ok: true, detail: await check(services) };
      } catch (error) {
        return { name, ok: false, detail: messageOf(error) };
      }
    }),
  );
