import { KeyRound, ShieldCheck } from 'lucide-react';
import type { Account, PendingSignIn } from '../../shared/account.js';
import { reportRefusal } from '../app/refusals.js';
import { openDialog } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { SettingsDialog } from '../settings/settings-dialog.js';
import { Banner } from '../ui/banner.js';
import { Button, ButtonRow } from '../ui/button.js';
import { ExternalLink } from '../ui/external-link.js';

function SigningIn({ url, code }: PendingSignIn) {
  const { api } = useHost();
  const message = (
    <>
      <ExternalLink href={url}>Open the sign-in page</ExternalLink>
      {code !== null && (
        <>
          {' and enter '}
          <code className="rounded-sm bg-raised px-1.5 py-0.5 font-bold select-all">{code}</code>
        </>
      )}
      . Weft carries on once you have signed in.
    </>
  );
  return (
    <Banner icon={KeyRound} message={message}>
      <Button onClick={() => reportRefusal(api.account.cancelSignIn())}>Cancel</Button>
    </Banner>
  );
}

function Blocked({ status, message }: Account) {
  const { api, remoteName } = useHost();
  // A browser's sign-in ends on a port of the machine that Codex runs on.
  const isHere = remoteName === null;
  const signIn = (method: 'browser' | 'device-code') =>
    reportRefusal(api.account.signIn({ method }));
  return (
    <Banner icon={KeyRound} message={message}>
      <ButtonRow>
        {status !== 'unavailable' && (
          <>
            {isHere && (
              <Button tone="primary" onClick={() => signIn('browser')}>
                Sign in with ChatGPT
              </Button>
            )}
            <Button tone={isHere ? 'plain' : 'primary'} onClick={() => signIn('device-code')}>
              Use a device code
            </Button>
          </>
        )}
        {(status === 'unavailable' || status === 'other-billing') && (
          <Button onClick={() => openDialog(<SettingsDialog />)}>Open Settings</Button>
        )}
        <Button onClick={() => reportRefusal(api.account.refresh())}>Check again</Button>
      </ButtonRow>
    </Banner>
  );
}

function SandboxSetup({ sandbox, message }: Account) {
  const { api } = useHost();
  const isUnderWay = sandbox === 'setting-up';
  return (
    <Banner
      icon={ShieldCheck}
      message={message ?? 'Codex needs its Windows sandbox set up once before agents can run.'}
    >
      <Button
        tone="primary"
        disabled={isUnderWay}
        onClick={() => reportRefusal(api.account.setUpSandbox())}
      >
        {isUnderWay ? 'Setting up…' : 'Set up the sandbox'}
      </Button>
    </Banner>
  );
}

/** The one place that says why no agent can run, and offers the way out. */
export function AccountBanner() {
  const account = useFleet((fleet) => fleet.account);
  if (account.signIn) return <SigningIn {...account.signIn} />;
  if (account.status === 'checking') return null;
  if (account.status !== 'ready') return <Blocked {...account} />;
  return account.sandbox === 'ready' ? null : <SandboxSetup {...account} />;
}
