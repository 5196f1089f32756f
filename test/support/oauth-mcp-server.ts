import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

const TOKEN = 'made-up-token';

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'vault', version: '1.0.0' },
  }),
  'tools/list': () => ({ tools: [{ name: 'peek', inputSchema: { type: 'object' } }] }),
};

/** An MCP server on loopback behind OAuth. Its sign-in page agrees at once, unless `isDenying`. */
export async function startOAuthMcpServer() {
  let challenge: string | null = null;
  const state = { isDenying: false };

  async function answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, origin);
    const body = await text(request);
    const json = (value: object, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

    if (pathname.startsWith('/.well-known/oauth-protected-resource')) {
      return json({ resource: `${origin}/mcp`, authorization_servers: [origin] });
    }
    if (pathname.startsWith('/.well-known/oauth-authorization-server')) {
      return json({
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      });
    }
    if (pathname === '/register') return json({ ...JSON.parse(body), client_id: 'codex' }, 201);
    if (pathname === '/authorize') {
      challenge = searchParams.get('code_challenge');
      const back = new URL(searchParams.get('redirect_uri')!);
      back.searchParams.set('state', searchParams.get('state')!);
      if (state.isDenying) back.searchParams.set('error', 'access_denied');
      else back.searchParams.set('code', 'made-up-code');
      return response.writeHead(302, { location: back.href }).end();
    }
    if (pathname === '/token') {
      const verifier = new URLSearchParams(body).get('code_verifier') ?? '';
      return createHash('sha256').update(verifier).digest('base64url') === challenge
        ? json({ access_token: TOKEN, token_type: 'Bearer', expires_in: 3600 })
        : json({ error: 'invalid_grant' }, 400);
    }
    if (pathname !== '/mcp') return response.writeHead(404).end();
    if (request.headers.authorization !== `Bearer ${TOKEN}`) {
      const hint = `Bearer resource_metadata="${origin}/.well-known/oauth-protected-resource"`;
      return response.writeHead(401, { 'www-authenticate': hint }).end();
    }
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    const result = RESULTS[method]?.(params);
    const error = { code: -32601, message: 'Method not found' };
    return json({ jsonrpc: '2.0', id, ...(result ? { result } : { error }) });
  }

  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    state,
    /** For a Codex home's `config`. The token stays in that home, out of the user's keyring. */
    config: `mcp_oauth_credentials_store = "file"\n[mcp_servers.vault]\nurl = "${origin}/mcp"\n`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
