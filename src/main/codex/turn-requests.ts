import type { v2 } from './protocol.js';
import type { Rpc } from './rpc.js';

export interface TurnInput {
  text: string;
  /** Codex has stored the prompt only when a user item with this id is done. */
  promptId?: string;
  imagePaths?: string[];
  skills?: { name: string; path: string }[];
}

export interface TurnMode {
  model: string;
  effort: string;
  planning: boolean;
}

export type TurnRequest =
  | ({ kind: 'message'; mode?: TurnMode } & TurnInput)
  | { kind: 'compact' }
  | { kind: 'review'; instructions: string };

export const inputParams = ({ text, promptId, imagePaths = [], skills = [] }: TurnInput) => ({
  clientUserMessageId: promptId,
  input: [
    { type: 'text', text, text_elements: [] },
    ...imagePaths.map((path) => ({ type: 'localImage', path }) as const),
    ...skills.map(({ name, path }) => ({ type: 'skill', name, path }) as const),
  ] satisfies v2.UserInput[],
});

const modeParams = ({ model, effort, planning }: TurnMode) =>
  ({
    mode: planning ? 'plan' : 'default',
    settings: { model, reasoning_effort: effort, developer_instructions: null },
  }) as const;

export function requestTurn(rpc: Rpc, threadId: string, request: TurnRequest): Promise<unknown> {
  switch (request.kind) {
    case 'message': {
      const collaborationMode = request.mode && modeParams(request.mode);
      return rpc.request('turn/start', { threadId, collaborationMode, ...inputParams(request) });
    }
    case 'compact':
      return rpc.request('thread/compact/start', { threadId });
    case 'review': {
      const { instructions } = request;
      const target: v2.ReviewTarget = instructions
        ? { type: 'custom', instructions }
        : { type: 'uncommittedChanges' };
      return rpc.request('review/start', { threadId, target, delivery: 'inline' });
    }
  }
}
