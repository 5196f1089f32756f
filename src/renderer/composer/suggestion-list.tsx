/* oxlint-disable jsx-a11y/prefer-tag-over-role -- a native list would take the keyboard */
import type { Suggestion } from './use-suggestions.js';

const showWhole = (row: HTMLElement | null) => row?.scrollIntoView({ block: 'nearest' });

interface SuggestionListProps {
  id: string;
  suggestions: Suggestion[];
  activeAt: number;
  onPick: (suggestion: Suggestion) => void;
}

/** The keyboard stays in the text area, which points here with `aria-activedescendant`. */
export function SuggestionList({ id, suggestions, activeAt, onPick }: SuggestionListProps) {
  return (
    <div id={id} role="listbox" aria-label="Suggestions">
      {suggestions.map((suggestion, at) => (
        <div
          key={at}
          ref={at === activeAt ? showWhole : undefined}
          id={`${id}-${at}`}
          role="option"
          tabIndex={-1}
          aria-selected={at === activeAt}
          className="group flex cursor-default gap-2 rounded-md px-2 py-1 hover:bg-chosen aria-selected:bg-accent aria-selected:text-on-accent"
          onMouseDown={(event) => {
            event.preventDefault();
            onPick(suggestion);
          }}
        >
          <span className="max-w-full shrink-0 truncate">{suggestion.label}</span>
          <span className="truncate text-dim group-aria-selected:text-on-accent">
            {suggestion.detail}
          </span>
        </div>
      ))}
    </div>
  );
}
