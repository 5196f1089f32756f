import { fileURLToPath } from 'node:url';

const server = fileURLToPath(new URL('mcp-server.mjs', import.meta.url));

/** For a Codex home's `config`: the test MCP server, under the name "shop". It has to come last. */
export const MCP_CONFIG = `[mcp_servers.shop]
command = ${JSON.stringify(process.execPath)}
args = [${JSON.stringify(server)}]
required = true
`;
