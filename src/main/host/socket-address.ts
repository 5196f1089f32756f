import { link, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '../../shared/errors.js';

const SOCKET_NAME = 'host.sock';

/** The room in a socket address on macOS. Linux has four bytes more. */
const MAX_ADDRESS_BYTES = 103;

export const runFolder = (home: string): string => join(home, 'run');

export const socketFile = (home: string): string => join(runFolder(home), SOCKET_NAME);

/** Windows lets only its owner write to a pipe. A random name keeps others from making it first. */
async function pipeName(home: string): Promise<string> {
  const file = join(runFolder(home), 'pipe-name');
  try {
    return `\\\\.\\pipe\\weft-${await readFile(file, 'utf8')}`;
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
  const name = crypto.randomUUID();
  const proposal = `${file}-${name}`;
  await writeFile(proposal, name);
  try {
    // A link appears whole and replaces nothing, so racing processes agree on one name.
    await link(proposal, file);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    await rm(proposal);
  }
  return pipeName(home);
}

/** Lends `work` an address for the host's socket, good until it settles. */
export async function withSocketAddress<T>(
  home: string,
  work: (address: string) => Promise<T>,
): Promise<T> {
  if (process.platform === 'win32') return work(await pipeName(home));
  if (Buffer.byteLength(socketFile(home)) <= MAX_ADDRESS_BYTES) return work(socketFile(home));

  // Only the address is short. The socket stays in the folder that sandboxes are denied.
  const shortcut = await mkdtemp(join(tmpdir(), 'weft-'));
  try {
    await symlink(runFolder(home), join(shortcut, 'run'));
    return await work(socketFile(shortcut));
  } finally {
    await rm(shortcut, { recursive: true });
  }
}
