import type { DemoTask } from '../actor.js';

const AUDIT = `const events = [];

export function record(type, email) {
  events.push({ type, email, at: new Date().toISOString() });
}

export function eventsOf(email) {
  return events.filter((event) => event.email === email);
}`;

const TEST = `import assert from 'node:assert/strict';
import { eventsOf } from '../src/audit.js';
import { openShop } from './shop.js';

export default {
  'records a refused sign-in, without its password'() {
    openShop()('POST /login', { email: 'stranger@example.com', password: 'secret' });
    const events = eventsOf('stranger@example.com');
    assert.deepEqual(events.map((event) => event.type), ['sign-in-refused']);
    assert.doesNotMatch(JSON.stringify(events), /secret/);
  },
};`;

/** Changes the same lines of `src/login.js` as the rate limit does. */
export const auditLog: DemoTask = {
  title: 'Add sign-in audit log',
  prompt: 'Record every sign-in, and every refused one, in an audit log.',
  async *play(actor) {
    yield actor.think(
      '**Deciding what to record**\n\nAn audit event needs who, what and when. It must never hold the password, not even a wrong one, which is often a typo of the right one.',
    );
    yield* actor.read('src/login.js', 'src/accounts.js', 'test/app.test.js', 'test/shop.js');
    yield actor.say(`Every sign-in goes through one function, so this takes three steps:

1. Add a log that can only be appended to.
2. Write to it from the login route.
3. Test that no password reaches it.`);
    yield* actor.add('src/audit.js', AUDIT);
    yield* actor.replace(
      'src/login.js',
      `export function createLogin(accounts) {
  return function login({ email, password }) {
    if (!accounts.verify(email, password)) return { status: 401 };`,
      `import { record } from './audit.js';

export function createLogin(accounts) {
  return function login({ email, password }) {
    const isValid = accounts.verify(email, password);
    record(isValid ? 'sign-in' : 'sign-in-refused', email);
    if (!isValid) return { status: 401 };`,
    );
    yield actor.think(
      '**Covering unknown accounts**\n\nA try on an account that does not exist is the one an auditor most wants to see, so the test should use that case.',
    );
    yield* actor.add('test/audit.test.js', TEST);
    const result = yield* actor.test();
    yield actor.say(`Each try now leaves one event, which \`eventsOf(email)\` returns:

| Event | When |
| --- | --- |
| \`sign-in\` | The password was right |
| \`sign-in-refused\` | It was wrong, or there is no such account |

${result}`);
  },
};
