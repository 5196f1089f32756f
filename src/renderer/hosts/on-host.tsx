import type { ReactNode } from 'react';
import { actOn } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { HostContext } from '../host/use-host.js';

interface OnHostProps {
  host: Host;
  /** What is inside starts afresh for another host, unless this is set. */
  keepsState?: boolean;
  children: ReactNode;
}

/** All that is inside talks to `host`, and so does any dialog that it opens. It makes no box. */
export function OnHost({ host, keepsState, children }: OnHostProps) {
  const act = () => actOn(host.id);
  return (
    <HostContext key={keepsState ? undefined : host.id} value={host}>
      <div role="presentation" className="contents" onClickCapture={act} onKeyDownCapture={act}>
        {children}
      </div>
    </HostContext>
  );
}
