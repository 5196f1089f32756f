import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { StatusText } from '../../../src/renderer/tile/status.js';
import { NO_FACETS } from '../../../src/shared/agent.js';

vi.mock('../../../src/renderer/ui/use-clock.js', () => ({ useClock: () => 200_000 }));

function textOf(facts) {
  const agent = { ...NO_FACETS, status: 'working', asks: [], since: 0, problem: null, ...facts };
  return renderToStaticMarkup(createElement(StatusText, { agent })).replace(/<[^>]*>/g, '');
}

test('a turn that has gone silent says for how long', () => {
  expect(textOf({ silentSince: null })).toBe('Working 3:20');
  expect(textOf({ silentSince: 125_000 })).toBe('Silent for 1:15');
});
