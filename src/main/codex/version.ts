import { CodexError } from './errors.js';

/** Weft's protocol types come from this release, and earlier ones lack requests that it makes. */
export const OLDEST_VERSION = '0.177.0';

/** What a Codex that was built from source calls itself. */
const UNRELEASED = '0.0.0';

/** From a user agent such as `weft/0.177.4 (Debian 12; x86_64)`. */
export const versionIn = (userAgent: string | undefined): string | null =>
  /^[^/]+\/(\d+\.\d+\.\d+\S*)/.exec(userAgent ?? '')?.[1] ?? null;

export function refuseIfTooOld(executable: string, version: string | null): void {
  if (version === null || version === UNRELEASED) return;
  if (version.localeCompare(OLDEST_VERSION, 'en', { numeric: true }) >= 0) return;
  throw new CodexError(
    'not-installed',
    `The Codex at ${executable} is version ${version}, and Weft needs ${OLDEST_VERSION} or later.`,
  );
}
