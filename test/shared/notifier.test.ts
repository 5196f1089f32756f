import { expect, test } from 'vitest';
import { Notifier } from '../../src/shared/notifier.js';

const agent = (facts: object): any => ({ id: 'a', asks: [], since: 1, problem: null, ...facts });
const working = agent({ status: 'working' });
const asking = (id: string) => agent({ status: 'needs-you', asks: [{ id, kind: 'approval' }] });

function setUp(first: any) {
  const log: unknown[] = [];
  const notifier = new Notifier({
    notify(_agent, body) {
      log.push(body);
      return { close: () => log.push('closed') };
    },
    setBadge: (count) => log.push(count),
  });
  notifier.update([first], true);
  return (next: any, isLooking = false) => {
    notifier.update([next], isLooking);
    return log.splice(0);
  };
}

test('each call is told once, and taken back when it is over', () => {
  const after = setUp(working);
  expect(after(asking('1'))).toEqual(['Needs approval', 1]);
  expect(after(asking('1'))).toEqual([]);
  expect(after(asking('2'))).toEqual(['Needs approval', 'closed']);
  expect(after(working)).toEqual(['closed', 0]);
  expect(after(agent({ status: 'stopped' }))).toEqual([]);
  expect(after(agent({ status: 'failed' }))).toEqual(['Failed', 1]);
  expect(after(agent({ status: 'done', unread: true }))).toEqual(['Done', 'closed']);
  expect(after(agent({ status: 'done', unread: true }), true)).toEqual(['closed', 0]);
});

test('what came while the user was looking counts in the badge, but is not news', () => {
  const after = setUp(working);
  expect(after(asking('1'), true)).toEqual([]);
  expect(after(asking('1'))).toEqual([1]);
});
