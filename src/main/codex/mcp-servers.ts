import type { McpServer } from '../../shared/codex-settings.js';
import { completionOf } from './onboarding.js';
import type { v2 } from './protocol.js';
import type { Rpc } from './rpc.js';

type Configured = Partial<Record<string, { enabled?: boolean }>>;

function statusOf(server: v2.McpServerStatus, configured: Configured): McpServer['status'] {
  if (configured[server.name]?.enabled === false) return 'disabled';
  if (server.toolsError === null && server.serverInfo !== null) return 'ready';
  return server.authStatus === 'notLoggedIn' ? 'needs-sign-in' : 'failed';
}

/** The child starts every enabled server to answer this. */
export async function listMcpServers(rpc: Rpc): Promise<McpServer[]> {
  const { config } = await rpc.request('config/read', {});
  const configured = (config.mcp_servers ?? {}) as Configured;
  const found: v2.McpServerStatus[] = [];
  let cursor: string | null = null;
  do {
    const query = { cursor, detail: 'toolsAndAuthOnly' } as const;
    const page: v2.ListMcpServerStatusResponse = await rpc.request('mcpServerStatus/list', query);
    found.push(...page.data);
    cursor = page.nextCursor;
  } while (cursor);
  return found.map((server) => {
    const status = statusOf(server, configured);
    return {
      name: server.name,
      status,
      fault: status === 'failed' ? server.toolsError : null,
      origin: server.httpOrigin,
      isSignedIn: server.authStatus === 'oAuth',
      tools: Object.keys(server.tools).toSorted(),
    };
  });
}

/** The child takes the browser's reply itself, so closing it cancels the attempt. */
export async function beginMcpSignIn(rpc: Rpc, name: string) {
  const completed = completionOf(rpc, 'mcpServer/oauthLogin/completed');
  const { authorizationUrl } = await rpc.request('mcpServer/oauth/login', { name });
  return { url: authorizationUrl, completed };
}
