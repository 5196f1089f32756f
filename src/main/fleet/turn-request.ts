import type { Prompt } from '../../shared/agent.js';
import type { TurnInput, TurnMode, TurnRequest } from '../codex/turn-requests.js';
import { attachmentPath } from './composer/attachments.js';
import { skillsNamedIn } from './composer/skills.js';
import type { Services } from './services.js';

const COMMAND = /^\s*\/(?:(?<compact>compact)\s*$|review(?:\s+|$))/;
const PLAN = /^\s*\/plan\s+(?=\S)/;

/** Plan mode begins with this prompt's turn, so those queued ahead of it run as they were meant. */
export const asksForPlan = ({ text }: Prompt): boolean => PLAN.test(text);

const requestIn = (text: string) => text.replace(PLAN, '');

/** Whether the prompt asks for one of Codex's own kinds of turn, which store no user message. */
export const isCommand = ({ text }: Pick<Prompt, 'text'>): boolean => COMMAND.test(requestIn(text));

/** Refuses a prompt whose images would not reach the model. */
export function checkImages(
  { text, images = [] }: Pick<Prompt, 'text' | 'images'>,
  home: string,
): void {
  if (images.length > 0 && isCommand({ text })) {
    throw new Error('/compact and /review take no images. Send those with a message of their own.');
  }
  for (const name of images) attachmentPath(home, name);
}

export async function turnInputOf(
  { id, text, images }: Prompt,
  cwd: string,
  { pool, store }: Services,
): Promise<TurnInput> {
  return {
    text: requestIn(text),
    promptId: id,
    imagePaths: images?.map((name) => attachmentPath(store.home, name)),
    skills: await skillsNamedIn(text, pool, cwd),
  };
}

export function turnRequestOf(input: TurnInput, mode: TurnMode): TurnRequest {
  const command = COMMAND.exec(input.text);
  if (!command) return { kind: 'message', mode, ...input };
  if (command.groups?.compact) return { kind: 'compact' };
  return { kind: 'review', instructions: input.text.slice(command[0].length).trim() };
}
