/** Codex refuses a longer prompt. */
export const MAX_PROMPT_LENGTH = 1_048_576;

/** A draft may run past the prompt limit, so that a refused prompt is still kept. */
export const MAX_DRAFT_LENGTH = 4 * MAX_PROMPT_LENGTH;

export const MAX_TITLE_LENGTH = 200;

/** For each prompt. */
export const MAX_IMAGES = 20;

export const MAX_OPEN_AGENTS = 256;

/** The fleet holds at least this many of those removed last. The others are read when asked for. */
export const LISTED_REMOVED_AGENTS = 20;

/** At one prompt. */
export const MAX_ATTEMPTS = 8;

/** For each agent. */
export const MAX_QUEUED_PROMPTS = 100;

/** How much of the end of a command's output is kept for display. */
export const MAX_OUTPUT_LENGTH = 65_536;

/** Codex gives no more of a thread at once. */
export const MAX_TURNS_PER_PAGE = 100;

export const MAX_API_MESSAGE_BYTES = 32 * 1024 * 1024;

/** Says what is wrong with a prompt, if anything. */
export function promptFault(text: string): string | undefined {
  if (text.trim() === '') return 'The prompt is empty. Say what the agent should do.';
  if (text.length <= MAX_PROMPT_LENGTH) return undefined;
  const [length, limit] = [text.length, MAX_PROMPT_LENGTH].map((n) => n.toLocaleString('en-US'));
  return `The prompt has ${length} characters and Codex takes ${limit}. Shorten it, or save it as a file and name that.`;
}
