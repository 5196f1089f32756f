import { isAbsolute, relative, sep } from 'node:path';
import type { FileEdit, Item, ItemState } from '../../shared/timeline.js';
import type { v2 } from './protocol.js';
import { unwrapShell } from './shell-command.js';

const STATES: Record<string, ItemState> = {
  inProgress: 'running',
  completed: 'done',
  failed: 'failed',
  declined: 'declined',
};

export function pathWithin(cwd: string, path: string): string {
  const inside = relative(cwd, path);
  const isOutside = inside.split(sep)[0] === '..' || isAbsolute(inside);
  return isOutside || !isAbsolute(path) ? path : inside;
}

function toFileEdit({ path, kind, diff }: v2.FileUpdateChange, cwd: string): FileEdit {
  // For an added or deleted file, Codex sends the content in place of a diff.
  const sign = kind.type === 'add' ? '+' : kind.type === 'delete' ? '-' : '';
  const lines = diff === '' ? [] : diff.replace(/\n$/, '').split('\n');
  const signed = lines.map((line) => sign + line);
  const movedTo = kind.type === 'update' ? kind.move_path : null;
  return {
    path: pathWithin(cwd, path),
    change: kind.type,
    movedTo: movedTo ? pathWithin(cwd, movedTo) : null,
    diff: signed.join('\n'),
    added: signed.filter((line) => line.startsWith('+')).length,
    removed: signed.filter((line) => line.startsWith('-')).length,
  };
}

function purposeOf(actions: v2.CommandAction[]) {
  const types = new Set(actions.map((action) => action.type));
  if (types.size === 0 || types.has('unknown')) return 'other';
  return types.has('search') || types.has('listFiles') ? 'search' : 'read';
}

const inputText = (input: v2.UserInput) => (input.type === 'text' ? input.text : `[${input.type}]`);

function sentenceCase(type: string) {
  const words = type.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** `implied` is the state of an item that has no status, or one that Weft doesn't know. */
export function toItem(item: v2.ThreadItem, cwd: string, implied: 'running' | 'done'): Item {
  const state = ('status' in item && STATES[item.status]) || implied;
  const base = { id: item.id, state, text: '' };
  switch (item.type) {
    case 'userMessage': {
      const text = item.content.map(inputText).join('\n');
      return { ...base, kind: 'user', text, promptId: item.clientId };
    }
    case 'agentMessage':
    case 'plan':
      return { ...base, kind: 'message', text: item.text };
    case 'reasoning': {
      const parts = item.summary.length > 0 ? item.summary : item.content;
      return { ...base, kind: 'reasoning', text: parts.join('\n\n') };
    }
    case 'commandExecution':
      return {
        ...base,
        kind: 'command',
        command: unwrapShell(item.command),
        purpose: purposeOf(item.commandActions),
        text: item.aggregatedOutput ?? '',
        exitCode: item.exitCode,
        durationMs: item.durationMs,
        clipped: false,
      };
    case 'fileChange':
      return { ...base, kind: 'edit', files: item.changes.map((edit) => toFileEdit(edit, cwd)) };
    case 'mcpToolCall': {
      const label = `${item.server}: ${item.tool}`;
      return { ...base, kind: 'tool', label, text: item.error?.message ?? '' };
    }
    case 'dynamicToolCall':
    case 'collabAgentToolCall':
      return { ...base, kind: 'tool', label: sentenceCase(item.tool) };
    case 'webSearch':
      return { ...base, kind: 'tool', label: 'Web search', text: item.query };
    case 'imageView':
    case 'imageGeneration':
      return { ...base, kind: 'tool', label: sentenceCase(item.type) };
    case 'subAgentActivity':
      return { ...base, kind: 'other', label: `Sub-agent ${item.agentPath} ${item.kind}` };
    default:
      return { ...base, kind: 'other', label: sentenceCase(item.type) };
  }
}
