import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Locator } from '@playwright/test';
import type { World } from '../../test/e2e/support/app.js';
import { timeCommand, weftCommand } from '../measure/command.js';
import { type Condition, timeToPaint } from '../measure/paint.js';
import { time } from '../measure/samples.js';
import { type Window, withWindow } from '../subjects/weft.js';

function doorsOf({ page, world }: Window, mcp: Client) {
  async function call(name: string, input: Record<string, unknown> = {}) {
    const result = await mcp.callTool({ name, arguments: input });
    if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
    return result.structuredContent as Record<string, unknown>;
  }
  return {
    mcp,
    call,
    timeCall: (...args: Parameters<typeof call>) => time(() => call(...args)),
    timeWeft: (...args: string[]) => timeCommand(world, weftCommand(...args)),
    timeKeys: (keys: string, until: Condition) =>
      timeToPaint(page, () => page.keyboard.press(keys), until),
    timeText: (text: string, until: Condition) =>
      timeToPaint(page, () => page.keyboard.insertText(text), until),
    timeClick: (target: Locator, until: Condition) =>
      timeToPaint(page, () => target.click(), until),
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
  };
}

/** A host, with a window and an MCP client attached. */
export type Stage = Window & ReturnType<typeof doorsOf>;

export const withDoors = (world: World, work: (stage: Stage) => Promise<void>): Promise<void> =>
  withWindow(world, async (window) => {
    const mcp = new Client({ name: 'bench', version: '1' });
    const [command, ...args] = weftCommand('mcp');
    const { env, repository: cwd } = world;
    await mcp.connect(new StdioClientTransport({ command, args, env, cwd }));
    await work({ ...window, ...doorsOf(window, mcp) }).finally(() => mcp.close());
  });
