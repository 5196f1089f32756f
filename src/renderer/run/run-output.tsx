import { AnsiText } from '../conversation/ansi-text.js';
import { useLatest } from '../host/use-latest.js';
import { Scroller } from '../ui/scroller.js';

export function RunOutput({ agentId: id }: { agentId: string }) {
  const output = useLatest<string>((api, signal) =>
    api.run.watchOutput({ id }, { signal }),
  )?.trim();
  return (
    <Scroller
      label="Run output"
      className="my-1 flex max-h-44 flex-col-reverse rounded-md bg-tile px-2.5 py-1.5 text-dim"
    >
      <pre className="whitespace-pre-wrap">
        {output === '' ? 'No output.' : <AnsiText text={output ?? ''} />}
      </pre>
    </Scroller>
  );
}
