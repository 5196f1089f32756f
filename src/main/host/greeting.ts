import type { IncomingHttpHeaders } from 'node:http';

/** What a host says of itself in the handshake, before any request that a version could change. */
export interface Greeting {
  version: string;
  /** It exits once it has no work and no client. */
  isBackground: boolean;
}

export const greetingLines = ({ version, isBackground }: Greeting): string[] => [
  `weft-version: ${version}`,
  `weft-background: ${isBackground}`,
];

export const greetingIn = (headers: IncomingHttpHeaders): Greeting => ({
  version: String(headers['weft-version'] ?? 'unknown'),
  isBackground: headers['weft-background'] === 'true',
});
