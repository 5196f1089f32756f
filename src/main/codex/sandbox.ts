import type { Access } from '../../shared/agent.js';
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
}

const readOwnSandbox = async (rpc: Rpc, cwd: string) =>
  (await rpc.request('config/read', { cwd })).config.sandbox_workspace_write;

type OwnSandbox = Awaited<ReturnType<typeof readOwnSandbox>>;

const rootsOf = (own: OwnSandbox, { access, writableFolders = [] }: Sandbox) =>
  access === 'workspace-write' ? [...(own?.writable_roots ?? []), ...writableFolders] : [];

function profileOf(own: OwnSandbox, sandbox: Sandbox) {
  const { access, network = false, deniedFolder } = sandbox;
  const filesystem: Record<string, string> = {
    ...(own?.exclude_slash_tmp && { ':slash_tmp': 'read' }),
    ...(own?.exclude_tmpdir_env_var && { ':tmpdir': 'read' }),
    ...Object.fromEntries(rootsOf(own, sandbox).map((root) => [root, 'write'])),
    ...(deniedFolder && { [deniedFolder]: 'deny' }),
  };
  const base = access === 'workspace-write' ? ':workspace' : ':read-only';
  return { extends: base, filesystem, network: { enabled: network } };
}

/** The sandbox as a permission profile, with the user's own settings for `cwd`. */
export const readProfile = async (rpc: Rpc, cwd: string, sandbox: Sandbox) =>
  profileOf(await readOwnSandbox(rpc, cwd), sandbox);

/** Gives either a `sandbox` mode or a `permissions` profile, and the configuration behind it. */
export async function sandboxParams(rpc: Rpc, cwd: string, sandbox: Sandbox) {
  const { access, network, writableFolders } = sandbox;
  const canWrite = access === 'workspace-write';
  // Both a profile and a list of folders replace what the user has configured.
  const own = canWrite && (network || writableFolders) ? await readOwnSandbox(rpc, cwd) : null;
  // Codex stores these with the thread, where a folder would stay writable after it is withdrawn.
  const runtimeWorkspaceRoots = writableFolders && [cwd, ...rootsOf(own, sandbox)];
  // Under a profile that denies anything, even an approved command would get no network.
  if (!network) {
    const config = { 'sandbox_workspace_write.network_access': network };
    return { sandbox: access, runtimeWorkspaceRoots, config };
  }
  const config = { permissions: { [PROFILE]: profileOf(own, sandbox) } };
  return { permissions: PROFILE, runtimeWorkspaceRoots, config };
}
