import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { freeBranchName } from '../../../src/main/workspace/branch-name.js';

test.each([
  ['Rate-limit the login route', [], 'weft/rate-limit-the-login'],
  ["Don't drop café orders", [], 'weft/dont-drop-cafe'],
  ['書類を整理する', [], 'weft/agent'],
  ['NUL', [], 'weft/nul-1'],
  ['Fix', ['weft/Fix', 'weft/fix-2/old'], 'weft/fix-3'],
  ['Fix', ['weft', 'weft-fix'], 'weft-fix-2'],
])('%s beside %j', (title, existing, name) => {
  expect(freeBranchName(title, existing, 'weft/')).toBe(name);
});

test('any title gives a short, plain name', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ maxLength: 200 }), fc.string({ unit: 'binary' })), (title) => {
      expect(freeBranchName(title, [], 'weft/')).toMatch(
        /^weft\/(?=.{1,40}$)[a-z\d]+(-[a-z\d]+)*$/,
      );
    }),
  );
});
