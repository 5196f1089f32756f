import type { Page } from '@playwright/test';

const refusalOf = (frame: string, message: string) =>
  JSON.stringify({
    i: JSON.parse(frame).i,
    p: { s: 409, b: { json: { defined: false, code: 'CONFLICT', status: 409, message } } },
  });

/** Reloads the page with its requests in the test's hands. A `path` is such as `agents/create`. */
export async function intercept(page: Page) {
  const held: (() => void)[] = [];
  let rule: { path: string; refusal?: string } | undefined;
  await page.routeWebSocket(/\/api\//, (client) => {
    const host = client.connectToServer();
    client.onMessage((frame) => {
      if (!rule || !frame.includes(`/${rule.path}"`)) host.send(frame);
      else if (rule.refusal) client.send(refusalOf(String(frame), rule.refusal));
      else held.push(() => host.send(frame));
    });
  });
  await page.reload();
  return {
    hold: (path: string) => (rule = { path }),
    refuse: (path: string, refusal: string) => (rule = { path, refusal }),
    heldCount: () => held.length,
    release(count = Infinity) {
      rule = undefined;
      for (const send of held.splice(0, count)) send();
    },
  };
}
