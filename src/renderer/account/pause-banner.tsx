import { Hourglass } from 'lucide-react';
import { reportRefusal } from '../app/refusals.js';
import { useFleet, useHost } from '../host/use-host.js';
import { MINUTE } from '../text/time.js';
import { Banner } from '../ui/banner.js';
import { Button } from '../ui/button.js';
import { useClock } from '../ui/use-clock.js';
import { resetTime } from './reset-time.js';

function Paused({ until }: { until: number }) {
  const { api } = useHost();
  const time = resetTime(until, useClock(MINUTE));
  return (
    <Banner
      icon={Hourglass}
      message={`You have reached your usage limit. Every prompt is kept, and the agents carry on by themselves at ${time}.`}
    >
      <Button onClick={() => reportRefusal(api.account.resume())}>Try now</Button>
      <Button onClick={() => reportRefusal(api.account.stayStopped())}>Stay stopped</Button>
    </Banner>
  );
}

export function PauseBanner() {
  const until = useFleet(({ account }) => account.pausedUntil);
  return until === null ? null : <Paused until={until} />;
}
