import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { FileEdit, Item, ItemState, PlanStep } from '../../shared/timeline.js';
import type { v2 } from './protocol.js';
import { parseReview } from './review-turns.js';
import { unwrapShell } from './shell-command.js';
import { textOfParts, toToolUse } from './tool-items.js';

const STATES: Record<string, ItemState> = {
  inProgress: 'running',
  completed: 'done',
  failed: 'failed',
  declined: 'declined',
  interrupted: 'cut-off',
};

const SUB_AGENT_NEWS: Record<v2.SubAgentActivityKind, string> = {
  started: '',
  interacted: 'got a message',
  interrupted: 'was interrupted',
  completed: 'finished',
};

const STEP_STATES: Record<v2.TurnPlanStepStatus, PlanStep['state']> = {
  pending: 'pending',
  inProgress: 'current',
  completed: 'done',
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

/** The text names skills and mentions already, and local images are shown as pictures. */
function inputText(input: v2.UserInput): string[] {
  if (input.type === 'text') return [input.text];
  return ['skill', 'mention', 'localImage'].includes(input.type) ? [] : [`[${input.type}]`];
}

function sentenceCase(type: string) {
  const words = type.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Stops compiling when the pinned Codex has a type of item that `toItem` has no case for. */
const labelOfUnknown = (item: never) => sentenceCase((item as { type: string }).type);

/** Codex sends the whole checklist at each change, outside of any item. */
export const toPlanItem = ({
  turnId,
  explanation,
  plan,
}: v2.TurnPlanUpdatedNotification): Item => ({
  id: `plan-of-${turnId}`,
  kind: 'plan',
  state: 'done',
  text: explanation ?? '',
  steps: plan.map(({ step, status }) => ({ text: step, state: STEP_STATES[status] ?? 'pending' })),
});

/** `implied` is the state of an item that has no status, or one that Weft doesn't know. */
export function toItem(item: v2.ThreadItem, cwd: string, implied: 'running' | 'done'): Item {
  const state = ('status' in item && STATES[item.status]) || implied;
  const base = { id: item.id, state, text: '' };
  switch (item.type) {
    case 'userMessage': {
      const text = item.content.flatMap(inputText).join('\n');
      const images = item.content.flatMap((input) =>
        input.type === 'localImage' ? resolve(cwd, input.path) : [],
      );
      return { ...base, kind: 'user', text, promptId: item.clientId, images };
    }
    case 'agentMessage':
      return { ...base, kind: 'message', text: item.text };
    case 'plan':
      return { ...base, kind: 'proposal', text: item.text };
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
        reads: item.commandActions.flatMap((action) => (action.type === 'read' ? action.path : [])),
        text: item.aggregatedOutput ?? '',
        exitCode: item.exitCode,
        durationMs: item.durationMs,
        clipped: false,
      };
    case 'fileChange':
      return { ...base, kind: 'edit', files: item.changes.map((edit) => toFileEdit(edit, cwd)) };
    case 'mcpToolCall':
    case 'dynamicToolCall':
    case 'collabAgentToolCall':
    case 'webSearch':
    case 'imageView':
    case 'imageGeneration':
      return { ...base, kind: 'tool', ...toToolUse(item) };
    case 'subAgentActivity': {
      const name = item.agentPath.split('/').at(-1);
      const label = `Sub-agent ${name} ${SUB_AGENT_NEWS[item.kind] ?? item.kind}`.trim();
      const threadId = item.kind === 'started' ? item.agentThreadId : null;
      return { ...base, kind: 'sub-agent', label, threadId };
    }
    case 'enteredReviewMode':
      return { ...base, kind: 'other', label: `Review: ${item.review}` };
    case 'exitedReviewMode': {
      const { text, findings } = parseReview(item.review);
      const placed = findings.map((each) => ({ ...each, path: pathWithin(cwd, each.path) }));
      return { ...base, kind: 'review', text, findings: placed };
    }
    case 'contextCompaction': {
      const label = state === 'running' ? 'Compacting the context' : 'Compacted the context';
      return { ...base, kind: 'other', label };
    }
    case 'hookPrompt':
      return {
        ...base,
        kind: 'other',
        label: 'Message from a hook',
        text: textOfParts(item.fragments),
      };
    case 'functionCallOutput': {
      const text = typeof item.output === 'string' ? item.output : textOfParts(item.output);
      return { ...base, kind: 'other', label: `Result of ${item.name}`, text };
    }
    case 'sleep':
      return { ...base, kind: 'other', label: `Pause of ${Math.ceil(item.durationMs / 1000)} s` };
    default:
      return { ...base, kind: 'other', label: labelOfUnknown(item) };
  }
}
