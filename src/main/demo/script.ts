/** What the scripted model knows when a turn begins. */
interface ScriptedTurn {
  threadId: string;
  model: string;
  prompt: string;
  /** Every user message of the thread that Codex sent along, oldest first. */
  prompts: string[];
  /** Whether this is a sub-agent's turn, or a reviewer's. */
  isDelegated: boolean;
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

const callTool = (name: string, input: unknown): Step => exec(`${name}(${JSON.stringify(input)})`);

export const callMcp = (server: string, tool: string, input: unknown = {}): Step =>
  callTool(`mcp__${server}__${tool}`, input);

export const searchWeb = (q: string): Step => callTool('web__run', { search_query: [{ q }] });

export const viewImage = (path: string): Step => callTool('view_image', { path });

export const generateImage = (prompt: string): Step => callTool('image_gen__imagegen', { prompt });

/** The steps before `current` are done. */
export const updatePlan = (steps: string[], current: number): Step =>
  callTool('update_plan', {
    plan: steps.map((step, at) => ({
      step,
      status: at < current ? 'completed' : at === current ? 'in_progress' : 'pending',
    })),
  });

/** Only in plan mode. */
export const proposePlan = (markdown: string): Step =>
  say(`<proposed_plan>\n${markdown}\n</proposed_plan>`);

/** The script then plays the sub-agent too, in a turn that `isDelegated`. */
export const spawnAgent = (name: string, message: string): Step =>
  callFunction('spawn_agent', { task_name: name, message, fork_turns: 'none' }, 'collaboration');

export const waitForAgents = (): Step =>
  callFunction('wait_agent', { timeout_ms: 60_000 }, 'collaboration');

interface Finding {
  title: string;
  body: string;
  /** Absolute. */
  path: string;
  line: number;
}

/** A reviewer's verdict. */
export const reportFindings = (summary: string, findings: Finding[]): Step =>
  say(
    JSON.stringify({
      findings: findings.map(({ title, body, path, line }) => ({
        title,
        body,
        confidence_score: 1,
        priority: 1,
        code_location: { absolute_file_path: path, line_range: { start: line, end: line } },
      })),
      overall_correctness: findings.length > 0 ? 'patch is incorrect' : 'patch is correct',
      overall_explanation: summary,
      overall_confidence_score: 1,
    }),
  );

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
