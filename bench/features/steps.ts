import { writeFiles } from '../../test/support/repository.js';
import { shows } from '../measure/paint.js';
import { openLibrary, type Session } from '../subjects/library.js';
import { answerTo } from '../subjects/weft.js';
import { type AgentStage, HANG } from './one-agent-stage.js';
import type { Sample } from './suite.js';

type Step = (stage: AgentStage) => Promise<unknown>;

export const PASSED = 'passed on this code';
export const DONE = 'article[data-status=done]';

/** Runs steps that are not timed around one that is. */
export const around =
  (before: Step | null, sample: Sample<AgentStage>, after?: Step): Sample<AgentStage> =>
  async (stage) => {
    await before?.(stage);
    const taken = await sample(stage);
    await after?.(stage);
    return taken;
  };

export const promptFor = ({ input, size }: AgentStage) => input.prose(size.promptWords);

export async function menuItem({ page }: AgentStage, name: string) {
  await page.getByRole('article').locator('header [aria-haspopup=menu]').click();
  return page.getByRole('menuitem', { name, exact: true });
}

export const choose = (name: string) => async (stage: AgentStage) =>
  (await menuItem(stage, name)).click();

export const undoRewind: Step = ({ api, id }) => api.review.undoRewind({ id });
export const undoLanding: Step = ({ api, id }) => api.landings.undo({ id });
export const remove: Step = ({ api, id }) => api.removal.remove({ id });
export const restore: Step = ({ api, id }) => api.removal.restore({ id, setUp: true });
export const closeTerminal: Step = ({ api, id }) => api.run.terminal.close({ id });
export const setUpEnds: Step = ({ until, id }) => until(id, ({ setup }) => !setup?.isRunning);

/** Leaves no receipt that holds for the agent's files. */
export const editByHand: Step = async ({ api, page, agent, input, paths }) => {
  writeFiles(agent.cwd, input.sources(paths.slice(0, 1), 50));
  await api.review.refresh({ id: agent.id });
  await page.getByText(PASSED).waitFor({ state: 'detached' });
};

export const openPullRequest: Step = async ({ api, id }) => {
  const { tree, isUpdate } = await api.pullRequests.preview({ id });
  if (!isUpdate) await api.pullRequests.push({ id, tree, isUpdate, message: 'Open' });
};

export const hang: Step = async ({ api, id, until }) => {
  await api.agents.send({ id, text: HANG });
  await until(id, ({ status, outbox }) => status === 'working' && outbox.length === 0);
};

export const closeOthers: Step = async ({ api, call, id }) => {
  const { agents } = (await call('list_agents')) as { agents: { id: string }[] };
  for (const other of agents) if (other.id !== id) await api.agents.close({ id: other.id });
};

export async function timeAnswer(stage: AgentStage, box: string) {
  const prompt = promptFor(stage);
  await stage.page.getByRole('textbox', { name: box }).fill(prompt);
  return stage.timeKeys('Enter', shows(`${DONE} [data-viewport]`, answerTo(prompt)));
}

export async function inSession(stage: AgentStage, work: (library: Library) => Promise<number>) {
  const library = await openLibrary(stage.world);
  const session = await library.adapter.openSession(library.place);
  return work({ ...library, session }).finally(() => library.adapter.closeSession({ session }));
}

type Library = Awaited<ReturnType<typeof openLibrary>> & { session: Session };
