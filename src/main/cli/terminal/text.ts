import { revealHidden } from '../../../shared/hidden-characters.js';

/** What a terminal would act on: control characters, and those that reorder text. */
const ACTIVE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** For what the user is asked to agree to: every hidden character is shown by its name. */
export const exact = (text: string): string =>
  revealHidden(text)
    .map((piece) => (piece.isRevealed ? `<${piece.text}>` : piece.text))
    .join('');

/** Text from a model or a repository, made inert. Safe on any piece of a stream. */
export const plain = (text: string): string => text.replaceAll('\r\n', '\n').replace(ACTIVE, exact);

export const oneLine = (text: string): string => plain(text.replace(/\s+/g, ' ').trim());

export const indent = (text: string, margin = '  '): string =>
  margin + text.replaceAll('\n', `\n${margin}`);

/** `JSON.stringify` leaves some active characters as they are. */
export const inertJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(
    ACTIVE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
