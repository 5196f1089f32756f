import { expect, test } from 'vitest';
import { Conversation } from '../../../src/main/fleet/conversation.js';
import { CutOffs } from '../../../src/main/fleet/cut-offs.js';
import { Pacer } from '../../../src/main/fleet/pacer.js';
import { Store } from '../../../src/main/store/store.js';
import { reduceTimeline, type Timeline } from '../../../src/shared/timeline.js';
import { follow } from '../../support/fleet.js';
import { scratchFolder } from '../../support/scripted-codex.js';

test('an item that Codex stored but died before reporting reaches those who watch', async () => {
  const prompt = { id: 'p', kind: 'user', promptId: null, state: 'done', text: 'Hi' } as const;
  const reply = { id: 'r', kind: 'message', state: 'done', text: 'Hello' } as const;
  const stored: Timeline = { turns: [], olderCursor: null };
  const conversation = new Conversation({
    pacer: new Pacer(),
    cutOffs: new CutOffs(new Store(scratchFolder(), () => {}), 'agent'),
    readHistory: async () => stored,
    onFault: (fault) => expect.fail(String(fault)),
  });
  const watched = await follow<Timeline>(
    ({ signal }) => conversation.feed.watch(signal),
    reduceTimeline,
  );

  conversation.apply({ type: 'turn-started', turnId: 't' });
  conversation.apply({ type: 'item', turnId: 't', item: prompt });
  stored.turns = [{ id: 't', state: 'interrupted', error: null, items: [prompt, reply] }];
  conversation.apply({ type: 'turn-ended', turnId: 't', outcome: 'interrupted', error: null });
  conversation.apply({ type: 'session-ended' });

  await expect.poll(() => watched.current.turns[0]?.items).toEqual([prompt, reply]);
});
