import { type Agent, isBusy } from '../../../shared/agent.js';
import type { Ask } from '../../../shared/ask.js';
import type { Api } from '../../../shared/contract.js';
import { messageOf } from '../../../shared/errors.js';
import type { Fleet } from '../../../shared/fleet.js';
import type { Turn } from '../../../shared/timeline.js';
import { findAgent, hasSettled } from '../agents/lookup.js';
import { type Mirror, watchFleet, watchTimeline } from '../agents/mirror.js';
import { canAsk, Unanswered } from '../terminal/dialogue.js';
import { painterFor, tell } from '../terminal/output.js';
import { StepWriter } from '../terminal/steps.js';
import { oneLine } from '../terminal/text.js';
import { putToUser } from './asks.js';

/** What holds an agent up, which its conversation would not show. */
function delayOf({ status, notice, setup, check }: Agent, { account }: Fleet): string | null {
  if (setup?.isRunning && setup.command) return `Setting up: ${setup.command}`;
  if (check?.status === 'running') return 'Checking…';
  if (check?.base === 'running') return 'The check failed. Trying it on the base…';
  if (status === 'starting' && check?.fixRounds) return `Automatic fix ${check.fixRounds}`;
  if (status !== 'queued') return notice;
  if (account.pausedUntil === null) return 'Queued until another agent finishes.';
  return `Queued until the usage limit resets, ${new Date(account.pausedUntil).toLocaleString()}.`;
}

/** False if the user leaves the ask open. */
export async function settleAsk(
  api: Api,
  fleet: Mirror<Fleet>,
  id: string,
  ask: Ask,
): Promise<boolean> {
  const withdrawn = new AbortController();
  const isGone = (state: Fleet) => !findAgent(state, id).asks.some((open) => open.id === ask.id);
  const gone = fleet.until(isGone).finally(() => withdrawn.abort());
  // A failure is met below.
  gone.catch(() => {});
  try {
    const answer = await putToUser(ask, withdrawn.signal);
    await api.agents.answer({ id, askId: ask.id, answer });
  } catch (error) {
    const isUnanswered = error instanceof Unanswered;
    if (isUnanswered && !withdrawn.signal.aborted) return false;
    tell(isUnanswered ? 'That was answered elsewhere, or has expired.' : oneLine(messageOf(error)));
    if (!withdrawn.signal.aborted) return true;
  }
  await gone;
  return true;
}

/** Shows an agent's progress on stderr until it rests, or needs a user who is not there. */
export async function follow(
  api: Api,
  id: string,
  interrupt: AbortSignal,
): Promise<{ agent: Agent; turns: Turn[] }> {
  const [fleet, timeline] = await Promise.all([watchFleet(api), watchTimeline(api, id)]);
  const agent = () => findAgent(fleet.state, id);
  const steps = new StepWriter(process.stderr);
  let isAsking = false;
  let lastDelay: string | null = null;

  function remark(text: string) {
    steps.endLine();
    tell(painterFor(process.stderr)('dim', oneLine(text)));
  }

  function showProgress() {
    // Nothing may scroll a question away or pose as a part of it.
    if (isAsking) return;
    steps.catchUp(timeline.state.turns);
    const delay = delayOf(agent(), fleet.state);
    if (delay !== null && delay !== lastDelay) remark(delay);
    lastDelay = delay;
  }

  remark(`Agent ${id} in ${agent().cwd}`);
  fleet.on('change', showProgress);
  timeline.on('change', showProgress);
  for (let goesOn = true; goesOn; isAsking = false) {
    showProgress();
    await fleet.until(() => hasSettled(agent()));
    const [ask] = agent().asks;
    steps.endLine();
    if (!ask || !canAsk() || interrupt.aborted) break;
    isAsking = true;
    goesOn = await settleAsk(api, fleet, id, ask);
  }
  if (interrupt.aborted) await fleet.until(() => !isBusy(agent().status));
  const settled = agent();
  // The two subscriptions can arrive in either order.
  if (settled.status === 'done')
    await timeline.until(({ turns }) => turns.at(-1)?.state !== 'running');
  showProgress();
  steps.endLine();
  return { agent: settled, turns: timeline.state.turns };
}
