import { CircleCheck, Clock, FolderOpen, Play } from 'lucide-react';
import iconUrl from '../app/icon.svg';
import { showHost } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { chooseFolder } from '../projects/choose-folder.js';
import { Banner } from '../ui/banner.js';
import { Button } from '../ui/button.js';
import { AccountBanner } from './account-banner.js';

/** First run: shown until there is a project. */
export function Welcome() {
  const host = useHost();
  const { status, label } = useFleet((fleet) => fleet.account);
  const isReady = status === 'ready';
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto w-full max-w-xl p-4 pb-16">
        <img src={iconUrl} alt="" className="size-8" />
        <h1 className="mt-4 text-2xl font-semibold tracking-tight">Welcome to Weft</h1>
        <p className="mt-1 mb-6 text-[14px] text-dim">
          Run many Codex agents at once, and see at a glance which one needs you.
        </p>
        {status === 'checking' && <Banner icon={Clock} message="Checking your Codex sign-in…" />}
        {isReady && (
          <Banner icon={CircleCheck} message={`Codex is ready: ${label ?? 'signed in'}.`} />
        )}
        <AccountBanner />
        <Banner icon={FolderOpen} message="Choose a project for agents to work in.">
          <Button tone={isReady ? 'primary' : 'plain'} onClick={() => chooseFolder(host)}>
            Open a folder
          </Button>
        </Banner>
        <Banner icon={Play} message="Or watch six scripted agents, with no account.">
          <Button onClick={() => showHost('demo')}>Try the demo</Button>
        </Banner>
      </div>
    </div>
  );
}
