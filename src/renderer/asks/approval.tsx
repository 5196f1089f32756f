import { useId } from 'react';
import type { Answer, Approval } from '../../shared/ask.js';
import { Diff, EditTitle } from '../conversation/file-edit.js';
import { Button, ButtonRow } from '../ui/button.js';
import { Verbatim } from '../ui/verbatim.js';

interface ApprovalViewProps {
  approval: Approval;
  onAnswer: (answer: Answer) => void;
}

/** The command is never shortened and the buttons follow it, so reaching them passes all of it. */
export function ApprovalView({ approval, onAnswer }: ApprovalViewProps) {
  const { title, reason, command, cwd, files, access, choices } = approval;
  const grantsId = useId();
  const lineCount = command?.split('\n').length ?? 0;
  return (
    <>
      <p className="flex items-baseline justify-between gap-2">
        <strong className="font-semibold">{title}</strong>
        {lineCount > 1 && <span className="shrink-0 text-xs text-dim">{lineCount} lines</span>}
      </p>
      {reason !== null && (
        <p className={`text-xs text-dim ${command === null ? '' : 'in-short-tile:hidden'}`}>
          {reason}
        </p>
      )}
      {command !== null && (
        <pre className="rounded-md bg-tile px-2.5 py-1.5 whitespace-break-spaces dark:bg-well">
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
      <ButtonRow>
        {choices.map(({ id, label, grants }) => (
          <Button
            key={id}
            tone={id === 'allow' ? 'ask' : 'plain'}
            title={grants ?? undefined}
            aria-describedby={grants === null ? undefined : grantsId + id}
            // The second click of a double click would land on the next request, unread.
            onClick={(event) => event.detail < 2 && onAnswer({ choiceId: id })}
          >
            {label}
          </Button>
        ))}
      </ButtonRow>
      {choices.map(
        ({ id, label, grants }) =>
          grants !== null && (
            <p
              key={id}
              id={grantsId + id}
              className="text-[11px]/[15px] text-dim [&_code]:[font:inherit]"
            >
              {label}: <Verbatim text={grants} />
            </p>
          ),
      )}
    </>
  );
}
