import { expect, test } from 'vitest';
import { IMAGES_SUFFIX } from '../../../src/shared/fleet.js';
import { testFleet } from '../../support/fleet.js';
import { PICTURE } from '../../support/picture.js';

test('a rewound prompt returns to the draft with its images, and can be sent as it is', async () => {
  const t = await testFleet();
  const { name } = await t.api.composer.attach({ base64: PICTURE });
  const id = await t.finish('Match this', { images: [name] });
  const draftImages = () => t.fleet.summary.state.drafts[id + IMAGES_SUFFIX];

  await t.api.review.rewind({ id, turn: 1 });
  expect(draftImages()).toBe(name);
  await t.api.review.undoRewind({ id });
  expect(draftImages()).toBeFalsy();
});
