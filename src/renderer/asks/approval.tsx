import { type ReactNode, useId, useState } from 'react';
import type { Answer, Approval } from '../../shared/ask.js';
import { Diff, EditTitle } from '../conversation/file-edit.js';
import { Button, ButtonRow } from '../ui/button.js';
import { ExternalLink } from '../ui/external-link.js';
import { Verbatim } from '../ui/verbatim.js';
import { KeyButton } from './key-button.js';

/** The choices that reach no further than one request. Only they have keys, or go to a group. */
const KEYS: Partial<Record<string, string>> = { allow: 'A', deny: 'D' };

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: 'nearest' });
}

interface ApprovalViewProps {
  approval: Approval;
  /** Ends the words on the buttons, when they answer for several agents. */
  forAll: string;
  more: ReactNode;
  children: ReactNode;
  onAnswer: (answer: Answer) => void;
}

/** The command is never shortened and the buttons follow it, so reaching them passes all of it. */
export function ApprovalView({ approval, forAll, more, children, onAnswer }: ApprovalViewProps) {
  const { title, reason, command, cwd, files, access, link } = approval;
  const choices = approval.choices.filter(({ id }) => !forAll || id in KEYS);
  // A choice that outlasts the request says what it grants before it can be taken.
  const [weighedId, setWeighedId] = useState<string>();
  const weighed = choices.find(({ id }) => id === weighedId);
  const grantsId = useId();
  const lineCount = command?.split('\n').length ?? 0;
  return (
    <>
      <p className="flex items-baseline justify-between gap-2">
        <strong className="font-semibold">{title}</strong>
        {lineCount > 1 && <span className="shrink-0 text-xs text-dim">{lineCount} lines</span>}
      </p>
      {reason !== null && !forAll && (
        <p className={`text-xs text-dim ${command === null ? '' : 'in-short-tile:hidden'}`}>
          {reason}
        </p>
      )}
      {command !== null && (
        <pre className="rounded-md bg-tile px-2.5 py-1.5 whitespace-break-spaces in-short-tile:py-0.5 dark:bg-well">
          <Verbatim text={command} />
        </pre>
      )}
      {cwd !== null && (
        <p>
          In <Verbatim text={cwd} />
        </p>
      )}
      {files.map((file) => (
        <div key={file.path}>
          <EditTitle file={file} isMade={false} />
          <Diff diff={file.diff} />
        </div>
      ))}
      {access.map((line) => (
        <p key={line}>
          Lets it <Verbatim text={line} />
        </p>
      ))}
      {link !== null && (
        <p>
          First visit{' '}
          <ExternalLink href={link}>
            <Verbatim text={link} />
          </ExternalLink>
        </p>
      )}
      {children}
      <ButtonRow>
        {choices
          .filter(({ grants }) => grants === null)
          .map(({ id, label }) => (
            <KeyButton
              key={id}
              letter={KEYS[id]}
              afterReading={id === 'allow'}
              tone={id === 'allow' ? 'ask' : 'plain'}
              onPress={() => onAnswer({ choiceId: id })}
            >
              {label + forAll}
            </KeyButton>
          ))}
        {choices
          .filter(({ grants }) => grants !== null)
          .map(({ id, label }) => (
            <Button
              key={id}
              aria-expanded={id === weighedId}
              onClick={() => setWeighedId(id === weighedId ? undefined : id)}
            >
              {label}…
            </Button>
          ))}
        {more}
      </ButtonRow>
      {weighed?.grants && (
        <div key={weighed.id} ref={reveal} className="grid scroll-mb-2 justify-items-start gap-1.5">
          <p id={grantsId} className="text-xs [&_code]:[font:inherit]">
            <Verbatim text={weighed.grants} />
          </p>
          <Button aria-describedby={grantsId} onClick={() => onAnswer({ choiceId: weighed.id })}>
            Confirm
          </Button>
        </div>
      )}
    </>
  );
}
