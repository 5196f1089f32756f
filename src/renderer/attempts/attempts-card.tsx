import { Layers } from 'lucide-react';
import { type Agent, isBusy } from '../../shared/agent.js';
import { useFleet } from '../host/use-host.js';
import { Button, IconButton } from '../ui/button.js';
import { CARD } from '../ui/card.js';
import { compareAttempts } from './compare.js';
import { attemptsIn } from './group.js';

function Card({ agent }: { agent: Agent }) {
  const { count, atWork } = useFleet((fleet) => {
    const attempts = attemptsIn(fleet, agent.attemptGroup);
    return {
      count: attempts.length,
      atWork: attempts.filter((each) => isBusy(each.status)).length,
    };
  });
  if (count < 2) return null;
  return (
    <div
      className={`${CARD} flex shrink-0 items-center gap-2 bg-raised py-1.5 in-short-tile:hidden`}
    >
      <Layers className="shrink-0 text-dim" />
      <p className="grow truncate text-dim">
        One of {count} attempts{atWork > 0 && ` · ${atWork} at work`}
      </p>
      <Button onClick={() => compareAttempts(agent)}>Compare</Button>
    </div>
  );
}

/** For a tile with no room for the card. */
export function CompareButton({ agent }: { agent: Agent }) {
  const hasRivals = useFleet((fleet) => attemptsIn(fleet, agent.attemptGroup).length > 1);
  return (
    hasRivals && (
      <IconButton icon={Layers} label="Compare attempts" onClick={() => compareAttempts(agent)} />
    )
  );
}

export function AttemptsCard({ agent }: { agent: Agent }) {
  return agent.attemptGroup !== null && <Card agent={agent} />;
}
