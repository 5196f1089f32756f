import { TriangleAlert } from 'lucide-react';
import { type KeyboardEvent, useId } from 'react';
import { type LandingPreview, SCRIPTS_WARNING } from '../../shared/landing.js';
import { CONTROL } from '../ui/field.js';
import { Verbatim } from '../ui/verbatim.js';

const MAX_LISTED = 20;

type Risks = Pick<LandingPreview, 'scripts' | 'setup'>;

/** What committing the work would run outside the sandbox. */
export function Unsandboxed({ preview: { scripts, setup } }: { preview: Risks }) {
  return (
    <>
      {scripts.length > 0 && (
        <div role="note" className="flex gap-2 rounded-lg bg-ask-soft p-2.5">
          <TriangleAlert className="mt-0.5 text-ask" />
          <div className="min-w-0">
            <p className="font-medium">{SCRIPTS_WARNING}. Read them first.</p>
            <ul className="wrap-anywhere">
              {scripts.slice(0, MAX_LISTED).map((path) => (
                <li key={path}>
                  <Verbatim text={path} />
                </li>
              ))}
              {scripts.length > MAX_LISTED && <li>and {scripts.length - MAX_LISTED} more</li>}
            </ul>
          </div>
        </div>
      )}
      {setup !== null && (
        <p className="text-dim">
          It changes what is installed, so <Verbatim text={setup} /> runs on it, outside the
          sandbox.
        </p>
      )}
    </>
  );
}

function submitOnModEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  const isSubmit = event.key === 'Enter' && (event.metaKey || event.ctrlKey);
  if (isSubmit && !event.nativeEvent.isComposing) event.currentTarget.form?.requestSubmit();
}

/** The field appears after its dialog has opened. One that is folded away takes no focus. */
const focus = (field: HTMLTextAreaElement | null) => field?.focus();

interface MessageProps {
  message: string;
  onChange: (message: string) => void;
  label?: string;
}

export function MessageField({ message, onChange, label = 'Commit message' }: MessageProps) {
  const id = useId();
  return (
    <div className="grid gap-1">
      <label htmlFor={id} className="text-xs font-medium">
        {label}
      </label>
      <textarea
        id={id}
        ref={focus}
        className={`${CONTROL} field-sizing-content max-h-64 min-h-20 resize-none font-mono text-xs/5`}
        value={message}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={submitOnModEnter}
      />
    </div>
  );
}

export function CommitFields({ preview, ...message }: MessageProps & { preview: Risks }) {
  return (
    <>
      <Unsandboxed preview={preview} />
      <MessageField {...message} />
    </>
  );
}
