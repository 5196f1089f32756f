import { CircleCheck, CircleMinus, CircleX, KeyRound } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { McpServer } from '../../shared/codex-settings.js';
import { counted } from '../../shared/words.js';
import { useHost } from '../host/use-host.js';
import { Button, ButtonRow } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { ExternalLink } from '../ui/external-link.js';
import { useAction } from '../ui/use-action.js';
import { useAnswer } from '../ui/use-answer.js';
import { Rows } from './rows.js';

const STATUSES = {
  ready: { icon: CircleCheck, tone: 'text-ok', label: 'Ready' },
  'needs-sign-in': { icon: KeyRound, tone: 'text-ask', label: 'Needs sign-in' },
  failed: { icon: CircleX, tone: 'text-bad', label: 'Failed' },
  disabled: { icon: CircleMinus, tone: 'text-dim', label: 'Disabled' },
};

function useSignIn(name: string, onSignedIn: () => void) {
  const { api } = useHost();
  const { run, isPending, error } = useAction();
  const [url, setUrl] = useState<string | null>(null);
  const attempt = useRef<AbortController>(undefined);
  const cancel = () => attempt.current?.abort();
  useEffect(() => () => attempt.current?.abort(), []);

  async function signIn() {
    const { signal } = (attempt.current = new AbortController());
    try {
      for await (const step of await api.codexSettings.signInToMcp({ name }, { signal })) {
        setUrl(step.url);
      }
      onSignedIn();
    } catch (cause) {
      if (!signal.aborted) throw cause;
    } finally {
      setUrl(null);
    }
  }

  return { begin: () => run(signIn), cancel, isPending, url, error };
}

function ServerRow({ server, onSignedIn }: { server: McpServer; onSignedIn: () => void }) {
  const { name, status, origin, tools, fault, isSignedIn } = server;
  const { icon: Icon, tone, label } = STATUSES[status];
  const signIn = useSignIn(name, onSignedIn);
  const facts = [
    origin ?? 'A program on this computer',
    isSignedIn && 'signed in',
    status === 'ready' && counted(tools.length, 'tool'),
  ];
  return (
    <li className="grid gap-1">
      <div className="flex items-center gap-3">
        <div className="flex-1">
          <p className="font-medium">{name}</p>
          <p title={tools.join(', ')} className="text-xs text-dim">
            {facts.filter(Boolean).join(' · ')}
          </p>
        </div>
        <span className={`flex shrink-0 items-center gap-1.5 text-xs ${tone}`}>
          <Icon />
          {label}
        </span>
        {(status === 'needs-sign-in' || isSignedIn) && (
          <Button onClick={signIn.isPending ? signIn.cancel : signIn.begin}>
            {signIn.isPending ? 'Cancel sign-in' : isSignedIn ? 'Sign in again' : 'Sign in'}
          </Button>
        )}
      </div>
      {fault && <p className="line-clamp-4 text-xs text-dim">{fault}</p>}
      <output className="empty:hidden">
        {signIn.url && (
          <>
            <ExternalLink href={signIn.url}>Open the sign-in page</ExternalLink>, and keep this open
            until you have finished there.
          </>
        )}
      </output>
      <ErrorText>{signIn.error}</ErrorText>
    </li>
  );
}

export function McpServers() {
  const { api } = useHost();
  const {
    answer: servers,
    error,
    isPending,
    askAgain,
  } = useAnswer('servers', (signal) => api.codexSettings.mcpServers(undefined, { signal }));
  return (
    <>
      <p className="text-dim">
        The servers in your Codex configuration, which every agent can use. Add one with{' '}
        <code>codex mcp add</code>.
      </p>
      <Rows label="MCP servers">
        {servers?.map((server) => (
          <ServerRow key={server.name} server={server} onSignedIn={askAgain} />
        ))}
      </Rows>
      <ErrorText>{error}</ErrorText>
      <ButtonRow>
        <Button aria-disabled={isPending} onClick={askAgain}>
          Check again
        </Button>
        <output className="text-dim">
          {isPending ? 'Asking each server…' : servers?.length === 0 && 'You have no MCP servers.'}
        </output>
      </ButtonRow>
    </>
  );
}
