import { checkAccount } from '../codex/account.js';
import type { Child } from '../codex/child.js';
import { readEfforts } from '../codex/model-efforts.js';
import { readRecordedTrust, withAncestors } from '../codex/recorded-trust.js';
import type { SessionEvent } from '../codex/session-events.js';
import { Session } from '../codex/session.js';
import { readThreadFolder } from '../codex/stored-thread.js';
import { CodexHarnessError } from './errors.js';
import { canonicalFolder, invalid, type Settings } from './inputs.js';

export interface ThreadRequest {
  settings: Settings;
  /** Canonical. */
  workspace: string;
  /** The stored thread to resume, if any. */
  threadId?: string;
}

export const otherWorkspace = () => invalid('The session belongs to another workspace.');

async function trustFor({ rpc }: Child, { settings, workspace }: ThreadRequest) {
  // Codex also runs the set-up of each trusted folder between the workspace and its repository.
  if (settings.trustWorkspace === false) {
    return Object.fromEntries(withAncestors(workspace).map((folder) => [folder, false]));
  }
  const trusted = settings.trustWorkspace ?? (await readRecordedTrust(rpc, workspace));
  return { [workspace]: trusted ?? false };
}

/** The caller still owns `child` if this rejects. */
export async function openThread(
  child: Child,
  request: ThreadRequest,
  onEvent: (event: SessionEvent) => void,
): Promise<Session> {
  const { workspace, threadId } = request;
  const { model, effort, sandbox } = request.settings;
  // First, so that a missing sign-in is what gets reported, whatever else is wrong.
  await checkAccount(child.rpc, false);
  if (threadId) {
    const stored = await readThreadFolder(child.rpc, threadId);
    if ((await canonicalFolder(stored)) !== workspace) throw otherWorkspace();
  }
  // The catalog can lag behind the service, so a model that it lacks is the service's to judge.
  const efforts = await readEfforts(child.rpc, model);
  if (efforts && !efforts.includes(effort)) throw invalid('The model does not support `effort`.');

  const session = await Session.open(
    child,
    threadId ? { kind: 'resume', threadId } : { kind: 'new' },
    {
      cwd: workspace,
      model,
      effort,
      access: sandbox,
      approvals: 'never',
      allowOtherBilling: false,
      trust: await trustFor(child, request),
    },
    onEvent,
  );
  const hasId = typeof session.threadId === 'string' && session.threadId !== '';
  if (hasId && (await canonicalFolder(session.cwd)) === workspace) return session;
  throw new CodexHarnessError('provider-failed');
}
