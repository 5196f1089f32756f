import { expect, test } from 'vitest';
import { sendAndClear } from '../../../src/renderer/composer/message.js';
import { Drafts } from '../../../src/renderer/host/drafts.js';
import { IMAGES_SUFFIX } from '../../../src/shared/fleet.js';

test.each([
  ['First', ''],
  ['First\nSecond', 'Second'],
  ['Another task', 'Another task'],
])('a dialog that holds %j once “First” is delivered keeps %j', async (typed, kept) => {
  const drafts = new Drafts(async () => {});
  const host: any = { drafts, api: { composer: { remember: async () => {} } } };
  drafts.type('box', 'First');
  drafts.type(`box${IMAGES_SUFFIX}`, 'sent.png');
  await sendAndClear(host, 'box', async () => {
    drafts.type('box', typed);
    drafts.type(`box${IMAGES_SUFFIX}`, 'sent.png\nlater.png');
  });
  expect(drafts.typed.getState()).toEqual({ box: kept, [`box${IMAGES_SUFFIX}`]: 'later.png' });
});
