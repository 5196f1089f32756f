import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import {
  addFile,
  callMcp,
  runOutsideSandbox,
  say,
  spawnAgent,
  waitForAgents,
} from '../../src/main/demo/script.js';
import { commandLineFile } from '../../src/main/host/locations.js';
import { makeRepository } from '../support/repository.js';
import { attach } from './support/app.js';
import { expect } from './support/fixtures.js';
import { gate, test } from './support/shell.js';

const refusal = (text: string) => ({
  isError: true,
  content: [{ text: expect.stringContaining(text) }],
});

test('an MCP client drives agents in a trusted project', async ({ newShell }) => {
  const { opened } = gate();
  const shell = await newShell(async function* ({ prompt, prompts }) {
    if (prompt === 'Hang') await opened;
    if (prompt === 'Ask') yield runOutsideSandbox('touch marker', 'It must.');
    if (prompt === 'Write') yield addFile('new.txt', 'Written.');
    yield say(prompts.join(' | '));
  });
  const client = new Client({ name: 'test', version: '1' });
  const server = { command: process.execPath, args: [commandLineFile(), 'mcp'] };
  await client.connect(
    new StdioClientTransport({ ...server, env: shell.env, cwd: shell.repository }),
  );
  const attempt = (name: string, input = {}) => client.callTool({ name, arguments: input });
  async function call(name: string, input = {}): Promise<any> {
    const result = await attempt(name, input);
    expect(result.isError, JSON.stringify(result)).toBeFalsy();
    return result.structuredContent;
  }

  try {
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      'start_agent',
      'list_agents',
      'read_agent',
      'message_agent',
      'wait_for_agents',
      'stop_agent',
      'read_diff',
      'read_receipt',
    ]);
    expect(await attempt('start_agent', { prompt: 'Hi' })).toMatchObject(refusal('has to trust'));
    expect(await attempt('start_agent', { prompt: 'Hi', trust: true })).toMatchObject(
      refusal('trust'),
    );
    expect(await call('list_agents')).toEqual({ agents: [], projects: [] });
    await (await attach(shell.home)).projects.trust({ path: shell.repository });

    const { id } = await call('start_agent', { prompt: 'Write' });
    await call('message_agent', { id: id.slice(0, 5), prompt: 'More' });
    expect(await call('wait_for_agents', { ids: [id] })).toMatchObject({
      timedOut: false,
      agents: [{ id, status: 'done', answer: 'Write | More' }],
    });
    const { turns } = await call('read_agent', { id, turns: 2 });
    expect(turns[0].items.map(({ text }) => text)).toEqual([
      'Write',
      'Edit new.txt +1 -0',
      'Write',
    ]);
    const patch = expect.stringContaining('+Written.');
    expect(await call('read_diff', { id })).toEqual({ patch, nextOffset: null });
    expect((await call('list_agents')).agents).toEqual(await shell.json('ls'));

    await call('message_agent', { id, prompt: 'Ask' });
    expect((await call('wait_for_agents', { ids: [id] })).agents).toMatchObject([
      { status: 'needs-you', answer: null, reason: expect.stringContaining('touch marker') },
    ]);
    const hung = await call('start_agent', { prompt: 'Hang' });
    const waited = await call('wait_for_agents', { ids: [hung.id], timeoutSeconds: 0 });
    expect(waited.timedOut).toBe(true);
    expect((await call('stop_agent', { id: hung.id })).status).toBe('stopped');
  } finally {
    await client.close();
  }
});

test("one of Weft's own agents gains no access through it", async ({ newShell }) => {
  const outputs: string[] = [];
  const shell = await newShell(async function* ({ prompt, isDelegated }) {
    if (isDelegated) {
      outputs.push(yield callMcp('weft', 'start_agent', { prompt: 'Write' }));
    } else if (prompt === 'Delegate') {
      yield spawnAgent('scout', 'Start a writer');
      yield waitForAgents();
    }
    const calls: [string, object][] = prompt.startsWith('[') ? JSON.parse(prompt) : [];
    for (const [name, input] of calls) outputs.push(yield callMcp('weft', name, input));
    yield say('Done.');
  });
  const other = makeRepository(join(shell.folder, 'other'));
  const writer = await shell.detach('--cwd', other, 'Idle');
  const inPlace = await shell.detach('--no-worktree', 'Idle');
  await shell.succeed('wait', writer, inPlace);
  appendFileSync(
    join(shell.env.CODEX_HOME!, 'config.toml'),
    `[mcp_servers.weft]
command = ${JSON.stringify(process.execPath)}
args = ${JSON.stringify([commandLineFile(), 'mcp'])}
env = { WEFT_HOME = ${JSON.stringify(shell.home)} }
cwd = ${JSON.stringify(shell.repository)}
required = true
default_tools_approval_mode = "approve"
`,
  );
  async function outputsOf(flags: string[], calls: [string, object][]) {
    await shell.succeed('run', ...flags, JSON.stringify(calls));
    return outputs.splice(0);
  }

  expect(
    await outputsOf(
      ['--read-only'],
      [
        ['start_agent', { prompt: 'Write' }],
        ['message_agent', { id: inPlace, prompt: 'Write' }],
        ['start_agent', { prompt: 'Read', readOnly: true }],
      ],
    ),
  ).toEqual(['is read-only', 'is read-only', 'weft/read'].map((it) => expect.stringContaining(it)));
  expect(
    await outputsOf(
      [],
      [
        ['start_agent', { prompt: 'Write', worktree: false }],
        ['message_agent', { id: inPlace, prompt: 'Write' }],
        ['start_agent', { prompt: 'Write', folder: other }],
        ['stop_agent', { id: writer }],
      ],
    ),
  ).toEqual(
    ['own folder', 'own folder', 'own project', 'own project'].map((it) =>
      expect.stringContaining(it),
    ),
  );
  await shell.succeed('run', '--read-only', '--no-worktree', 'Delegate');
  expect(outputs).toEqual([expect.stringContaining('is read-only')]);
  expect(await shell.json('ls')).toHaveLength(6);
});
