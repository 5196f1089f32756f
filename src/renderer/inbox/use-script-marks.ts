import { useEffect, useRef, useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import type { Api } from '../../shared/contract.js';
import type { Asker, Group } from '../asks/groups.js';
import { useHost } from '../host/use-host.js';
import { bearsOn } from './scripts.js';

/** The changed files that bear on a command. Only an empty list means that there are none. */
export type Mark = string[] | 'checking' | 'unknown';

const commandOf = ({ ask }: Asker) => (ask.kind === 'approval' ? ask.command : null);

/** A mark holds for one ask, and for as long as the agent's files stay as they are. */
const keyOf = ({ agent, ask }: Asker) => `${ask.id} ${agent.changes?.version}`;

async function readMark(api: Api, { id, branch }: Agent, command: string): Promise<Mark> {
  try {
    const { files } = await api.review.changes({ id });
    const paths = files.flatMap(({ path, movedFrom }) => (movedFrom ? [movedFrom, path] : [path]));
    const marked = paths.filter((path) => bearsOn(command, path));
    // In a shared folder these are only the agent's own changes, and others may have made more.
    return marked.length === 0 && branch === null ? 'unknown' : marked;
  } catch {
    return 'unknown';
  }
}

/** One mark for each asker, or none at all for an ask that runs no command. */
export function useScriptMarks(group: Group): Mark[] {
  const { api } = useHost();
  const [marks, setMarks] = useState<Record<string, Mark>>({});
  const requested = useRef(new Set<string>());
  const command = commandOf(group[0]);

  useEffect(() => {
    if (command === null) return;
    for (const asker of group) {
      const key = keyOf(asker);
      if (requested.current.has(key)) continue;
      requested.current.add(key);
      void readMark(api, asker.agent, command).then((mark) =>
        setMarks((known) => ({ ...known, [key]: mark })),
      );
    }
  }, [api, command, group]);

  return command === null ? [] : group.map((asker) => marks[keyOf(asker)] ?? 'checking');
}
