import { madeUpTokens } from '../../src/main/demo/codex-home.js';

/** Routes for the scripted server that sign in with the code ABCD-1234, once it has been entered. */
export const deviceCodeRoutes = (isCodeEntered: () => boolean) => (path: string) => {
  if (path.endsWith('/deviceauth/usercode')) {
    return { device_auth_id: 'device', user_code: 'ABCD-1234', interval: '1' };
  }
  if (!isCodeEntered()) return undefined;
  if (path.endsWith('/oauth/token')) return madeUpTokens();
  if (!path.endsWith('/deviceauth/token')) return undefined;
  return { authorization_code: 'code', code_challenge: 'challenge', code_verifier: 'verifier' };
};
