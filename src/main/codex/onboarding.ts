import type { PendingSignIn } from '../../shared/account.js';
import { CodexError } from './errors.js';
import type { ServerNotification } from './protocol.js';
import type { Rpc } from './rpc.js';

/** Settles with the next report of a step that waits for the user, however long that takes. */
export function completionOf(
  rpc: Rpc,
  method:
    | 'account/login/completed'
    | 'windowsSandbox/setupCompleted'
    | 'mcpServer/oauthLogin/completed',
): Promise<void> {
  const completion = new Promise<void>((resolve, reject) => {
    function settle(error?: CodexError) {
      rpc.off('notification', onNotification).off('failed', settle);
      if (error) reject(error);
      else resolve();
    }
    function onNotification(notification: ServerNotification) {
      if (notification.method !== method) return;
      const { success, error } = notification.params;
      settle(success ? undefined : new CodexError('refused', error ?? 'Codex gave no reason.'));
    }
    rpc.on('notification', onNotification).on('failed', settle);
  });
  // The request that begins the step may fail first, and then nobody awaits this.
  completion.catch(() => {});
  return completion;
}

export interface SignInAttempt extends PendingSignIn {
  completed: Promise<void>;
}

/** The child serves the sign-in itself, so closing it cancels the attempt. */
export async function beginSignIn(
  rpc: Rpc,
  method: 'browser' | 'device-code',
): Promise<SignInAttempt> {
  const completed = completionOf(rpc, 'account/login/completed');
  const type = method === 'browser' ? 'chatgpt' : 'chatgptDeviceCode';
  const reply = await rpc.request('account/login/start', { type });
  if (reply.type === 'chatgpt') return { url: reply.authUrl, code: null, completed };
  if (reply.type !== 'chatgptDeviceCode')
    throw new CodexError('protocol', 'Codex began no sign-in.');
  return { url: reply.verificationUrl, code: reply.userCode, completed };
}

export async function isWindowsSandboxReady(rpc: Rpc): Promise<boolean> {
  return (await rpc.request('windowsSandbox/readiness', undefined)).status === 'ready';
}

export async function setUpWindowsSandbox(rpc: Rpc): Promise<void> {
  const completed = completionOf(rpc, 'windowsSandbox/setupCompleted');
  const { started } = await rpc.request('windowsSandbox/setupStart', { mode: 'elevated' });
  if (!started) throw new CodexError('refused', 'Codex did not start the set-up.');
  await completed;
}
