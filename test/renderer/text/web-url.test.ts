import { expect, test } from 'vitest';
import { webUrl } from '../../../src/renderer/text/web-url.js';

test.each([
  '../x',
  '//example.com',
  'file:///notes.txt',
  'javascript:alert(1)',
  ' JaVa\tScript:alert(1)',
  'data:text/html,hello',
  'vscode://file/x',
  'https://',
])('%j does not open', (href) => {
  expect(webUrl(href)).toBeUndefined();
});

test('http(s) opens as it was parsed', () => {
  expect(webUrl('HTTPS://Example.com/a b')).toBe('https://example.com/a%20b');
  expect(webUrl('http://localhost:3000')).toBe('http://localhost:3000/');
});
