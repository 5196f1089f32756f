import '@xterm/xterm/css/xterm.css';
import type { Terminal } from '@xterm/xterm';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors.js';
import { reportRefusal } from '../app/refusals.js';
import { useHost, useIsLinked } from '../host/use-host.js';
import { Button } from '../ui/button.js';
import { attach } from './attach.js';
import { useTerminalCall } from './open-terminal.js';
import { openScreen } from './screen.js';

/** Every key goes to the shell, Tab and Escape too, but for one to leave by and one to copy with. */
function keepKeys(screen: Terminal, leave: () => void) {
  screen.attachCustomKeyEventHandler((event) => {
    if (event.type !== 'keydown' || !event.ctrlKey || event.altKey) return true;
    if (event.code === 'Backquote') leave();
    else if (event.shiftKey && event.code === 'KeyC') {
      reportRefusal(navigator.clipboard.writeText(screen.getSelection()));
    } else return true;
    event.preventDefault();
    return false;
  });
}

function Shell({ agentId, onRestart }: { agentId: string; onRestart: () => void }) {
  const { api } = useHost();
  const box = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const [ending, setEnding] = useState<string | null>(null);
  const [shown, setShown] = useState<Terminal>();
  const isCalled = useTerminalCall((call) => call.isCalled);

  useEffect(() => {
    if (!shown || !isCalled) return;
    shown.focus();
    useTerminalCall.setState({ isCalled: false });
  }, [shown, isCalled]);

  useEffect(() => {
    if (!box.current) return;
    const unmounted = new AbortController();
    const { signal } = unmounted;
    void openScreen(box.current, signal)
      .then((screen) => {
        keepKeys(screen, () => button.current?.focus());
        setShown(screen);
        // After a switch of tiles, a reply meant for the agent must not run as a command.
        if (!document.activeElement?.closest('article')) screen.focus();
        return attach(screen, api.run.terminal, agentId, signal);
      })
      .then(() => 'The shell has ended.', messageOf)
      .then((reason) => signal.aborted || setEnding(reason));
    return () => unmounted.abort();
  }, [api, agentId]);

  const restart = () => api.run.terminal.close({ id: agentId }).then(onRestart);
  return (
    <div className="flex h-full min-h-0 grow flex-col">
      <div data-terminal className="min-h-0 grow basis-0 overflow-hidden py-2 pl-3">
        <div ref={box} className="h-full [&_.xterm-viewport]:bg-tile!" />
      </div>
      <div className="flex items-center gap-2 border-t px-3 py-1.5 text-xs">
        <output className={`grow ${ending === null ? 'text-dim' : ''}`}>
          {ending ?? 'Runs outside the sandbox. Ctrl+` leaves the terminal.'}
        </output>
        <Button ref={button} onClick={() => reportRefusal(restart())}>
          New shell
        </Button>
      </div>
    </div>
  );
}

export default function TerminalPane({ agentId }: { agentId: string }) {
  const isLinked = useIsLinked();
  const [restarts, setRestarts] = useState(0);
  if (!isLinked)
    return (
      <p className="m-auto p-8 text-center text-dim">
        The terminal returns once its host can be reached.
      </p>
    );
  return <Shell key={restarts} agentId={agentId} onRestart={() => setRestarts(restarts + 1)} />;
}
