import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Holds the page, or the part of it that `selector` names, against axe's rules. */
export async function expectAccessible(page: Page, selector = 'html') {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(selector).analyze();
  expect(violations).toEqual([]);
}

export async function expectAccessibleInBothThemes(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
}
