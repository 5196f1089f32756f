import { expect, test } from 'vitest';
import { tokenize } from '../../../src/renderer/highlight/tokenize.js';

test('a chunk that begins inside a comment is read as one', async () => {
  await tokenize({ id: 1, language: 'rust', code: 'let a = 1; /* open' });
  const [inside, outside] = await tokenize({
    id: 2,
    after: 1,
    language: 'rust',
    code: 'let */\nlet b',
  });
  expect(inside).toEqual([{ text: 'let */', color: 'var(--code-token-comment)' }]);
  expect(outside[0]).toEqual({ text: 'let', color: 'var(--code-token-keyword)' });
});
