import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { readManifest } from '../../client/index.js';
import { AGENT_TOOLS } from './agent-tools.js';
import { readDiff } from './diff-tool.js';
import { readReceipt } from './receipt-tool.js';

/** An agent may be the caller, so none of these approves, trusts, lands or changes a setting. */
const TOOLS = [...AGENT_TOOLS, readDiff, readReceipt];

const INSTRUCTIONS =
  'Weft runs Codex agents side by side. Only the user can answer an agent whose status is needs-you, trust a folder or land work.';

export function serveMcp(): void {
  serveStdio(() => {
    const identity = { name: 'weft', version: readManifest().version };
    const server = new McpServer(identity, { instructions: INSTRUCTIONS });
    for (const addTo of TOOLS) addTo(server);
    return server;
  });
}
