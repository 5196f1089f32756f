import type { NewAgent } from '../../shared/api/new-agent.js';
import type { Api } from '../../shared/contract.js';
import { messageOf } from '../../shared/errors.js';
import { MAX_OPEN_AGENTS } from '../../shared/limits.js';
import { promptFor, type TaskList, withTasks } from './task-list.js';

const TITLE_LENGTH = 80;

/** Left to the host, every title would be the start of the shared text. */
const titleFor = ({ before }: TaskList, task: string) =>
  before === '' ? undefined : task.split('\n', 1)[0]?.slice(0, TITLE_LENGTH);

/** Starts an agent for each task. `keep` hears what is left of the list as each one starts. */
export async function startEach(
  api: Api,
  list: TaskList,
  common: Omit<NewAgent, 'prompt'>,
  keep: (text: string) => void,
): Promise<string[]> {
  const { tasks } = list;
  if (tasks.length > MAX_OPEN_AGENTS) {
    throw new Error(
      `The list has ${tasks.length} tasks and the wall holds ${MAX_OPEN_AGENTS} agents. Shorten it.`,
    );
  }
  const left = new Map(tasks.entries());
  const results = await Promise.allSettled(
    tasks.map(async (task, at) => {
      const prompt = promptFor(list, task);
      const { id } = await api.agents.create({ ...common, prompt, title: titleFor(list, task) });
      left.delete(at);
      keep(left.size === 0 ? '' : withTasks(list, [...left.values()]));
      return id;
    }),
  );
  const faults = results.flatMap((result) => ('reason' in result ? messageOf(result.reason) : []));
  if (faults.length === 0)
    return results.flatMap((result) => ('value' in result ? result.value : []));
  const count = `${faults.length} of ${tasks.length} tasks did not start, and are still above.`;
  throw new Error([count, ...new Set(faults)].join('\n'));
}
