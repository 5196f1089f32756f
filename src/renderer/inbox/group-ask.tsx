import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { AskView } from '../asks/ask.js';
import type { Asker, Group } from '../asks/groups.js';
import { useAnswering } from '../asks/use-answering.js';
import { Button } from '../ui/button.js';
import { Verbatim } from '../ui/verbatim.js';
import { type Mark, useScriptMarks } from './use-script-marks.js';

const MOST_NAMED = 5;

function MarkText({ mark }: { mark: Mark }) {
  if (mark === 'checking') return <p className="text-dim">Looking for changed scripts…</p>;
  if (mark.length === 0) return <p className="text-dim">No manifest or script changed</p>;
  return (
    <p className="flex items-start gap-1 font-medium text-bad">
      <TriangleAlert className="mt-0.5" />
      {mark === 'unknown' ? (
        'Weft cannot tell whether its scripts changed'
      ) : (
        <span>
          Changed <Verbatim text={mark.slice(0, MOST_NAMED).join(', ')} />
          {mark.length > MOST_NAMED && ` and ${mark.length - MOST_NAMED} more`}, so this may do
          something else
        </span>
      )}
    </p>
  );
}

interface MemberProps extends Asker {
  mark: Mark | undefined;
  children: ReactNode;
}

function Member({ agent, ask, mark, children }: MemberProps) {
  return (
    <li className="flex items-start gap-1.5 py-1.5">
      <div className="flex-1 text-xs">
        <p>
          <span className="text-[13px] font-medium">{agent.title}</span>{' '}
          {children && 'reason' in ask && <span className="text-dim">{ask.reason}</span>}
        </p>
        {/* Right to left only so that a long path loses its start. */}
        <p dir="rtl" title={agent.cwd} className="truncate text-left text-dim">
          <Verbatim text={agent.cwd} />
        </p>
        {mark && <MarkText mark={mark} />}
      </div>
      {children}
    </li>
  );
}

/** One ask, with every agent that makes it. An answer goes to just those that are on screen. */
export function GroupAsk({ group }: { group: Group }) {
  const [{ ask }] = group;
  const marks = useScriptMarks(group);
  const answering = useAnswering(group, JSON.stringify(marks));
  const singly = ask.kind === 'approval' && group.length > 1 ? ask.choices : [];
  const choices = singly.filter(({ grants }) => grants === null);
  return (
    <AskView
      ask={ask}
      answering={answering}
      count={group.length}
      onAnswer={(answer) => answering.answer(group, answer)}
    >
      <ul aria-label="Asked by" className="divide-y divide-ask-line/30">
        {group.map((asker, at) => (
          <Member key={asker.ask.id} {...asker} mark={marks[at]}>
            {choices.length > 0 &&
              choices.map(({ id, label }) => (
                <Button
                  key={id}
                  aria-label={`${label} for ${asker.agent.title}`}
                  onClick={() => answering.answer([asker], { choiceId: id })}
                >
                  {label}
                </Button>
              ))}
          </Member>
        ))}
      </ul>
    </AskView>
  );
}
