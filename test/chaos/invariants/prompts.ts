import type { Invariant } from '../rig.js';

/** Every accepted prompt is in Codex's history once, or still queued. A refused one is in neither. */
export const prompts: Invariant = async ({ client, ledger, rollouts }) => {
  rollouts.refresh();
  const counts = rollouts.counts();
  const agents = new Map(client.agents.map((agent) => [agent.title, agent]));
  return [...ledger.prompts].flatMap(([text, { owner, verdict, isRewound }]) => {
    const { outbox = [], threadId = null } = agents.get(owner) ?? {};
    const stored = counts.get(text) ?? 0;
    const queued = outbox.filter((prompt) => prompt.text === text);
    // Weft looks for an attempted prompt in history before it sends that again.
    const due = queued.filter(({ attempted }) => !attempted).length;
    const isInThread = isRewound ? stored > 0 : rollouts.promptsOf(threadId).includes(text);
    const say = (fault: string) =>
      `“${text}” to ${owner}: ${fault}, stored ${stored} times, queued ${queued.length}.`;
    if (stored + due > 1) return say('doubled');
    if (verdict === 'refused' && stored + queued.length > 0) return say('refused, yet taken');
    if (verdict === 'accepted' && !isInThread && queued.length === 0) return say('lost');
    return [];
  });
};
