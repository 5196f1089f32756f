import { CircleX, Info, Package } from 'lucide-react';
import type { Agent } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { AnsiText } from '../conversation/ansi-text.js';
import { useHost } from '../host/use-host.js';
import { Button } from '../ui/button.js';
import { CARD } from '../ui/card.js';
import { Scroller } from '../ui/scroller.js';
import { Verbatim } from '../ui/verbatim.js';

export function SetupCard({ agent: { id, setup, problem } }: { agent: Agent }) {
  const { api } = useHost();
  if (!setup) return null;
  const { isRunning, command, notes, fault } = setup;
  const output = setup.output.trimEnd();
  // A failure that holds up a prompt has its message and remedies in the card below.
  const ownFault = problem?.cause === 'setup' ? null : fault;
  if (fault !== null && ownFault === null && command === null) return null;
  return (
    <section
      aria-label="Set-up"
      className={`${CARD} flex flex-col gap-1.5 overflow-hidden bg-raised`}
    >
      <div className="flex shrink-0 items-center gap-2">
        {fault !== null ? <CircleX className="text-bad" /> : isRunning ? <Package /> : <Info />}
        <span className="shrink-0 font-medium">{isRunning ? 'Setting up' : 'Set-up'}</span>
        <span className="flex-1 truncate text-dim" title={command ?? undefined}>
          <Verbatim text={command ?? ''} />
        </span>
        {ownFault !== null && (
          <Button onClick={() => reportRefusal(api.setup.run({ id }))}>Retry</Button>
        )}
        {problem?.cause !== 'setup' && (
          <Button onClick={() => reportRefusal(api.setup.skip({ id }))}>
            {isRunning || fault !== null ? 'Skip' : 'Dismiss'}
          </Button>
        )}
      </div>
      {[...notes, ...(ownFault === null ? [] : [ownFault])].map((line) => (
        <p key={line} className="shrink-0 text-xs text-dim">
          {line}
        </p>
      ))}
      {output !== '' && (
        // Reversed, the column opens at its end and stays there as output arrives.
        <Scroller
          label="Set-up output"
          className="flex max-h-40 min-h-0 flex-col-reverse rounded-md bg-tile px-2.5 py-1.5 text-dim dark:bg-well"
        >
          <pre className="whitespace-pre-wrap">
            <AnsiText text={output} />
          </pre>
        </Scroller>
      )}
    </section>
  );
}
