import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { commandLineFile } from '../../../src/main/host/locations.js';
import type { World } from './app.js';
import { endProcess } from './doors.js';
import { test as base } from './shell.js';

const quoted = (text: string) => `'${text.replaceAll("'", String.raw`'\''`)}'`;

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** The network between ssh and sshd, which a test can break. */
async function startWire(sshdPort: number) {
  const sockets = new Set<Socket>();
  let state: 'whole' | 'one-way' | 'cut' = 'whole';
  const server = createServer((near) => {
    if (state === 'cut') return void near.destroy();
    const far = connect(sshdPort, '127.0.0.1');
    near.pipe(far);
    far.on('data', (data) => state === 'whole' && near.write(data));
    for (const socket of [near, far]) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {}).on('close', () => [near, far].map((end) => end.destroy()));
    }
  });
  function cut() {
    state = 'cut';
    for (const socket of sockets) socket.destroy();
  }
  return {
    port: await listen(server),
    cut,
    loseReplies: () => (state = 'one-way'),
    restore: () => (state = 'whole'),
    close: () => [cut(), server.close()],
  };
}

/** A real sshd whose `weft` runs in `world`. It reads no ssh file of the machine or the user. */
async function startSshd({ folder, env }: World) {
  const path = (name: string) => join(folder, 'ssh', name);
  mkdirSync(path('bin'), { recursive: true });
  for (const key of ['host', 'user', 'stranger']) {
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', path(key)]);
  }
  const own = Object.entries(env).filter(([name, value]) => value !== process.env[name]);
  const variables = [...own, ['PATH', env.PATH], ['TERM', 'dumb'], ['SHELL', '/bin/sh']];
  const assignments = variables.map(([name, value]) => quoted(`${name}=${value}`)).join(' ');
  function install(file = commandLineFile()) {
    const script = `exec env ${assignments} ${quoted(process.execPath)} ${quoted(file)} "$@"`;
    writeFileSync(path('bin/weft'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  install();

  const probe = createServer();
  const port = await listen(probe);
  await once(probe.close(), 'close');
  writeFileSync(
    path('sshd_config'),
    `ListenAddress 127.0.0.1:${port}
HostKey ${path('host')}
AuthorizedKeysFile ${path('user.pub')}
PidFile none
StrictModes no
UsePAM no
PermitUserRC no
PasswordAuthentication no
KbdInteractiveAuthentication no
DisableForwarding yes
SetEnv HOME=${path('')} PATH=${path('bin')}:/usr/bin:/bin
`,
  );
  // As root, sshd wants the empty folder that its service would have made.
  if (userInfo().uid === 0) mkdirSync('/run/sshd', { recursive: true });
  const sshd = spawn('/usr/sbin/sshd', ['-D', '-e', '-f', path('sshd_config')]);
  await new Promise((resolve, reject) => {
    let log = '';
    sshd.stderr.on('data', (data) => (log += data).includes('Server listening') && resolve(null));
    sshd.once('error', reject).once('exit', () => reject(new Error(`sshd ended: ${log}`)));
  });

  const wire = await startWire(port);
  writeFileSync(path('known_hosts'), `box ${readFileSync(path('host.pub'), 'utf8')}`);
  writeFileSync(
    path('config'),
    `Host unknown-box
  HostKeyAlias unknown-box
Host locked-box
  IdentityFile ${path('stranger')}
Host !locked-box *
  IdentityFile ${path('user')}
Host *
  HostName 127.0.0.1
  Port ${wire.port}
  HostKeyAlias box
  IdentitiesOnly yes
  IdentityAgent none
  UserKnownHostsFile ${path('known_hosts')}
  GlobalKnownHostsFile /dev/null
`,
  );
  return {
    wire,
    install,
    command: (words = 'box weft connect') => `ssh -F ${quoted(path('config'))} ${words}`,
    async close() {
      wire.close();
      await endProcess(sshd);
    },
  };
}

export const test = base.extend<{ sshdFor: typeof startSshd }>({
  // Naming `newShell` cuts the link before the far host is ended, so that nothing starts another.
  async sshdFor({ newShell: _outlivesThis }, provide) {
    const started: Awaited<ReturnType<typeof startSshd>>[] = [];
    await provide(async (world) => {
      const sshd = await startSshd(world);
      started.push(sshd);
      return sshd;
    });
    for (const sshd of started) await sshd.close();
  },
});
