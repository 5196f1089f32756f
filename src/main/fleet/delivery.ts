import type { Prompt } from '../../shared/agent.js';
import { faultOf } from '../codex/errors.js';
import type { ManagedAgent } from './agent.js';
import { finishAll } from './finish-all.js';
import type { Services } from './services.js';
import type { SessionSlot } from './session-slot.js';
import { threadSettingsOf } from './thread-settings.js';
import { asksForPlan, isCommand, turnInputOf, turnRequestOf } from './turn-request.js';

export interface Route {
  agent: ManagedAgent;
  slot: SessionSlot;
  services: Services;
}

/** Reads what a resumed thread has gained, which takes any prompt that is there from the outbox. */
async function catchUp({ conversation, state }: ManagedAgent) {
  state.show({ hasHistory: true });
  await conversation.page();
  conversation.feed.reset();
}

/** Readies the workspace and the session, then begins a turn, unless Codex has the prompt already. */
export async function deliver(route: Route, prompt: Prompt, signal: AbortSignal): Promise<boolean> {
  const { agent, slot, services } = route;
  const { state } = agent;
  agent.outbox.markAttempted(prompt.id, true);
  const planning = state.facts.planning || asksForPlan(prompt);
  const saved = state.save({ phase: 'starting', inTurn: true, since: Date.now(), planning });
  // A failure is met below.
  saved.catch(() => {});
  slot.markBusy();
  for (const feature of services.features) await feature.prepare?.(agent, signal);
  signal.throwIfAborted();
  const opening = slot.open(state.facts, threadSettingsOf(state.facts, services), signal);
  const readying = services.features.flatMap((each) => each.beforeTurn?.(agent, prompt) ?? []);
  const reading = turnInputOf(prompt, state.view.cwd, services);
  await finishAll([saved, opening, reading, ...readying]);
  const [session, input] = await Promise.all([opening, reading]);
  // After a crash, only this thread's history can tell whether the prompt arrived.
  if (session.threadId !== state.facts.threadId) await state.save({ threadId: session.threadId });
  else if (state.facts.isHistoryBehind) await catchUp(agent);
  state.show({ isHistoryBehind: false });
  signal.throwIfAborted();
  if (!agent.outbox.prompts.some(({ id }) => id === prompt.id)) {
    agent.outbox.addContinue();
    return false;
  }
  state.show({ phase: 'working' });
  await session.startTurn(turnRequestOf(input, state.facts));
  return true;
}

/** Hands a queued prompt to the running turn. If there is none to take it, it stays queued. */
export async function steer({ agent, slot, services }: Route, prompt: Prompt): Promise<void> {
  const { conversation, outbox, state } = agent;
  const turnId = conversation.runningTurnId;
  const isRunning = () => conversation.runningTurnId === turnId && state.facts.phase === 'working';
  if (!turnId || !isRunning() || isCommand(prompt) || asksForPlan(prompt)) return;
  outbox.markAttempted(prompt.id, true);
  const takeBack = () => isRunning() && outbox.markAttempted(prompt.id, false);
  const reading = turnInputOf(prompt, state.view.cwd, services);
  const [input] = await Promise.all([reading, state.save()]).catch(() => []);
  if (!input || !isRunning()) return void takeBack();
  await slot.session?.steer(turnId, input).catch((error: unknown) => {
    // After any other failure it may have arrived, which the end of the turn will show.
    if (faultOf(error) === 'refused') takeBack();
  });
}
