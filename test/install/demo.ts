import type { Page } from '@playwright/test';
import { expect } from '../e2e/support/fixtures.js';

/** Follows the demo until an agent has asked, been answered and finished on the real Codex. */
export async function driveDemo(page: Page) {
  await expect(page.getByRole('article')).toHaveCount(6);
  const allow = page.getByRole('button', { name: 'Allow', exact: true });
  const title = await page.getByRole('article').filter({ has: allow }).locator('h2').innerText();
  await allow.click();
  const tile = page.getByRole('article', { name: title });
  await expect(tile).toHaveAttribute('data-status', 'done', { timeout: 90_000 });
}
