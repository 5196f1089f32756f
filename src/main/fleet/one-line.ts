import type { Item } from '../../shared/timeline.js';

const TITLE_LENGTH = 60;
const ACTIVITY_LENGTH = 240;
/** How much of a long text is looked at. */
const SEARCH_LENGTH = 4000;

const flatten = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** Cuts between words where it can, and never within a character. */
function shorten(text: string, length: number): string {
  const flat = flatten(text.trimStart().slice(0, length * 4));
  if (flat.length <= length) return flat;
  return `${flat.slice(0, length).replace(/ \S{0,20}$|\p{Surrogate}$/u, '')}…`;
}

export function titleOf(prompt: string): string {
  const [firstLine = ''] = prompt.trimStart().split('\n', 1);
  return shorten(firstLine, TITLE_LENGTH).replace(/(?<=\w)\.$/, '') || 'Untitled';
}

/** Code says little on a small tile, and a paragraph is as much as fits. */
const paragraphsOf = (markdown: string) =>
  markdown
    .replace(/^```[^]*?(?:^```|$(?![^]))/gm, '')
    .split(/\n\s*\n/)
    .map((paragraph) => flatten(paragraph.replace(/^ *(?:#+|>|[-*]) |\*\*|`+/gm, '')))
    .filter(Boolean);

/** The end of text that is still arriving, and the start of text that is whole. */
function gistOf({ text, state }: Item): string {
  if (state !== 'running') {
    return shorten(paragraphsOf(text.slice(0, SEARCH_LENGTH))[0] ?? '', ACTIVITY_LENGTH);
  }
  const latest = paragraphsOf(text.slice(-SEARCH_LENGTH)).at(-1) ?? '';
  if (latest.length <= ACTIVITY_LENGTH) return latest;
  return `…${latest.slice(-ACTIVITY_LENGTH).replace(/^\S{0,20} |^\p{Surrogate}/u, '')}`;
}

/** What a small tile says of the latest item. Empty when there is nothing to say yet. */
export function activityOf(item: Item): string {
  const isRunning = item.state === 'running';
  switch (item.kind) {
    case 'user':
      return '';
    case 'message':
    case 'reasoning':
    case 'proposal':
    case 'review':
      return gistOf(item);
    case 'plan':
      return shorten(
        item.steps.find(({ state }) => state === 'current')?.text ?? '',
        ACTIVITY_LENGTH,
      );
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
