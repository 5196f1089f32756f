import { revealHidden } from '../../shared/hidden-characters.js';

/** A command or path as the machine reads it: every character visible, and in stored order. */
export function Verbatim({ text }: { text: string }) {
  return (
    <code dir="ltr" className="[unicode-bidi:isolate-override]">
      {revealHidden(text).map((piece, at) =>
        piece.isRevealed ? (
          <mark key={at} className="mx-px rounded-sm bg-bad px-0.5 text-on-accent">
            {piece.text}
          </mark>
        ) : (
          piece.text
        ),
      )}
    </code>
  );
}
