import { type ReactNode, useState } from 'react';

const FOLDED_LENGTH = 1200;

interface PromptBubbleProps {
  text: string;
  isWhole?: boolean;
  children?: ReactNode;
}

/** What the user wrote. Children sit beside it. */
export function PromptBubble({ text, isWhole = false, children }: PromptBubbleProps) {
  const [isUnfolded, setUnfolded] = useState(false);
  const isFolded = !isUnfolded && !isWhole && text.length > FOLDED_LENGTH;
  return (
    <div className="mt-2 flex items-center justify-end gap-1">
      {children}
      <p
        data-searched
        className="max-w-[88%] rounded-lg bg-raised px-2.5 py-[5px] whitespace-pre-wrap"
      >
        {isFolded ? `${text.slice(0, FOLDED_LENGTH)}… ` : text}
        {isFolded && (
          <button type="button" className="text-accent underline" onClick={() => setUnfolded(true)}>
            Show all
          </button>
        )}
      </p>
    </div>
  );
}
