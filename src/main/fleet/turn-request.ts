import { join } from 'node:path';
import type { Prompt } from '../../shared/agent.js';
import type { TurnInput, TurnMode, TurnRequest } from '../codex/turn-requests.js';

const COMMAND = /^\s*\/(?:(?<compact>compact)\s*$|review(?:\s+|$))/;

export const attachmentsFolder = (home: string): string => join(home, 'attachments');

/** Whether the prompt asks for one of Codex's own kinds of turn, which store no user message. */
export const isCommand = ({ text }: Prompt): boolean => COMMAND.test(text);

export const turnInputOf = ({ id, text, images }: Prompt, home: string): TurnInput => ({
  text,
  promptId: id,
  imagePaths: images?.map((name) => join(attachmentsFolder(home), name)),
});

export function turnRequestOf(prompt: Prompt, mode: TurnMode, home: string): TurnRequest {
  const command = COMMAND.exec(prompt.text);
  if (!command) return { kind: 'message', mode, ...turnInputOf(prompt, home) };
  if (command.groups?.compact) return { kind: 'compact' };
  return { kind: 'review', instructions: prompt.text.slice(command[0].length).trim() };
}
