import type { DemoTask } from '../actor.js';

const LIMITER = `/** Allows each key so many tries in any window. */
export function createLimiter({ tries, windowMs }) {
  const recent = new Map();

  /** Returns the seconds to wait, or 0 if this try may go ahead. */
  return function take(key, now = Date.now()) {
    const times = (recent.get(key) ?? []).filter((time) => now - time < windowMs);
    if (times.length >= tries) return Math.ceil((times[0] + windowMs - now) / 1000);
    recent.set(key, [...times, now]);
    return 0;
  };
}`;

const TEST = `import assert from 'node:assert/strict';
import { createLimiter } from '../src/limiter.js';
import { customer, openShop } from './shop.js';

export default {
  'answers the sixth try with 429'() {
    const shop = openShop();
    const statuses = Array.from({ length: 6 }, () => shop('POST /login', customer).status);
    assert.deepEqual(statuses, [200, 200, 200, 200, 200, 429]);
  },
  'forgets a try after a minute'() {
    const take = createLimiter({ tries: 1, windowMs: 60_000 });
    assert.deepEqual([take('a', 0), take('a', 15_000), take('a', 60_000)], [0, 45, 0]);
  },
};`;

/** Changes the same lines of `src/login.js` as the audit log does. */
export const rateLimit: DemoTask = {
  title: 'Rate-limit the login route',
  prompt: 'Add rate limiting to POST /login: 5 tries a minute per account.',
  async *play(actor) {
    yield actor.think(
      '**Finding the login path**\n\nThe limit has to apply before the password is checked, or a guesser still learns the answer.',
    );
    yield* actor.search('createLogin');
    yield* actor.read('src/login.js', 'src/app.js', 'src/accounts.js');
    yield actor.say(
      'The limiter will key on the account rather than the address, so that a shared office network is not locked out.',
    );
    yield* actor.add('src/limiter.js', LIMITER);
    yield* actor.replace(
      'src/login.js',
      `export function createLogin(accounts) {
  return function login({ email, password }) {`,
      `import { createLimiter } from './limiter.js';

export function createLogin(accounts) {
  const take = createLimiter({ tries: 5, windowMs: 60_000 });
  return function login({ email, password }) {
    const wait = take(email);
    if (wait > 0) return { status: 429, headers: { 'Retry-After': wait } };`,
    );
    yield* actor.add('test/limiter.test.js', TEST);
    const result = yield* actor.test();
    yield actor.say(`\`POST /login\` now allows **5 tries a minute** for each account.

- The sixth try gets \`429\` with a \`Retry-After\` header.
- The window slides, so there is no burst at the turn of a minute.
- Counts live in memory: with several servers they would need a shared store.

${result}`);
  },
};
