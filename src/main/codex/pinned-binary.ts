import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { CodexError } from './errors.js';

const SYSTEMS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'apple-darwin',
  linux: 'unknown-linux-musl',
  win32: 'pc-windows-msvc',
};

/** The native binary of the pinned Codex. npm's `codex` would add a Node process to each child. */
export function pinnedBinary(): string {
  const { platform, arch } = process;
  const name = `@openai/codex-${platform}-${arch}`;
  try {
    const launcher = createRequire(import.meta.url).resolve('@openai/codex/package.json');
    const manifest = createRequire(launcher).resolve(`${name}/package.json`);
    // The installed desktop app keeps programs beside its archive.
    const root = dirname(manifest).replace(/\bapp\.asar(?=[\\/])/, '$&.unpacked');
    const target = `${arch === 'arm64' ? 'aarch64' : 'x86_64'}-${SYSTEMS[platform]}`;
    return join(root, 'vendor', target, 'bin', platform === 'win32' ? 'codex.exe' : 'codex');
  } catch {
    throw new CodexError('not-installed', `Codex is missing: ${name} is not installed.`);
  }
}
