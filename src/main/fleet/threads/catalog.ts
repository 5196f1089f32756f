import type { ThreadQuery } from '../../../shared/api/history.js';
import type { ThreadPage, ThreadSummary } from '../../../shared/history.js';
import { MAX_TITLE_LENGTH } from '../../../shared/limits.js';
import type { Rpc } from '../../codex/rpc.js';
import {
  findById,
  findByName,
  listThreads,
  searchThreads,
  type StoredPage,
  type StoredThread,
} from '../../codex/threads.js';
import type { AgentRecord } from '../agent-record.js';
import { titleOf } from '../one-line.js';

type AgentsByThread = Map<string, AgentRecord>;

export const titleOfThread = ({ name, preview }: StoredThread): string =>
  name?.trim().slice(0, MAX_TITLE_LENGTH) || titleOf(preview);

/** Matches in titles lead the first page. */
async function find(rpc: Rpc, query: ThreadQuery, agents: AgentsByThread): Promise<StoredPage> {
  const { search, ...shelf } = query;
  const inText = searchThreads(rpc, search, shelf);
  if (shelf.cursor) return inText;
  const wanted = search.toLowerCase();
  const titled = [...agents].filter(([, { title }]) => title.toLowerCase().includes(wanted));
  const ids = titled.map(([threadId]) => threadId);
  const [page, ...inTitles] = await Promise.all([
    inText,
    findById(rpc, ids, shelf.archived),
    findByName(rpc, search, shelf.archived),
  ]);
  const found = [...inTitles.flat().toSorted((a, b) => b.updatedAt - a.updatedAt), ...page.threads];
  return { ...page, threads: [...new Map(found.map((thread) => [thread.id, thread])).values()] };
}

/** A page of Codex's threads, each with the agent that has it. */
export async function readCatalog(
  rpc: Rpc,
  query: ThreadQuery,
  records: AgentRecord[],
): Promise<ThreadPage> {
  const { search, ...shelf } = query;
  const agents: AgentsByThread = new Map(
    records.flatMap((agent) => (agent.threadId ? [[agent.threadId, agent]] : [])),
  );
  const page = await (search ? find(rpc, query, agents) : listThreads(rpc, shelf));
  const threads = page.threads.map((thread): ThreadSummary => {
    const { id, cwd, branch, origin, updatedAt, snippet } = thread;
    const agent = agents.get(id);
    const title = agent?.title ?? titleOfThread(thread);
    return {
      id,
      title,
      cwd,
      branch,
      origin,
      updatedAt,
      snippet,
      archived: shelf.archived,
      agentId: agent?.id ?? null,
    };
  });
  return { threads, nextCursor: page.nextCursor };
}
