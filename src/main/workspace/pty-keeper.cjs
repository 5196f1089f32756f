// @ts-check
// Holds one pseudo-terminal: keys on stdin, output on stdout, sizes as messages. It is a process of
// its own because node-pty leaves the terminal's descriptor open to every later child, and an agent
// that inherited it from the host could type outside its sandbox. Node runs this file as it is.
const { readSync, writeSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { spawn } = require('@lydell/node-pty');

const RETRY_MS = 10;
const HANG_UP_MS = 2000;
const IS_WINDOWS = process.platform === 'win32';

/**
 * node-pty's own `write` spins for ever once a program has stopped reading.
 * @param {number} fd
 * @param {Buffer} bytes
 */
async function writeAll(fd, bytes) {
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(writeSync(fd, bytes));
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') return;
      await sleep(RETRY_MS);
    }
  }
}

/**
 * When the shell exits, Node can take a short read for the end, with the last lines still to come.
 * @param {number} fd
 */
function passOnRest(fd) {
  try {
    for (let length = 1; length > 0;) {
      const bytes = Buffer.alloc(4096);
      length = readSync(fd, bytes);
      process.stdout.write(bytes.subarray(0, length));
    }
  } catch {
    // A terminal has no other way to say that it is empty.
  }
}

/** @typedef {import('./terminal.js').ShellOptions & { file: string, args: string[] }} Launch */

/** @param {Launch} launch */
async function keep({ file, args, cwd, env, columns, rows }) {
  const pty = spawn(file, args, { name: 'xterm-256color', cwd, env, cols: columns, rows });
  pty.onData((text) => process.stdout.write(text) || pty.pause());
  process.stdout.on('drain', () => pty.resume()).on('error', () => pty.resume());
  const fd = Reflect.get(pty, 'fd');
  if (!IS_WINDOWS) Reflect.get(pty, 'on').call(pty, 'end', () => passOnRest(fd));
  pty.onExit(() => process.stdout.write('', () => process.exit()));
  process.on('message', (/** @type {import('./terminal.js').Size} */ size) =>
    pty.resize(size.columns, size.rows),
  );
  // Also when the host was killed.
  process.once('disconnect', () => {
    pty.kill();
    if (!IS_WINDOWS) setTimeout(() => pty.kill('SIGKILL'), HANG_UP_MS);
  });
  for await (const text of process.stdin.setEncoding('utf8')) {
    if (IS_WINDOWS) pty.write(text);
    else await writeAll(fd, Buffer.from(text));
  }
}

process.once('message', (/** @type {Launch} */ launch) => void keep(launch));
