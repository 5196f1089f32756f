import type { Actor, Steps } from '../actor.js';

const BOTH = `import { record } from './audit.js';
import { createLimiter } from './limiter.js';

export function createLogin(accounts) {
  const take = createLimiter({ tries: 5, windowMs: 60_000 });
  return function login({ email, password }) {
    const wait = take(email);
    if (wait > 0) {
      record('sign-in-refused', email);
      return { status: 429, headers: { 'Retry-After': wait } };
    }
    const isValid = accounts.verify(email, password);
    record(isValid ? 'sign-in' : 'sign-in-refused', email);
    if (!isValid) return { status: 401 };
    return { status: 200, body: { email } };
  };
}`;

export const asksToResolveLogin = (prompt: string): boolean =>
  prompt.includes('Resolve the conflicts') && prompt.includes('- src/login.js');

/** Played by whichever of the audit log and the rate limit comes second to land. */
export async function* resolveLogin(actor: Actor): Steps {
  yield* actor.read('src/login.js');
  yield actor.think(
    '**Keeping both changes**\n\nThe limit has to come first, and a try that it refuses still belongs in the audit log.',
  );
  yield* actor.add('src/login.js', BOTH);
  const result = yield* actor.test();
  yield actor.say(
    `Resolved: the limit applies first, and a try that it refuses is recorded too. ${result}`,
  );
}
