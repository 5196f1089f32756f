import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { run, say } from '../../src/main/demo/script.js';
import { commandLineFile } from '../../src/main/host/locations.js';
import { socketFile } from '../../src/main/host/socket-address.js';
import { attach } from './support/app.js';
import { expect } from './support/fixtures.js';
import { hostOf, test } from './support/shell.js';

const TRY_DOORS = fileURLToPath(new URL('./support/try-doors.cjs', import.meta.url));

for (const network of [false, true]) {
  test(`with network ${network ? 'on' : 'off'}, a sandboxed command reaches no door`, async ({
    newShell,
  }) => {
    const shell = await newShell(async function* ({ prompt }) {
      yield say(yield run(`(${prompt}) > out.txt 2>&1; echo "exit $?" >> out.txt; cat out.txt`));
    });
    await shell.succeed('ls');
    const api = await attach(shell.home);
    const host = await hostOf(shell);
    const { id } = await api.projects.trust({ path: shell.repository });
    await api.projects.configure({ id, network });
    const { port } = new URL((await api.web.serve({ port: 0 })).url);
    const node = `'${process.execPath}'`;
    const tryDoors = `${node} '${TRY_DOORS}' '${socketFile(shell.home)}' ${port}`;
    const weft = (command: string) =>
      `WEFT_HOME='${shell.home}' ${node} '${commandLineFile()}' ${command} < /dev/null; echo "${command}: $?"`;

    const outside = execFileSync('sh', ['-c', tryDoors], { encoding: 'utf8' });
    expect(outside).toBe('socket: opened; web: status 403\n');
    const commands = ['ls', 'run --trust Escape', 'connect', 'serve'];
    const attempts = [tryDoors, ...commands.map(weft), weft('background-host')];
    const inside = await shell.succeed('run', attempts.join('; '));

    expect(inside).toContain(`socket: unreachable; web: ${network ? 'status 403' : 'unreachable'}`);
    for (const command of [...commands, 'background-host'])
      expect(inside).toContain(`${command}: 1`);
    expect(inside).toContain('cannot reach Weft from inside its sandbox');
    expect(await hostOf(shell)).toBe(host);
    expect(await shell.json('ls')).toHaveLength(1);
  });
}
