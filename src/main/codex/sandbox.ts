import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import type { Access } from '../../shared/agent.js';
import type { v2 } from './protocol.js';
import type { Rpc } from './rpc.js';

export const PROFILE = 'weft';

/** What a sandboxed command may do beyond reading the disk. */
export interface Sandbox {
  access: Access;
  /** Left out, the user's Codex configuration decides. */
  network?: boolean;
  /** Writable beside the workspace and the folders in the user's Codex configuration. */
  writableFolders?: string[];
  /** Holds sockets that the network would otherwise open to commands. */
  deniedFolder?: string;
  /** Stays read-only even inside a folder that is writable. A workspace within it is not affected. */
  guardedFolder?: string;
}

type OwnSandbox = v2.Config['sandbox_workspace_write'];

const rootsOf = (own: OwnSandbox, { access, writableFolders = [] }: Sandbox) =>
  access === 'workspace-write' ? [...(own?.writable_roots ?? []), ...writableFolders] : [];

function holds(folder: string, path: string) {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The rules that keep commands from writing the guarded folder. Most places need none. */
function guardOf(
  own: OwnSandbox,
  cwd: string,
  sandbox: Sandbox,
): Record<string, string> | undefined {
  if (!sandbox.guardedFolder || sandbox.access !== 'workspace-write') return undefined;
  const temporary = [
    ...(own?.exclude_slash_tmp ? [] : ['/tmp']),
    ...(own?.exclude_tmpdir_env_var ? [] : [tmpdir()]),
  ];
  const roots = [cwd, ...temporary, ...rootsOf(own, sandbox)].filter(existsSync);
  const isWritable = (path: string) => roots.some((root) => holds(realpathSync.native(root), path));
  const folder = realpathSync.native(sandbox.guardedFolder);
  if (!isWritable(folder)) return undefined;
  const rules = { [folder]: 'read' };
  // A folder with a rule of its own cannot be renamed, which would let a forgery take its place.
  for (let above = dirname(folder); above !== dirname(above); above = dirname(above)) {
    if (isWritable(dirname(above))) rules[above] = 'write';
  }
  return rules;
}

function profileOf(own: OwnSandbox, cwd: string, sandbox: Sandbox) {
  const { access, network = false, deniedFolder } = sandbox;
  const filesystem: Record<string, string> = {
    ...(own?.exclude_slash_tmp && { ':slash_tmp': 'read' }),
    ...(own?.exclude_tmpdir_env_var && { ':tmpdir': 'read' }),
    ...Object.fromEntries(rootsOf(own, sandbox).map((root) => [root, 'write'])),
    ...guardOf(own, cwd, sandbox),
    ...(deniedFolder && { [deniedFolder]: 'deny' }),
  };
  const base = access === 'workspace-write' ? ':workspace' : ':read-only';
  return { extends: base, filesystem, network: { enabled: network } };
}

/** The sandbox as a permission profile, with the user's own settings for `project`. */
export async function readProfile(rpc: Rpc, project: string, sandbox: Sandbox, cwd = project) {
  const { config } = await rpc.request('config/read', { cwd: project });
  return profileOf(config.sandbox_workspace_write, cwd, sandbox);
}

/** Both a profile and a list of folders replace what the user has configured. */
export const replacesOwnSandbox = ({ access, network, writableFolders }: Sandbox): boolean =>
  access === 'workspace-write' && Boolean(network || writableFolders);

/** Gives either a `sandbox` mode or a `permissions` profile, and the configuration behind it. */
export function sandboxParams(own: OwnSandbox, cwd: string, sandbox: Sandbox) {
  const { access, network, writableFolders } = sandbox;
  // Codex stores these with the thread, where a folder would stay writable after it is withdrawn.
  const runtimeWorkspaceRoots = writableFolders && [cwd, ...rootsOf(own, sandbox)];
  if (!network && !guardOf(own, cwd, sandbox)) {
    const config = { 'sandbox_workspace_write.network_access': network };
    return { sandbox: access, runtimeWorkspaceRoots, config };
  }
  // Under a profile that denies anything, even an approved command would get no network.
  const deniedFolder = network ? sandbox.deniedFolder : undefined;
  const config = { permissions: { [PROFILE]: profileOf(own, cwd, { ...sandbox, deniedFolder }) } };
  return { permissions: PROFILE, runtimeWorkspaceRoots, config };
}
