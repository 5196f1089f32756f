import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { unwrapShell } from '../../../src/main/codex/shell-command.js';

test.each([
  ['/bin/bash -lc ls', 'ls'],
  [`/usr/bin/zsh -c 'npm test'`, 'npm test'],
  [String.raw`/bin/sh -c "echo \"\$HOME\" \n"`, String.raw`echo "$HOME" \n`],
])('%s shows as %s', (command, shown) => {
  expect(unwrapShell(command)).toBe(shown);
});

test.each([
  `./bash -lc 'ls'`,
  `/tmp/bin/bash -lc 'ls'`,
  `/bin/bash -lc 'ls' extra`,
  `/bin/bash -lc 'ls'; touch marker`,
  `/bin/bash -lc 'unclosed`,
])('%s is shown whole, since unwrapping would hide something', (command) => {
  expect(unwrapShell(command)).toBe(command);
});

test('any quoted script comes back exactly', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...`a '"\\$\n;é`.split('')) }), (script) => {
      expect(unwrapShell(`/bin/bash -lc '${script.replaceAll("'", `'"'"'`)}'`)).toBe(script);
    }),
  );
});
