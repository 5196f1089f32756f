import type { Access } from '../../shared/agent.js';
import type { Rpc } from './rpc.js';

const PROFILE = 'weft';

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

/** Gives either a `sandbox` mode or a `permissions` profile, and the configuration behind it. */
export async function sandboxParams(rpc: Rpc, cwd: string, sandbox: Sandbox) {
  const { access, network, writableFolders, deniedFolder } = sandbox;
  const canWrite = access === 'workspace-write';
  // Both a profile and a list of folders replace what the user has configured.
  const own = canWrite && (network || writableFolders) ? await readOwnSandbox(rpc, cwd) : null;
  const roots = canWrite ? [...(own?.writable_roots ?? []), ...(writableFolders ?? [])] : [];
  // Codex stores these with the thread, where a folder would stay writable after it is withdrawn.
  const runtimeWorkspaceRoots = writableFolders && [cwd, ...roots];
  // Under a profile that denies anything, even an approved command would get no network.
  if (!network) {
    const config = { 'sandbox_workspace_write.network_access': network };
    return { sandbox: access, runtimeWorkspaceRoots, config };
  }
  const filesystem: Record<string, string> = {
    ...(own?.exclude_slash_tmp && { ':slash_tmp': 'read' }),
    ...(own?.exclude_tmpdir_env_var && { ':tmpdir': 'read' }),
    ...Object.fromEntries(roots.map((root) => [root, 'write'])),
    ...(deniedFolder && { [deniedFolder]: 'deny' }),
  };
  const base = canWrite ? ':workspace' : ':read-only';
  const profile = { extends: base, filesystem, network: { enabled: true } };
  return {
    permissions: PROFILE,
    runtimeWorkspaceRoots,
    config: { permissions: { [PROFILE]: profile } },
  };
}
