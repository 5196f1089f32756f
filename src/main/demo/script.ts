/** What the scripted model knows when a turn begins. */
export interface ScriptedTurn {
  threadId: string;
  model: string;
  prompt: string;
  /** Every user message of the thread that Codex sent along, oldest first. */
  prompts: string[];
  /** Aborts when Codex hangs up on the reply. */
  signal: AbortSignal;
}

export type Step =
  | { kind: 'say' | 'think'; deltas: Iterable<string> | AsyncIterable<string> }
  | { kind: 'tool'; item: Record<string, unknown> }
  | { kind: 'refuse'; status: number; error: object; headers?: Record<string, string> }
  | { kind: 'hang-up' };

/** Plays the model for one turn. Yielding a tool step returns that tool's output. */
export type Script = (turn: ScriptedTurn) => AsyncGenerator<Step, void, string>;

type Text = string | AsyncIterable<string>;

const deltasOf = (text: Text) => (typeof text === 'string' ? [text] : text);

export const say = (text: Text): Step => ({ kind: 'say', deltas: deltasOf(text) });

export const think = (text: Text): Step => ({ kind: 'think', deltas: deltasOf(text) });

const exec = (call: string): Step => ({
  kind: 'tool',
  item: { type: 'custom_tool_call', name: 'exec', input: `text(await tools.${call})` },
});

export const run = (cmd: string, options: Record<string, unknown> = {}): Step =>
  exec(`exec_command(${JSON.stringify({ cmd, login: false, ...options })})`);

export const runOutsideSandbox = (cmd: string, justification: string): Step =>
  run(cmd, { sandbox_permissions: 'require_escalated', justification });

/** `body` is in Codex's own patch format, without the Begin and End lines. */
export const patch = (body: string): Step =>
  exec(`apply_patch(${JSON.stringify(`*** Begin Patch\n${body}\n*** End Patch`)})`);

export const addFile = (path: string, content: string): Step =>
  patch(`*** Add File: ${path}\n${content.trimEnd().replace(/^/gm, '+')}`);

export const callFunction = (name: string, input: unknown, namespace?: string): Step => ({
  kind: 'tool',
  item: { type: 'function_call', name, namespace, arguments: JSON.stringify(input) },
});

/** Answers with an HTTP error. It has to be the first step after the prompt or a tool. */
export const refuse = (status: number, error: Record<string, unknown>): Step => ({
  kind: 'refuse',
  status,
  error,
});

export const hangUp = (): Step => ({ kind: 'hang-up' });

/** `resetsAt` is in seconds since the epoch. Like `refuse`, it has to come first. */
export const hitUsageLimit = (resetsAt: number): Step => ({
  kind: 'refuse',
  status: 429,
  error: { type: 'usage_limit_reached', resets_at: resetsAt },
  headers: {
    'x-codex-primary-used-percent': '100',
    'x-codex-primary-window-minutes': '300',
    'x-codex-primary-reset-at': String(resetsAt),
  },
});
