import { type DragEvent, type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import type { Place, SkillOffer } from '../../shared/api/composer.js';
import { useDraft, useHost } from '../host/use-host.js';
import { ErrorText } from '../ui/error-text.js';
import { hasMod, isComposing, submitOnEnter } from '../ui/keys.js';
import { useAction } from '../ui/use-action.js';
import { Attachments } from './attachments.js';
import { type Mention, mentionAt } from './mention.js';
import { attachAll } from './message.js';
import { SuggestionList } from './suggestion-list.js';
import { usePromptHistory } from './use-prompt-history.js';
import { type Suggestion, useSuggestions } from './use-suggestions.js';

const LOOKS = {
  tile: {
    frame: '',
    area: 'max-h-28 placeholder:truncate',
    popup: 'bottom-full mb-1 max-h-[min(14rem,50cqh)]',
  },
  dialog: { frame: 'bg-well', area: 'max-h-[35vh] min-h-28', popup: 'top-full mt-1 max-h-36' },
};

const NO_COMMANDS: SkillOffer[] = [];

export const areaIdOf = (box: string): string => `prompt-${box}`;

const carriesFiles = (event: DragEvent) => event.dataTransfer.types.includes('Files');

interface PromptBoxProps {
  /** The key of its draft. */
  box: string;
  label: string;
  placeholder: string;
  look: keyof typeof LOOKS;
  place: Place;
  commands?: SkillOffer[];
  onEdit?: () => void;
  /** Without it, Mod+Enter submits the form as Enter does. */
  onModEnter?: () => void;
  /** Controls at the end of the line. */
  children?: ReactNode;
}

/** A text area with images, suggestions and history. Enter submits the form around it. */
export function PromptBox(props: PromptBoxProps) {
  const { box, place, commands = NO_COMMANDS, onEdit, onModEnter } = props;
  const look = LOOKS[props.look];
  const host = useHost();
  const [text, type] = useDraft(box);
  const areaRef = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [mention, setMention] = useState<Mention | null>(null);
  const [moves, setMoves] = useState(0);
  const { suggestions, note } = useSuggestions(mention, place, commands);
  const activeAt = moves % Math.max(suggestions.length, 1);
  const active = suggestions[activeAt];
  const isOpen = active !== undefined || note !== undefined;
  const walkHistory = usePromptHistory(box);
  const attaching = useAction();
  const attach = (files: FileList) => attaching.run(() => attachAll(host, box, [...files]));

  function edit({ value, selectionEnd }: HTMLTextAreaElement) {
    type(value);
    setMention(mentionAt(value, selectionEnd));
    setMoves(0);
    attaching.clearError();
    onEdit?.();
  }

  function pick(suggestion: Suggestion) {
    if (!areaRef.current || !mention) return;
    areaRef.current.setRangeText(`${suggestion.text} `, mention.start, mention.end, 'end');
    edit(areaRef.current);
  }

  /** Returns whether the key was the list's. A word that is complete leaves Enter to the form. */
  function steerList({ key, shiftKey }: KeyboardEvent) {
    const isComplete = mention && active?.text === text.slice(mention.start, mention.end);
    if (key === 'Escape') setMention(null);
    else if (!active || shiftKey) return false;
    else if (key === 'ArrowDown') setMoves(activeAt + 1);
    else if (key === 'ArrowUp') setMoves(activeAt + suggestions.length - 1);
    else if (key === 'Tab' || (key === 'Enter' && !isComplete)) pick(active);
    else return false;
    return true;
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event.nativeEvent)) return;
    if (isOpen && !hasMod(event) && steerList(event)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    if (event.key !== 'Enter') return walkHistory(event);
    setMention(null);
    if (!onModEnter || !hasMod(event)) return submitOnEnter(event);
    event.preventDefault();
    onModEnter();
  }

  return (
    <div className="relative grid gap-1">
      <ErrorText>{attaching.error}</ErrorText>
      <div
        className={`rounded-lg border has-[textarea:focus]:border-accent ${look.frame}`}
        onDragOver={(event) => carriesFiles(event) && event.preventDefault()}
        onDrop={(event) => {
          if (!carriesFiles(event)) return;
          event.preventDefault();
          attach(event.dataTransfer.files);
        }}
      >
        <Attachments box={box} />
        <div className="flex items-end">
          <textarea
            ref={areaRef}
            id={areaIdOf(box)}
            aria-label={props.label}
            aria-autocomplete="list"
            aria-controls={active && listId}
            aria-activedescendant={active && `${listId}-${activeAt}`}
            placeholder={props.placeholder}
            rows={1}
            className={`field-sizing-content flex-1 resize-none px-2.5 py-[7px] outline-none ${look.area}`}
            value={text}
            onChange={(event) => edit(event.target)}
            onSelect={({ currentTarget: { selectionEnd } }) =>
              setMention((typed) => (typed?.end === selectionEnd ? typed : null))
            }
            onBlur={() => setMention(null)}
            onKeyDown={onKeyDown}
            onPaste={(event) => {
              const { files, types } = event.clipboardData;
              // Text copied from a document comes with a picture of itself.
              const isText = types.includes('text/plain') && types.includes('text/html');
              if (files.length === 0 || isText) return;
              event.preventDefault();
              attach(files);
            }}
          />
          {props.children}
        </div>
      </div>
      {isOpen && (
        <div
          className={`absolute inset-x-0 z-10 scroll-py-1 overflow-y-auto rounded-lg border bg-tile p-1 shadow-xl ${look.popup}`}
        >
          {active ? (
            <SuggestionList id={listId} {...{ suggestions, activeAt }} onPick={pick} />
          ) : (
            <p className="px-2 py-1 text-dim">{note}</p>
          )}
        </div>
      )}
    </div>
  );
}
