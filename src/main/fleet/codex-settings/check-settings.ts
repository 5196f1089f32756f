import { messageOf } from '../../../shared/errors.js';
import type { Settings } from '../../../shared/settings.js';
import { faultOf } from '../../codex/errors.js';
import { OLDEST_VERSION } from '../../codex/version.js';
import { absolutePath } from '../../workspace/typed-path.js';
import { checkWorkspaceSettings } from '../../workspace/workspace-settings.js';
import { chooseModel } from '../model-choice.js';
import type { Services } from '../services.js';

const REMEDY = 'Choose another, or leave the field empty for the Codex that comes with Weft.';

/** A bare name is left for the PATH to resolve. */
async function checkBinary({ pool }: Services, typed: string) {
  const path = /[\\/]/.test(typed) ? absolutePath(typed) : typed;
  try {
    await pool.versionOf(path);
    return path;
  } catch (cause) {
    const fault =
      faultOf(cause) === 'not-installed'
        ? messageOf(cause)
        : `${path} does not answer as Codex ${OLDEST_VERSION} or later does (${messageOf(cause)}).`;
    throw new Error(`${fault} ${REMEDY}`, { cause });
  }
}

async function checkModel({ account, summary }: Services, changes: Partial<Settings>) {
  await account.check();
  const { models, settings } = summary.state;
  // Signed out there is no list, and a default that is not on it is passed over later.
  if (models.length === 0) return;
  const { defaultModel: model, defaultEffort: effort } = { ...settings, ...changes };
  chooseModel(models, { model, effort }, { model: '', effort: '' });
}

/** The changes as they are to be stored. Rejects if agents could not run with one of them. */
export async function checkSettings(
  services: Services,
  changes: Partial<Settings>,
): Promise<Partial<Settings>> {
  const { codexPath, defaultModel, defaultEffort } = changes;
  await checkWorkspaceSettings(changes, services.projects.list());
  if (defaultModel || defaultEffort) await checkModel(services, changes);
  return codexPath ? { ...changes, codexPath: await checkBinary(services, codexPath) } : changes;
}
