import { Server } from 'lucide-react';
import { use } from 'react';
import { HostContext } from '../host/use-host.js';

export function Mark({ name }: { name: string | null | undefined }) {
  if (!name) return null;
  return (
    <span
      title={`On ${name}`}
      className="inline-flex max-w-32 shrink-0 items-center gap-1 rounded-sm bg-chosen px-1 text-xs font-normal text-text"
    >
      <Server className="size-3! text-dim" />
      <span className="truncate">{name}</span>
    </span>
  );
}

/** Names the remote host that its surroundings belong to. This machine needs no mark. */
export function HostMark() {
  return <Mark name={use(HostContext)?.remoteName} />;
}
