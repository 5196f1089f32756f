import { basename } from 'node:path';
import { MAX_TURNS_PER_PAGE } from '../../../shared/limits.js';
import type { Restored } from '../../../shared/review.js';
import type { Turn } from '../../../shared/timeline.js';
import { turnOf } from '../../workspace/checkpoints/changes.js';
import type { Footing } from '../../workspace/checkpoints/record.js';
import { planRewind, planUndo, rewrite } from '../../workspace/checkpoints/rewrite.js';
import { type ManagedAgent, NO_THREAD } from '../agent.js';
import { titleOf } from '../one-line.js';
import { addToDraft, takeFromDraft } from './draft.js';
import { type Subject, whileStill } from './subject.js';

/** A turn's id, or its place in the conversation counted from 1. */
type TurnRef = string | number;

/** Reads history back only as far as it has to. */
export async function findTurn({ conversation }: ManagedAgent, wanted: TurnRef) {
  let turns: Turn[] = [];
  let cursor: string | null | undefined;
  while (cursor !== null && !turns.some(({ id }, at) => id === wanted && at > 0)) {
    const page = await conversation.page(cursor, cursor ? MAX_TURNS_PER_PAGE : undefined);
    turns = [...page.turns, ...turns];
    cursor = page.olderCursor;
  }
  const at = typeof wanted === 'number' ? wanted - 1 : turns.findIndex(({ id }) => id === wanted);
  const turn = turns[at];
  if (turn) return { turn, isFirst: at === 0 };
  if (typeof wanted === 'string') throw new Error('That turn is no longer in the conversation.');
  throw new Error(`There is no turn ${wanted}: the agent has had ${turns.length}.`);
}

/** Prompts that were waiting were written for another conversation, so they stay until released. */
function settle({ state }: ManagedAgent) {
  const rest = state.facts.hasHistory ? 'done' : null;
  const outcome = state.facts.outbox.length > 0 ? 'stopped' : rest;
  return state.save({ outcome, problem: null, activity: '', unread: false, contextPercent: null });
}

function footingOf({ state }: ManagedAgent): Footing | undefined {
  const { start, base } = state.facts.workspace;
  return start && base ? { start, commit: base.commit } : undefined;
}

/** Files from before the base was brought in would otherwise seem to undo all that it brought. */
async function standOn({ state }: ManagedAgent, footing: Footing | undefined) {
  const { workspace } = state.facts;
  if (!footing || !workspace.base) return;
  const base = { ...workspace.base, commit: footing.commit };
  await state.save({ workspace: { ...workspace, start: footing.start, base } });
}

/** Returns the files and the conversation to just before a turn, and its prompt to the draft. */
export function rewind(subject: Subject, wanted: TurnRef): Promise<Restored> {
  const { agent, tracker, services } = subject;
  // The fork needs a child, which can start while history is read.
  services.pool.warm();
  return whileStill(subject, async () => {
    const { turn, isFirst } = await findTurn(agent, wanted);
    const { rewinds } = tracker.record;
    const [turns, { id }] = await Promise.all([tracker.turns(), turnOf(tracker, turn.id)]);
    const at = turns.findIndex((each) => each.id === id);
    const { threadId, hasHistory } = agent.state.facts;
    const thread = { threadId, hasHistory };
    const { text = '', images = [] } = turn.items.find((item) => item.kind === 'user') ?? {};
    // A draft knows an attachment by its name, and Codex by its path.
    const prompt = { text, images: images.map((path) => basename(path)) };
    const droppedTurns = turns.slice(at);
    // Either way the old session ends first, so none of its commands goes on writing files.
    const fork = isFirst ? NO_THREAD : await agent.fork(thread, { beforeTurnId: turn.id });
    if (isFirst) await agent.useThread(thread);

    const plan = await planRewind(tracker, droppedTurns);
    const earlier = droppedTurns[0]?.footing;
    const footing = earlier && footingOf(agent);
    const outcome = await rewrite(tracker, plan, async (files, restored) => {
      const shown = { title: titleOf(text), ...restored };
      const undo = { files, thread, droppedTurns, footing, prompt, shown };
      await tracker.saveTurns(turns.slice(0, at), { rewinds: [...rewinds, undo] });
      await standOn(agent, earlier);
      if (agent.state.facts.threadId !== fork.threadId) await agent.useThread(fork);
    });
    await settle(agent);
    await addToDraft(subject, prompt);
    return outcome;
  });
}

export function undoRewind(subject: Subject): Promise<Restored> {
  const { agent, tracker } = subject;
  return whileStill(subject, async () => {
    const { rewinds } = tracker.record;
    const last = rewinds.at(-1);
    if (!last)
      throw new Error('There is no rewind to undo. One can be undone until the next turn.');
    const turns = [...(await tracker.turns()), ...last.droppedTurns];
    const outcome = await rewrite(tracker, await planUndo(tracker, last.files));
    await standOn(agent, last.footing);
    await agent.useThread(last.thread);
    await tracker.saveTurns(turns, { rewinds: rewinds.slice(0, -1) });
    await tracker.look();
    await settle(agent);
    await takeFromDraft(subject, last.prompt);
    return outcome;
  });
}
