import type { IncomingHttpHeaders } from 'node:http';

/** What a host says of itself in the handshake, before any request that a version could change. */
export interface Greeting {
  version: string;
  pid: number;
  /** It exits once it has no work and no client. */
  isBackground: boolean;
}

export const greetingLines = ({ version, pid, isBackground }: Greeting): string[] => [
  `weft-version: ${version}`,
  `weft-pid: ${pid}`,
  `weft-background: ${isBackground}`,
];

export const greetingIn = (headers: IncomingHttpHeaders): Greeting => ({
  version: String(headers['weft-version'] ?? 'unknown'),
  pid: Number(headers['weft-pid']),
  isBackground: headers['weft-background'] === 'true',
});
