import { forkAgent } from '../history/fork.js';
import type { Host } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';
import type { Message } from './message.js';

/** These can go to several agents at once. */
export const SHARED_COMMANDS = [
  { name: 'compact', description: 'Summarize the thread to free up context' },
  { name: 'review', description: 'Review the uncommitted changes, or what you name' },
  { name: 'plan', description: 'Turn plan mode on or off' },
];

export const COMMANDS = [
  ...SHARED_COMMANDS,
  { name: 'fork', description: 'Copy this agent into a new tile' },
];

export const isFork = (text: string): boolean => text.trim() === '/fork';

/** The host knows `/compact`, `/review` and `/plan <request>`, which queue like any prompt. */
const OWN_COMMAND = /^\s*\/(?:fork|plan)\s*$/;

/** Sends a message to an agent, or carries out the command that it is. */
export async function dispatch(
  host: Host,
  id: string,
  { text, images }: Message,
  steer: boolean,
): Promise<unknown> {
  const { agents } = host.api;
  const agent = fleetOf(host).agents[id];
  if (!OWN_COMMAND.test(text) || !agent) return agents.send({ id, text, images, steer });
  if (images.length > 0) {
    throw new Error(`${text.trim()} takes no images. Send those with a message of their own.`);
  }
  return isFork(text)
    ? forkAgent(host, agent)
    : agents.configure({ id, planning: !agent.planning });
}
