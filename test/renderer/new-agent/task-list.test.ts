import { expect, test } from 'vitest';
import { startEach } from '../../../src/renderer/new-agent/start-each.js';
import { parseTaskList } from '../../../src/renderer/new-agent/task-list.js';

test.each([
  ['plain lines', 'One\r\n\r\n  Two \r\n', ['One', 'Two']],
  ['bullets and boxes', '- [ ] One\n* Two\n• Three', ['One', 'Two', 'Three']],
  ['numbers', ' 9. One\n10) Two', ['One', 'Two']],
  ['details', '- One\n  - a\n\n  More\n- Two\nwrapped', ['One\n- a\n\nMore', 'Two\nwrapped']],
  ['code', '- One\n```\n- old\n```\n- Two', ['One\n```\n- old\n```', 'Two']],
  ['a flag, which is no bullet', '-v is broken\n--help too', ['-v is broken', '--help too']],
])('reads %s', (_name, text, tasks) => {
  expect(parseTaskList(text)).toEqual({ before: '', after: '', tasks });
});

test('every agent gets the text around the list, and what fails to start is kept', async () => {
  const list = parseTaskList(
    'In billing:\n1. One\n2. Two\n   - detail\n3. Three\n\nRun the tests.',
  );
  const started = [];
  async function create({ prompt, title }) {
    if (title !== 'One') throw new Error('The disk is full.');
    started.push(prompt);
    return { id: title };
  }
  let kept = '';
  await expect(
    startEach({ agents: { create } }, list, {}, (text) => (kept = text)),
  ).rejects.toThrow('2 of 3 tasks did not start, and are still above.\nThe disk is full.');
  expect(started).toEqual(['In billing:\n\nOne\n\nRun the tests.']);
  expect(parseTaskList(kept)).toEqual({ ...list, tasks: ['Two\n- detail', 'Three'] });
});
