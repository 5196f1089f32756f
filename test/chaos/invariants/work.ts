import type { Agent } from '../../../src/shared/agent.js';
import { SERVER } from '../model.js';
import {
  codexChildrenOf,
  commandOf,
  folderOf,
  processesIn,
  threadsOf,
  treeBelow,
} from '../processes.js';
import type { Invariant } from '../rig.js';

/** The one that reads history, and the one that is kept ready. */
const THREADLESS_CHILDREN = 2;

const isHalted = ({ status, closed }: Agent) =>
  closed || status === 'stopped' || status === 'interrupted';

/** No tile shows work that isn't running. One that is on its way somewhere has to arrive. */
export const tiles: Invariant = async ({ client, host, rollouts }) => {
  const served = new Set(codexChildrenOf(host.pid).flatMap(threadsOf));
  rollouts.refresh();
  return client.agents.flatMap(({ id, title, status, threadId, landing, check }) => {
    if (landing?.status === 'landing') return `${title}: its landing stays ${landing.step}.`;
    if (check?.isBusy) return `${title}: its check stays ${check.status}.`;
    if (['queued', 'starting', 'stopping'].includes(status)) return `${title}: stays ${status}.`;
    const isServed = served.has(threadId!);
    const isInTurn = isServed && rollouts.isInTurn(threadId);
    const showsWork = status === 'working' || status === 'needs-you';
    if (showsWork !== isInTurn) return `${title}: ${status}, and Codex says otherwise.`;
    const turns = client.timelines.get(id)?.state.turns ?? [];
    if (turns.filter(({ state }) => state === 'running').length > Number(isInTurn)) {
      return `${title}: shows a turn that is not running.`;
    }
    const hasRunningItem = turns.some(({ items }) =>
      items.some(({ state }) => state === 'running'),
    );
    return hasRunningItem && !isServed ? `${title}: shows a step that is not running.` : [];
  });
};

/** Every process belongs to the present host, and to an agent that may have one. */
export const processes: Invariant = async ({ client, host, world }) => {
  const found = processesIn(world.folder);
  const owned = new Set(treeBelow(host.pid));
  const strays = found.filter((pid) => !owned.has(pid) && commandOf(pid) !== '');
  const children = codexChildrenOf(host.pid).map((pid) => ({ pid, threads: threadsOf(pid) }));
  const threadless = children.filter(({ threads }) => threads.length === 0).length;
  const live = client.agents.filter((agent) => !isHalted(agent));
  const isWanted = (thread: string) => live.some(({ threadId }) => threadId === thread);
  const unwanted = [
    ...children.filter(({ threads }) => !threads.every(isWanted)).map(({ pid }) => pid),
    ...found.filter(
      (pid) => commandOf(pid) === SERVER && !live.some(({ cwd }) => folderOf(pid) === cwd),
    ),
  ];
  return [
    ...[...strays, ...unwanted].map(
      (pid) => `Process ${pid}: left in ${folderOf(pid)}: ${commandOf(pid).slice(0, 200)}`,
    ),
    ...(threadless > THREADLESS_CHILDREN ? [`Codex: ${threadless} children serve no thread.`] : []),
  ];
};
