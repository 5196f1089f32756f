import type { Receipt } from '../../../shared/check.js';

const NETWORK =
  /\b(?:EAI_AGAIN|ENOTFOUND|ENETUNREACH)\b|\b(?:listen|connect|bind|socket|spawnSync)\b.{0,200}\b(?:EPERM|Operation not permitted)|Could not resolve host|failure in name resolution|Network is unreachable|failed to lookup address/i;
const WRITE = /\bEROFS\b|Read-only file system/i;

/** What the sandbox seems to have refused a command that failed with `output`. */
export function refusalIn(output: string, hasNetwork: boolean): Receipt['refused'] {
  if (!hasNetwork && NETWORK.test(output)) return 'network';
  return WRITE.test(output) ? 'write' : null;
}
