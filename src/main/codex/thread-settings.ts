import { CodexError } from './errors.js';
import type { v2 } from './protocol.js';
import type { Rpc } from './rpc.js';
import { replacesOwnSandbox, type Sandbox, sandboxParams } from './sandbox.js';

/** Sent on every start, resume and fork, so that the user's defaults never widen a thread. */
export interface ThreadSettings extends Sandbox {
  cwd: string;
  model: string;
  effort: string;
  approvals: 'on-request' | 'never';
  allowOtherBilling: boolean;
  /** Folder to trust, by path. Without an entry Codex would record trust by itself. */
  trust: Record<string, boolean>;
  /** Offers the model Codex's checklist tool, unless the user's configuration decides on it. */
  plans?: true;
  /** Added to the environment of the thread's commands. */
  env?: Record<string, string>;
}

const CHECKLIST = 'tools.update_plan.enabled';

export async function readThreadParams(rpc: Rpc, settings: ThreadSettings) {
  const { cwd, plans } = settings;
  const isReplacing = replacesOwnSandbox(settings);
  const own = plans || isReplacing ? await rpc.request('config/read', { cwd }) : undefined;
  const ownSandbox = (isReplacing && own?.config.sandbox_workspace_write) || null;
  const { config, ...confinement } = sandboxParams(ownSandbox, cwd, settings);
  // Codex leaves this key out of the configuration that it reports, but does say who set it.
  const leavesChecklist = !plans || own?.origins[CHECKLIST] !== undefined;
  const projects = Object.entries(settings.trust).map(
    ([path, trusted]) => [path, { trust_level: trusted ? 'trusted' : 'untrusted' }] as const,
  );
  const variables = Object.entries(settings.env ?? {}).map(
    ([name, value]) => [`shell_environment_policy.set.${name}`, value] as const,
  );
  return {
    cwd,
    model: settings.model,
    modelProvider: settings.allowOtherBilling ? undefined : 'openai',
    ...confinement,
    approvalPolicy: settings.approvals,
    approvalsReviewer: 'user',
    config: {
      projects: Object.fromEntries(projects),
      model_reasoning_effort: settings.effort,
      ...config,
      ...(!leavesChecklist && { [CHECKLIST]: true }),
      ...Object.fromEntries(variables),
    },
  } satisfies v2.ThreadStartParams;
}

type ThreadReply = Pick<
  v2.ThreadStartResponse,
  'model' | 'modelProvider' | 'sandbox' | 'approvalsReviewer'
>;

/** Refuses a thread that is not the one asked for. */
export function checkThread(reply: ThreadReply, settings: ThreadSettings): void {
  const { model, modelProvider, sandbox, approvalsReviewer } = reply;
  if (modelProvider !== 'openai' && !settings.allowOtherBilling) {
    throw new CodexError(
      'protocol',
      `Codex chose the provider ${modelProvider} in place of openai.`,
    );
  }
  if (approvalsReviewer !== 'user') {
    throw new CodexError('protocol', 'Codex would let a model answer approvals in your place.');
  }
  if (model !== settings.model) {
    throw new CodexError(
      'protocol',
      `Codex chose the model ${model} in place of ${settings.model}.`,
    );
  }
  const isConfined =
    sandbox.type === 'readOnly' ||
    (sandbox.type === 'workspaceWrite' && settings.access === 'workspace-write');
  if (!isConfined || (settings.network === false && sandbox.networkAccess)) {
    throw new CodexError('protocol', 'Codex gave the thread more access than was asked for.');
  }
}
