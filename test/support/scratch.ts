import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

// Codex won't set up its helpers under the system's temp folder, and its sandbox may write there.
// Inside this checkout, git would take every plain folder for part of the repository.
const root = join(homedir(), '.cache', 'weft-tests');
const emptyHome = join(root, 'no-home');
mkdirSync(emptyHome, { recursive: true });

/** Keeps whatever a test forgets to redirect away from the user's own Codex, Weft, git and shell. */
export const isolatedEnv = {
  HOME: emptyHome,
  USERPROFILE: emptyHome,
  CODEX_HOME: join(root, 'no-codex-home'),
  WEFT_HOME: join(root, 'no-weft-home'),
  // Git knows this name on Windows too.
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
};

export function makeScratch() {
  const path = realpathSync(mkdtempSync(join(root, 't')));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}
