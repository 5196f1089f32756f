import type { Duplex } from 'node:stream';
import type { Frame, HostId } from '../../shared/bridge.js';
import { Link } from './link.js';
import { readManifest } from './locations.js';

/** Long enough for a host to open the demo on a busy machine. */
const HANDSHAKE_TIMEOUT_MS = 30_000;

const MAX_REPLY_BYTES = 100 * 1024 * 1024;

/**
 * A client's first frame is the id of the host that it wants, and this is the answer. Every version
 * has to understand both.
 */
export interface Greeting {
  version: string;
  pid: number;
  /** It exits once it has no work and no client. */
  isBackground: boolean;
  isClosing?: boolean;
  refusal?: string;
}

/** The first bytes of a greeting's frame, by which it is found behind a login banner. */
export const GREETING_START = /\0{2}[^]{3}\{"weft":/;

export const greetingFrame = (greeting: Greeting): string => JSON.stringify({ weft: greeting });

function greetingIn(frame: Frame): Greeting {
  try {
    const { weft } = JSON.parse(String(frame)) as { weft: Greeting };
    if (typeof weft.version === 'string') return weft;
  } catch {
    // It is as good as another version.
  }
  return { version: 'unknown', pid: Number.NaN, isBackground: false };
}

export type HostLink = Link & { greeting: Greeting };

/** The words for what can go wrong, which depend on where the host is. */
export interface Complaints {
  silence: string;
  mismatch(theirs: Greeting, ours: string): string;
}

const hungUp = () => Object.assign(new Error('The host hung up.'), { code: 'ECONNRESET' });

/** Opens the API on a stream that leads to a host. Gives nothing if that host is shutting down. */
export async function handshake(
  stream: Duplex,
  host: HostId,
  complaints: Complaints,
): Promise<HostLink | undefined> {
  const link = new Link(stream, MAX_REPLY_BYTES);
  let timer: NodeJS.Timeout | undefined;
  try {
    const answer = await new Promise<Frame>((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(complaints.silence)), HANDSHAKE_TIMEOUT_MS);
      link.once('close', () => reject(link.failure ?? hungUp()));
      link.once('frame', resolve).send(host);
    });
    const greeting = greetingIn(answer);
    const { version } = readManifest();
    if (greeting.isClosing) {
      link.terminate();
      return undefined;
    }
    if (greeting.version !== version) throw new Error(complaints.mismatch(greeting, version));
    if (greeting.refusal !== undefined) throw new Error(greeting.refusal);
    return Object.assign(link, { greeting });
  } catch (error) {
    link.terminate();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
