import { StringDecoder } from 'node:string_decoder';
import type { Rpc } from './rpc.js';
import { PROFILE } from './sandbox.js';

export interface SandboxedCommand {
  command: string;
  cwd: string;
  /** Added to the environment that Codex gives to commands. */
  env: Record<string, string>;
  onOutput: (text: string) => void;
}

function toToml(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, each]) => `${toToml(key)}=${toToml(each)}`);
  return `{${pairs.join(',')}}`;
}

/**
 * What a child has to be started with for `runSandboxed`, which can send no configuration. Without
 * the distrust, a `.codex` in one of `folders` could widen the profile.
 */
export function sandboxArguments(profile: object, folders: string[]): string[] {
  const config = {
    permissions: { [PROFILE]: profile },
    default_permissions: PROFILE,
    projects: Object.fromEntries(folders.map((folder) => [folder, { trust_level: 'untrusted' }])),
  };
  return Object.entries(config).flatMap(([key, value]) => ['-c', `${key}=${toToml(value)}`]);
}

/** Runs a shell command with no model involved, and gives its exit code. Closing the child ends it. */
export async function runSandboxed(rpc: Rpc, options: SandboxedCommand): Promise<number> {
  const { command, cwd, env, onOutput } = options;
  const decoder = new StringDecoder();
  rpc.on('notification', ({ method, params }) => {
    if (method !== 'command/exec/outputDelta') return;
    onOutput(decoder.write(Buffer.from(params.deltaBase64, 'base64')));
  });
  // The sandbox of Windows cannot stream.
  const shell =
    process.platform === 'win32'
      ? {
          command: ['cmd.exe', '/d', '/c', '%WEFT_COMMAND%'],
          env: { ...env, WEFT_COMMAND: command },
        }
      : {
          command: ['/bin/sh', '-c', 'exec /bin/sh -c "$1" 2>&1', 'sh', command],
          env,
          processId: 'command',
          streamStdoutStderr: true,
          disableOutputCap: true,
        };
  const params = { ...shell, cwd, permissionProfile: PROFILE, disableTimeout: true };
  const { exitCode, stdout, stderr } = await rpc.request('command/exec', params);
  onOutput(decoder.end() + stdout + stderr);
  return exitCode;
}
