import { patternOf } from '../text/pattern.js';

/** How much is kept before a match, so that a narrow row still shows it. */
const LEAD_LENGTH = 24;

/** One line of text with the first match of `search` marked. */
export function Marked({ text, search }: { text: string; search: string }) {
  const match = search ? patternOf(search).exec(text) : null;
  if (!match) return text;
  const before = text.slice(0, match.index);
  const lead = before.slice(-LEAD_LENGTH).replace(/^\S* |^\p{Surrogate}/u, '');
  return (
    <>
      {before.length > LEAD_LENGTH ? `…${lead}` : before}
      <mark className="rounded-sm bg-accent/20 font-medium text-text">{match[0]}</mark>
      {text.slice(match.index + match[0].length)}
    </>
  );
}
