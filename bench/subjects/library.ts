import { pinnedBinary } from '../../src/main/codex/pinned-binary.js';
import type * as Harness from '../../src/main/harness/index.js';
import type { World } from '../../test/e2e/support/app.js';

const BUILT = new URL('../../out/harness/index.js', import.meta.url);

export type Session = Awaited<ReturnType<Adapter['openSession']>>;
type Adapter = ReturnType<typeof Harness.createCodexHarnessAdapter>;

/** The built library, on a world's Codex. */
export async function openLibrary({ env, repository }: World) {
  const { createCodexHarnessAdapter }: typeof Harness = await import(BUILT.href);
  // The library hands its own process's environment to Codex.
  Object.assign(process.env, env);
  const adapter = createCodexHarnessAdapter({ model: 'gpt-6-sol', executable: pinnedBinary() });
  const place = { target: 'local', workspace: repository } as const;
  async function playTurn(session: Session, prompt: string) {
    for await (const event of adapter.runTurn({ session, prompt })) {
      if (event.type === 'failed') throw new Error(`The turn failed: ${event.reason}`);
    }
  }
  return { adapter, place, playTurn };
}
