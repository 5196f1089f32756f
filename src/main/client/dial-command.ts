import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Duplex, Transform } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { codeOf, messageOf } from '../../shared/errors.js';
import { handshake, type Link } from './dial.js';

/** The first line of a host's answer. A login banner may come before it. */
const STATUS_LINE = /HTTP\/1\.1 \d{3} [A-Za-z ]+\r\n/;
const STATUS_LINE_ROOM = 64;
const STDERR_TAIL_LENGTH = 2000;

/** How long a command whose output has ended gets to exit, and so to say why. */
const EXIT_PATIENCE_MS = 2000;

/** What shells and container tools exit with when they cannot find a program. */
const NOT_FOUND = new Set<unknown>([126, 127, 9009]);

function skipBanner(): Transform {
  let skipped: Buffer | undefined = Buffer.alloc(0);
  return new Transform({
    transform(chunk: Buffer, _encoding, next) {
      if (!skipped) return next(null, chunk);
      const seen = Buffer.concat([skipped, chunk]);
      const start = seen.toString('latin1').search(STATUS_LINE);
      skipped = start < 0 ? seen.subarray(-STATUS_LINE_ROOM) : undefined;
      next(null, start < 0 ? undefined : seen.subarray(start));
    },
  });
}

function explainExit(name: string, code: number | null, stderr: string): string {
  const lastWords = stripVTControlCharacters(stderr).trim().split('\n').slice(-3).join(' ');
  const said = lastWords ? ` It said: ${lastWords}` : '';
  return NOT_FOUND.has(code)
    ? `${name} found no Weft on the far side. Install it there, or give its full path in the command.${said}`
    : `${name} ended before Weft answered. Check that it runs in a terminal and ends in \`weft connect\`.${said}`;
}

/** Reaches a host through a command that ends in `weft connect`, and that ends with the link. */
export async function dialCommand(
  [file, ...args]: [string, ...string[]],
  env?: NodeJS.ProcessEnv,
): Promise<Link> {
  const name = `\`${[file, ...args].join(' ')}\``;
  const child = spawn(file, args, { env, windowsHide: true });
  await once(child, 'spawn').catch((error: unknown) => {
    const why = codeOf(error) === 'ENOENT' ? 'it is not on the PATH' : messageOf(error);
    throw new Error(`${file} could not be started: ${why}.`, { cause: error });
  });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    stderr = (stderr + chunk).slice(-STDERR_TAIL_LENGTH);
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const stream = Duplex.from({ readable: child.stdout.pipe(skipBanner()), writable: child.stdin });
  // The link hears of a failure for as long as it listens, and a later one means nothing.
  stream.on('error', () => {});

  try {
    const link = await handshake(stream, 'local', {
      silence: `${name} gave no answer. Check that it ends in \`weft connect\` and asks for no password.`,
      mismatch: (theirs, ours) =>
        `${name} reached Weft ${theirs.version}, and this is ${ours}. Install the same version on both sides.`,
    });
    if (!link) throw new Error(`The Weft behind ${name} is shutting down. Try again.`);
    return link.once('close', () => child.kill());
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
