import { CodexError } from './errors.js';
import type { v2 } from './protocol.js';
import type { Rpc } from './rpc.js';
import { readThreadParams, type ThreadSettings } from './thread-settings.js';

export interface StoredThread {
  id: string;
  name: string | null;
  /** Its first prompt. */
  preview: string;
  cwd: string;
  branch: string | null;
  /** What was checked out when it began. */
  commit: string | null;
  model: string | null;
  effort: string | null;
  origin: string;
  updatedAt: number;
  snippet: string | null;
}

export interface StoredPage {
  threads: StoredThread[];
  nextCursor: string | null;
}

interface Shelf {
  archived: boolean;
  cursor?: string;
  limit: number;
}

/** The most that Codex gives in a page, or takes as a list of ids. */
const PAGE_SIZE = 100;

/** Codex leaves `exec` out unless asked. A sub-agent's thread belongs to its parent. */
const EVERY_THREAD = {
  sourceKinds: ['cli', 'vscode', 'exec', 'appServer', 'unknown'],
  // `updated_at` shifts while Codex repairs its index, and paging by it skips threads.
  sortKey: 'recency_at',
  limit: PAGE_SIZE,
} satisfies v2.ThreadListParams;

/** Codex records every app-server client as `vscode`, Weft among them. */
function originOf({ source, originator }: v2.Thread): string {
  if (originator === 'weft') return 'Weft';
  if (source === 'cli' || originator === 'codex-tui') return 'CLI';
  if (source === 'exec') return 'codex exec';
  return source === 'vscode' ? 'IDE or app' : 'Other';
}

const toStored = (thread: v2.Thread, snippet: string | null = null): StoredThread => ({
  id: thread.id,
  name: thread.name,
  preview: thread.preview,
  cwd: thread.cwd,
  branch: thread.gitInfo?.branch ?? null,
  commit: thread.gitInfo?.sha ?? null,
  model: thread.model,
  effort: thread.reasoningEffort,
  origin: originOf(thread),
  updatedAt: (thread.recencyAt ?? thread.updatedAt) * 1000,
  snippet,
});

async function list(rpc: Rpc, params: v2.ThreadListParams): Promise<StoredPage> {
  const page = await rpc.request('thread/list', { ...EVERY_THREAD, modelProviders: [], ...params });
  return { threads: page.data.map((thread) => toStored(thread)), nextCursor: page.nextCursor };
}

export const listThreads = (rpc: Rpc, shelf: Shelf): Promise<StoredPage> => list(rpc, shelf);

/** Looks in what was said, ignoring case, and not in names. */
export async function searchThreads(rpc: Rpc, text: string, shelf: Shelf): Promise<StoredPage> {
  const page = await rpc.request('thread/search', { ...EVERY_THREAD, ...shelf, searchTerm: text });
  const threads = page.data.map(({ thread, snippet }) => toStored(thread, snippet));
  return { threads, nextCursor: page.nextCursor };
}

/** Codex matches names by exact case, so the usual spellings are each tried. */
export async function findByName(rpc: Rpc, text: string, archived: boolean) {
  const lower = text.toLowerCase();
  const spellings = new Set([text, lower, lower.replace(/^./u, (first) => first.toUpperCase())]);
  const pages = await Promise.all(
    [...spellings].map((searchTerm) => list(rpc, { searchTerm, archived, useStateDbOnly: true })),
  );
  return pages.flatMap(({ threads }) => threads);
}

export async function findById(rpc: Rpc, ids: string[], archived: boolean) {
  if (ids.length === 0) return [];
  return (await list(rpc, { includedThreadIds: ids.slice(0, PAGE_SIZE), archived })).threads;
}

export async function readThread(rpc: Rpc, threadId: string): Promise<StoredThread> {
  return toStored((await rpc.request('thread/read', { threadId })).thread);
}

/** Newest first, without their items. */
export async function* turnsOf(rpc: Rpc, threadId: string) {
  let cursor: string | null = null;
  do {
    const query = { threadId, cursor, limit: PAGE_SIZE, itemsView: 'notLoaded' } as const;
    const page: v2.ThreadTurnsListResponse = await rpc.request('thread/turns/list', query);
    yield* page.data.map(({ id }) => id);
    cursor = page.nextCursor;
  } while (cursor);
}

/** Returns the copy's id. It starts no turn, even where the original has a goal to pursue. */
export async function forkThread(
  rpc: Rpc,
  from: { threadId: string; lastTurnId: string },
  settings: ThreadSettings,
): Promise<string> {
  const params = { ...(await readThreadParams(rpc, settings)), ...from, excludeTurns: true };
  return (await rpc.request('thread/fork', { ...params, deferGoalContinuation: true })).thread.id;
}

export async function nameThread(rpc: Rpc, threadId: string, name: string): Promise<void> {
  await rpc.request('thread/name/set', { threadId, name });
}

export async function archiveThread(rpc: Rpc, threadId: string): Promise<void> {
  await rpc.request('thread/archive', { threadId });
}

export async function unarchiveThread(rpc: Rpc, threadId: string): Promise<void> {
  await rpc.request('thread/unarchive', { threadId });
}

export const isArchivedRefusal = (error: unknown): boolean =>
  error instanceof CodexError && / is archived\b/.test(error.message);
