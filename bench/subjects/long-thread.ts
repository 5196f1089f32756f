import { run, say, type Script } from '../../src/main/demo/script.js';
import type { World } from '../../test/e2e/support/app.js';
import { repeatTurn } from '../../test/support/long-thread.js';
import { withWeft } from './weft.js';

const EARLIER_PROMPT = 'Prompt #1';

/** Plays the earlier turns of a long thread, and leaves any other to `script`. */
export const withEarlierTurns = (prose: string, script: Script): Script =>
  async function* (turn) {
    if (turn.prompt !== EARLIER_PROMPT) return yield* script(turn);
    yield run('seq 40');
    yield say(`Reply #1 has **${prose}**.\n\n- And a list\n- of two \`items\``);
  };

/** Stores a world's first agent. Its thread has `turns` turns once it has been sent one more. */
export async function storeLongThread(world: World, turns: number): Promise<string> {
  const { id } = await withWeft(world, ({ finish }) => finish(EARLIER_PROMPT));
  repeatTurn(world.env.CODEX_HOME!, turns - 1);
  return id;
}
