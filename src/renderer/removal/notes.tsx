import { Archive, TriangleAlert } from 'lucide-react';
import type { RemovalNote } from '../../shared/removal.js';
import { Verbatim } from '../ui/verbatim.js';

export function Notes({ notes }: { notes: RemovalNote[] }) {
  return notes.map(({ text, isLoss, names }) => (
    <div key={text} className="grid grid-cols-[auto_1fr] items-center gap-x-2">
      {isLoss ? <TriangleAlert className="text-bad" /> : <Archive className="text-dim" />}
      <p>{text}</p>
      <div className="col-start-2 flex flex-wrap gap-x-3 text-dim">
        {names.map((name) => (
          <Verbatim key={name} text={name} />
        ))}
      </div>
    </div>
  ));
}

export function Unsandboxed({ command }: { command: string }) {
  return (
    <>
      <Verbatim text={command} /> runs on the agent’s files, outside the sandbox.
    </>
  );
}
