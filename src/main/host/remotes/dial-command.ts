import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { Duplex, Transform } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { codeOf, messageOf } from '../../../shared/errors.js';
import { GREETING_START, handshake, type HostLink } from '../handshake.js';
import { whenSilent } from './heartbeat.js';

const GREETING_START_ROOM = 64;
const STDERR_TAIL_LENGTH = 2000;

/** How long a command whose output has ended gets to exit, and so to say why. */
const EXIT_PATIENCE_MS = 2000;

/** What shells and container tools exit with when they cannot find a program. */
const NOT_FOUND = new Set<unknown>([126, 127, 9009]);

/** What OpenSSH says where it would have asked, and the way past it. */
const REMEDIES: [RegExp, string][] = [
  [
    /Host key verification failed/,
    'Weft cannot confirm a host key for you. Run the command once in a terminal, and check the key there.',
  ],
  [
    /Permission denied|Too many authentication failures/,
    'Weft cannot type a password or a passphrase. Log in with a key, and add that key to ssh-agent.',
  ],
  [
    /Could not resolve|Connection (refused|timed out|closed|reset)|No route to host|unreachable/,
    'Check the network, and that the machine is on.',
  ],
];

const USUAL_REMEDY = 'Check that it runs in a terminal and ends in `weft connect`.';

/** `ended` says why the link closed, in words for the user. */
export type CommandLink = HostLink & { ended: Promise<string> };

function skipBanner(): Transform {
  let skipped: Buffer | undefined = Buffer.alloc(0);
  return new Transform({
    transform(chunk: Buffer, _encoding, next) {
      if (!skipped) return next(null, chunk);
      const seen = Buffer.concat([skipped, chunk]);
      const start = seen.toString('latin1').search(GREETING_START);
      skipped = start < 0 ? seen.subarray(-GREETING_START_ROOM) : undefined;
      next(null, start < 0 ? undefined : seen.subarray(start));
    },
  });
}

function quote(stderr: string): string {
  const lastWords = stripVTControlCharacters(stderr).trim().split(/\r?\n/).slice(-3).join(' ');
  return lastWords ? ` It said: ${lastWords}` : '';
}

function explainExit(name: string, code: number | null, stderr: string): string {
  const said = quote(stderr);
  const remedy = REMEDIES.find(([sign]) => sign.test(stderr))?.[1] ?? USUAL_REMEDY;
  return NOT_FOUND.has(code)
    ? `${name} found no Weft on the far side. Install it there, or give its full path in the command.${said}`
    : `${name} ended before Weft answered. ${remedy}${said}`;
}

/** Reaches a host through a command that ends in `weft connect`, and that ends with the link. */
export async function dialCommand(
  [file, ...args]: [string, ...string[]],
  env: NodeJS.ProcessEnv,
  { signal, beatMs }: { signal?: AbortSignal; beatMs?: number } = {},
): Promise<CommandLink> {
  const name = `\`${[file, ...args].join(' ')}\``;
  const child = spawn(file, args, {
    // With no terminal and no dialog to ask in, ssh fails at once, and says what it wanted.
    detached: process.platform !== 'win32',
    env: { SSH_ASKPASS_REQUIRE: 'never', ...env },
    cwd: homedir(),
    signal,
    windowsHide: true,
  });
  // An abort is reported as an error, and then as the end of the command.
  child.on('error', () => {});
  await once(child, 'spawn').catch((error: unknown) => {
    const why = codeOf(error) === 'ENOENT' ? 'it is not on the PATH' : messageOf(error);
    throw new Error(
      `${file} could not be started: ${why}. Install it, or change the host’s command in Settings.`,
      { cause: error },
    );
  });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    stderr = (stderr + chunk).slice(-STDERR_TAIL_LENGTH);
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const stream = Duplex.from({ readable: child.stdout.pipe(skipBanner()), writable: child.stdin });

  try {
    const link = await handshake(stream, 'local', {
      silence: `${name} gave no answer. Check that it ends in \`weft connect\` and asks for no password.`,
      mismatch: (theirs, ours) =>
        `${name} reached Weft ${theirs.version}, and this is ${ours}. Install the same version on both sides.`,
    });
    if (!link) throw new Error(`The Weft behind ${name} is shutting down. Try again.`);
    const ended = new Promise<string>((resolve) => {
      link.once('close', () => {
        child.kill();
        resolve(`The link dropped.${quote(stderr)}`);
      });
      const onSilence = () => {
        resolve('The machine has stopped answering.');
        link.terminate();
      };
      whenSilent(link, onSilence, beatMs);
    });
    // What was said while logging in explains no later drop.
    stderr = '';
    return Object.assign(link, { ended });
  } catch (error) {
    if (codeOf(error) === undefined) {
      child.kill();
      throw error;
    }
    const timer = setTimeout(() => {
      child.kill();
      child.stdout.destroy();
      child.stderr.destroy();
    }, EXIT_PATIENCE_MS);
    await closed;
    clearTimeout(timer);
    throw new Error(explainExit(name, child.exitCode, stderr), { cause: error });
  }
}
