import type { Link, ToolUse } from '../../shared/timeline.js';
import type { v2 } from './protocol.js';

type Of<Type> = Extract<v2.ThreadItem, { type: Type }>;

type ToolItem = Of<
  | 'mcpToolCall'
  | 'dynamicToolCall'
  | 'collabAgentToolCall'
  | 'webSearch'
  | 'imageView'
  | 'imageGeneration'
>;

const COLLABORATION: Record<v2.CollabAgentTool, string> = {
  spawnAgent: 'Start a sub-agent',
  sendInput: 'Message a sub-agent',
  sendMessage: 'Message a sub-agent',
  followupTask: 'Give a sub-agent another task',
  resumeAgent: 'Resume a sub-agent',
  wait: 'Wait for sub-agents',
  closeAgent: 'Close a sub-agent',
  interruptAgent: 'Interrupt a sub-agent',
  listAgents: 'List the sub-agents',
};

/** A server's results are JSON of any shape. */
function stringAt(value: unknown, key: string): string | undefined {
  const field = (value as Record<string, unknown> | null)?.[key];
  return typeof field === 'string' ? field : undefined;
}

export const textOfParts = (parts: unknown[]): string =>
  parts.map((part) => stringAt(part, 'text') ?? `[${stringAt(part, 'type') ?? 'data'}]`).join('\n');

function printed(json: unknown) {
  const text = JSON.stringify(json ?? {}, null, 2);
  return text === '{}' ? '' : text;
}

function mcpOutput({ error, result }: Of<'mcpToolCall'>) {
  return (
    error?.message ?? (textOfParts(result?.content ?? []) || printed(result?.structuredContent))
  );
}

function webLabel({ action, query }: Of<'webSearch'>) {
  if (action?.type === 'openPage') return `Opened ${action.url ?? 'a page'}`;
  if (action?.type === 'findInPage')
    return `Searched ${action.url ?? 'a page'} for ${action.pattern ?? query}`;
  return query ? `Searched the web for ${query}` : 'Web search';
}

const linksOf = (results: unknown[]): Link[] =>
  results.flatMap((result) => {
    const url = stringAt(result, 'url');
    return url ? { url, title: stringAt(result, 'title') || url } : [];
  });

export function toToolUse(item: ToolItem): ToolUse & { text?: string } {
  switch (item.type) {
    case 'mcpToolCall':
      return {
        purpose: 'call',
        label: `${item.server}: ${item.tool}`,
        input: printed(item.arguments),
        text: mcpOutput(item),
        durationMs: item.durationMs,
      };
    case 'dynamicToolCall':
      return {
        purpose: 'call',
        label: item.tool,
        input: printed(item.arguments),
        text: textOfParts(item.contentItems ?? []),
        durationMs: item.durationMs,
      };
    case 'collabAgentToolCall':
      return {
        purpose: 'call',
        label: COLLABORATION[item.tool] ?? item.tool,
        input: item.prompt ?? '',
        durationMs: null,
      };
    case 'webSearch':
      return { purpose: 'web', label: webLabel(item), links: linksOf(item.results ?? []) };
    case 'imageView':
      return { purpose: 'image', label: 'Viewed an image', images: [item.path] };
    case 'imageGeneration':
      return {
        purpose: 'image',
        label: item.savedPath ? 'Generated an image' : 'Image generation',
        text: item.failure ? 'The limit on images has been reached.' : (item.revisedPrompt ?? ''),
        images: item.savedPath ? [item.savedPath] : [],
      };
  }
}
