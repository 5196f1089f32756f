import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { say } from '../../../src/main/demo/script.js';
import { printedUrl } from '../../../src/main/fleet/run/printed-url.js';
import { echo, follow, stall, testFleet } from '../../support/fleet.js';
import { descendantsOf, survivorsOf } from '../../support/processes.js';
import { writeFiles } from '../../support/repository.js';

beforeAll(() => void vi.stubEnv('SHELL', '/bin/sh').stubEnv('ELECTRON_RUN_AS_NODE', '1'));
afterAll(() => void vi.unstubAllEnvs());

const running = (text: string) =>
  descendantsOf(process.pid).filter(({ command }) => command.includes(text));

async function openShell(api, id: string) {
  const { shellId } = await api.run.terminal.open({ id, columns: 100, rows: 30 });
  const shell = { id, shellId };
  let from = 0;
  return {
    ...shell,
    type: (text: string) => api.run.terminal.write({ ...shell, text }),
    async readUntil(wanted: string) {
      let text = '';
      while (!text.includes(wanted)) {
        const output = await api.run.terminal.read({ ...shell, from });
        if (output.isLast) throw new Error(`The shell ended after: ${text}${output.text}`);
        text += output.text;
        from = output.next;
      }
      return text;
    },
  };
}

test.each([
  ['  ➜  Local:   \x1b[36mhttp://localhost:\x1b[1m5173\x1b[22m/\x1b[39m', 'http://localhost:5173/'],
  ['Serving on (http://0.0.0.0:8000/app).', 'http://localhost:8000/app'],
  ['API at http://127.0.0.1:9000, app at http://[::1]:20010.', 'http://[::1]:20010/'],
  ['See https://example.invalid:80/ or http://localhost:80@example.invalid/', undefined],
  ['http://localhost:99999/', undefined],
])('the link for %j is %s', (output, url) => {
  expect(printedUrl(output, 20_010)?.href).toBe(url);
});

test('a run survives Stop, and ends with all it started on close and on quit', async () => {
  const run = 'echo "port $PORT at http://127.0.0.1:1234/app"; sleep 601 & sleep 602';
  const { api, fleet, project, start, reaches, agent } = await testFleet(
    async function* ({ signal }) {
      yield say(stall('Working', signal));
    },
    { files: { 'weft.json': JSON.stringify({ run }) } },
  );
  await api.projects.confirm({ id: project.id });
  const id = await start('Serve');
  await reaches(id, 'working');
  async function startRun() {
    await api.run.start({ id });
    await expect.poll(() => agent(id).run.url).toBe('http://127.0.0.1:1234/app');
    await expect.poll(() => running('sleep 60')).toHaveLength(3);
    return running('sleep 60');
  }
  const first = await startRun();
  const output = await follow((options) => api.run.watchOutput({ id }, options), String);
  expect(output.current).toContain('port 20000 ');
  await api.agents.stop({ id });
  expect(survivorsOf(first)).toEqual(first);
  expect(fleet.hasWork()).toBe(true);

  const second = await startRun();
  expect(survivorsOf(first)).toEqual([]);
  await api.agents.close({ id });
  expect(survivorsOf(second)).toEqual([]);
  expect([agent(id).run, fleet.hasWork()]).toEqual([null, false]);
  await expect(api.run.start({ id })).rejects.toThrow('Reopen');

  await api.agents.reopen({ id });
  const third = await startRun();
  await fleet.close();
  expect(survivorsOf(third)).toEqual([]);
});

test('only a confirmed command from the main checkout runs, and its end is told', async () => {
  const weft = await testFleet();
  const { api, project, agent } = weft;
  const id = await weft.finish('Serve');
  writeFiles(agent(id).cwd, { 'weft.json': '{"run": "touch marker"}' });
  await expect(api.run.start({ id })).rejects.toThrow('no run command');
  writeFiles(project.path, { 'weft.json': '{"run": "exit 3"}' });
  await expect(api.run.start({ id })).rejects.toThrow('Confirm');
  await api.projects.confirm({ id: project.id });
  await api.run.start({ id });
  await expect.poll(() => agent(id).run.ending).toBe('Exited with code 3');
  expect(existsSync(join(agent(id).cwd, 'marker'))).toBe(false);
});

test('a terminal has the agent’s folder, variables and size, and ends when it closes', async () => {
  const weft = await testFleet(echo);
  const { api, project, agent } = weft;
  const id = await weft.finish('Type');
  const shell = await openShell(api, id);
  await shell.type('echo "$PWD|$PORT|$WEFT_AGENT_ID|$WEFT_PROJECT_ROOT|$ELECTRON_RUN_AS_NODE|é"\r');
  await shell.readUntil(`${agent(id).cwd}|20000|${id}|${project.path}||é`);
  await api.run.terminal.resize({ ...shell, columns: 77, rows: 11 });
  await shell.type('until [ "$(stty size)" != "30 100" ]; do :; done; stty size; sleep 603\r');
  await shell.readUntil('11 77');

  const again = await openShell(api, id);
  expect(again.shellId).toBe(shell.shellId);
  await again.readUntil('11 77');
  await expect.poll(() => running('sleep 603')).toHaveLength(1);
  const [keeper] = running('pty-keeper');
  const processes = [keeper, ...descendantsOf(keeper.pid)];
  await api.agents.close({ id });
  await expect.poll(() => survivorsOf(processes)).toEqual([]);
  await expect(shell.type('x')).rejects.toThrow('has ended');

  await api.agents.reopen({ id });
  await openShell(api, id);
  await api.run.terminal.close({ id });
  expect(running('pty-keeper')).toEqual([]);
});

test('a terminal takes a long paste, and keeps only the end of output nobody reads', async () => {
  const weft = await testFleet(echo);
  const { api, agent } = weft;
  const id = await weft.finish('Type');
  const shell = await openShell(api, id);
  const paste = `${'pasted '.repeat(10)}\n`.repeat(4000);
  await shell.type('echo ready$?; cat > pasted; seq 1000000; touch done\r');
  await shell.readUntil('ready0');
  await shell.type(`${paste}\x04`);
  await expect.poll(() => existsSync(join(agent(id).cwd, 'done'))).toBe(true);
  expect(readFileSync(join(agent(id).cwd, 'pasted'), 'utf8')).toBe(paste);
  expect((await shell.readUntil('\n1000000')).length).toBeLessThan(2_000_000);

  await shell.type('exit\r');
  await expect(shell.readUntil('never')).rejects.toThrow('The shell ended');
  await expect.poll(async () => (await openShell(api, id)).shellId).not.toBe(shell.shellId);
});

test.runIf(process.platform === 'linux')('no child of the host inherits a terminal', async () => {
  const weft = await testFleet(echo);
  const { api } = weft;
  const shell = await openShell(api, await weft.finish('Type'));
  await shell.type('echo ready$?\r');
  await shell.readUntil('ready0');
  expect(execFileSync('ls', ['-l', '/proc/self/fd'], { encoding: 'utf8' })).not.toContain('ptmx');
});
