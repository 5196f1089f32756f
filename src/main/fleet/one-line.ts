import type { Item } from '../../shared/timeline.js';

const TITLE_LENGTH = 60;
const ACTIVITY_LENGTH = 240;

const flatten = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** Cuts between words where it can, and never within a character. */
function shorten(text: string, length: number): string {
  const flat = flatten(text.trimStart().slice(0, length * 4));
  if (flat.length <= length) return flat;
  return `${flat.slice(0, length).replace(/ \S{0,20}$|\p{Surrogate}$/u, '')}…`;
}

const withoutMarkup = (markdown: string) => markdown.replace(/^ *(?:#+|>) |\*\*|`+/gm, '');

export function titleOf(prompt: string): string {
  const [firstLine = ''] = prompt.trimStart().split('\n', 1);
  return shorten(firstLine, TITLE_LENGTH).replace(/(?<=\w)\.$/, '') || 'Untitled';
}

/** The end of text that is still arriving, and the start of text that is whole. */
function gistOf({ text, state }: Item): string {
  if (state !== 'running' || text.length <= ACTIVITY_LENGTH) {
    return shorten(withoutMarkup(text.slice(0, ACTIVITY_LENGTH * 4)), ACTIVITY_LENGTH);
  }
  const end = text.slice(-ACTIVITY_LENGTH).replace(/^\S{0,20}\s|^\p{Surrogate}/u, '');
  return `…${flatten(withoutMarkup(end))}`;
}

/** What a small tile says of the latest item. Empty when there is nothing to say yet. */
export function activityOf(item: Item): string {
  const isRunning = item.state === 'running';
  switch (item.kind) {
    case 'user':
      return '';
    case 'message':
    case 'reasoning':
      return gistOf(item);
    case 'command': {
      const verb = isRunning ? 'Running' : item.state === 'declined' ? 'Denied' : 'Ran';
      return shorten(`${verb} ${item.command}`, ACTIVITY_LENGTH);
    }
    case 'edit': {
      const verb = isRunning ? 'Editing' : item.state === 'done' ? 'Edited' : 'Did not edit';
      return shorten(`${verb} ${item.files.map(({ path }) => path).join(', ')}`, ACTIVITY_LENGTH);
    }
    default:
      return shorten(item.label, ACTIVITY_LENGTH);
  }
}
