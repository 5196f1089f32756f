import { parseArgs } from 'node:util';
import type { HostId } from '../../shared/bridge.js';

/** What the app should show when it opens. */
export interface Destination {
  host: HostId;
  /** An absolute path. */
  folder?: string;
}

export function pageQuery({ host, folder }: Destination): string {
  const query = new URLSearchParams();
  if (host !== 'local') query.set('host', host);
  if (folder !== undefined) query.set('open', folder);
  return query.toString().replace(/^(?=.)/, '?');
}

export const desktopArguments = ({ host, folder }: Destination): string[] => [
  ...(host === 'demo' ? ['--demo'] : []),
  ...(folder === undefined ? [] : [`--open=${folder}`]),
];

/** The reverse of `desktopArguments`. Chromium's own switches may be among `args`. */
export function destinationIn(args: string[]): Destination {
  const { demo, open } = parseArgs({ args, strict: false }).values;
  return { host: demo ? 'demo' : 'local', folder: typeof open === 'string' ? open : undefined };
}
