import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export type ScriptedAccount = 'chatgpt' | 'api-key' | 'signed-out';

const base64Json = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** Unsigned tokens that only the scripted server will ever see. */
export function madeUpTokens() {
  const claims = {
    email: 'demo@example.invalid',
    exp: 4_000_000_000,
    'https://api.openai.com/auth': {
      chatgpt_plan_type: 'pro',
      chatgpt_account_id: 'test',
      chatgpt_user_id: 'test',
    },
  };
  const token = `${base64Json({ alg: 'none' })}.${base64Json(claims)}.unsigned`;
  return { id_token: token, access_token: token, refresh_token: 'made-up', account_id: 'test' };
}

export async function writeAccount(home: string, account: Exclude<ScriptedAccount, 'signed-out'>) {
  const auth =
    account === 'chatgpt'
      ? { auth_mode: 'chatgpt', tokens: madeUpTokens(), last_refresh: new Date().toISOString() }
      : { OPENAI_API_KEY: 'made-up' };
  await writeFile(join(home, 'auth.json'), JSON.stringify(auth));
}

/** Points a Codex home at the scripted model and returns the environment that selects it. */
export async function writeCodexHome(
  home: string,
  modelUrl: string,
  { account = 'chatgpt', config = '' }: { account?: ScriptedAccount; config?: string } = {},
): Promise<Record<string, string>> {
  await mkdir(home, { recursive: true });
  await writeFile(
    join(home, 'config.toml'),
    `openai_base_url = "${modelUrl}/v1"
chatgpt_base_url = "${modelUrl}/backend-api"
cli_auth_credentials_store = "file"
check_for_update_on_startup = false
${config}
[analytics]
enabled = false
[features]
plugins = false
apps = false
remote_plugin = false
enable_request_compression = false
`,
  );
  if (account !== 'signed-out') await writeAccount(home, account);
  return {
    CODEX_HOME: home,
    CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${modelUrl}/oauth/token`,
    CODEX_REVOKE_TOKEN_URL_OVERRIDE: `${modelUrl}/oauth/revoke`,
    CODEX_APP_SERVER_LOGIN_ISSUER: modelUrl,
  };
}
