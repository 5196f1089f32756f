import { expect, test } from 'vitest';
import { fileOfCode, fileOfLink } from '../../../src/renderer/markdown/file-reference.js';

test.each([
  ['src/a.ts:12', 'src/a.ts', 12],
  ['a.ts:12:5', 'a.ts', 12],
  ['書類/é.md:3-9', '書類/é.md', 3],
  ['app/[id]/page.tsx', 'app/[id]/page.tsx', undefined],
  ['C:\\work\\a.rs:7', 'C:\\work\\a.rs', 7],
  ['package.json', 'package.json', undefined],
])('the code %s names a file', (code, path, line) => {
  expect(fileOfCode(code)).toEqual({ path, line });
});

test.each(['order.paid', 'cat a.ts', '1.5', 'a/b', '.ts', '../a.ts', 'https://a.invalid/b.js'])(
  'the code %s names none',
  (code) => expect(fileOfCode(code)).toBeUndefined(),
);

test('a link names a file unless it has a scheme or a host, or climbs out', () => {
  expect(fileOfLink('/work/a%20b.ts#L4-L9')).toEqual({ path: '/work/a b.ts', line: 4 });
  expect(fileOfLink('100%.md')).toEqual({ path: '100%.md' });
  for (const href of ['file:///a', 'javascript:1+x', '//host/a', '#top', 'a/%2E%2E/b', '']) {
    expect(fileOfLink(href)).toBeUndefined();
  }
});
