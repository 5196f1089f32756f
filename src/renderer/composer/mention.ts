/** The word being typed, when it begins with a sign that calls for suggestions. */
export interface Mention {
  sign: '@' | '$' | '/';
  query: string;
  start: number;
  end: number;
}

const LONGEST_WORD = 200;

export function mentionAt(text: string, end: number): Mention | null {
  const word =
    text
      .slice(Math.max(0, end - LONGEST_WORD), end)
      .split(/[\s(]/)
      .at(-1) ?? '';
  const [sign] = word;
  const start = end - word.length;
  if (word.length === LONGEST_WORD) return null;
  const isMention = sign === '@' || sign === '$' || (sign === '/' && start === 0);
  return isMention ? { sign, query: word.slice(1), start, end } : null;
}
