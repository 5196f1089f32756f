/** A repository's place on the web. It holds nothing of a remote's user name or password. */
export interface Forge {
  /** Any host that is not named after the other two is taken for a GitHub. */
  kind: 'github' | 'gitlab' | 'bitbucket';
  origin: string;
  /** Such as `owner/name`. */
  path: string;
}

const SCP_STYLE = /^(?:[^/]*@)?([^/:@]{2,}):(?!\/\/)(.+)$/;
const ON_THE_WEB = /^https?:$/;
const OVER_SSH = /^(ssh|git|git\+ssh):$/;
const SSH_NAMES = /^(?:(?:alt)?ssh\.)?(github\.com|gitlab\.com|bitbucket\.org)(?:-[\w-]+)?$/;

/** Undefined for a folder, and for an alias that only ssh can resolve. */
export function forgeOf(remoteUrl: string): Forge | undefined {
  const address = remoteUrl.replace(SCP_STYLE, 'ssh://$1/$2');
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, origin, pathname } = new URL(address);
  const isWeb = ON_THE_WEB.test(protocol);
  const path = pathname.replaceAll(/^\/+|(\.git)?\/*$/g, '');
  // An `@` in the path is the end of a password that had a slash in it.
  if (!path.includes('/') || path.includes('@')) return undefined;
  if (!isWeb && !(OVER_SSH.test(protocol) && hostname.includes('.'))) return undefined;
  const kind = (['gitlab', 'bitbucket'] as const).find((name) => hostname.includes(name));
  const host = hostname.replace(SSH_NAMES, '$1');
  return { kind: kind ?? 'github', origin: isWeb ? origin : `https://${host}`, path };
}

const inPath = (branch: string) => branch.split('/').map(encodeURIComponent).join('/');

/** The page on which a pull request for `head` is opened. */
export function compareUrl({ kind, origin, path }: Forge, base: string, head: string): string {
  const home = `${origin}/${path}`;
  const [source, target] = [encodeURIComponent(head), encodeURIComponent(base)];
  switch (kind) {
    case 'github':
      return `${home}/compare/${inPath(base)}...${inPath(head)}?expand=1`;
    case 'gitlab':
      return `${home}/-/merge_requests/new?merge_request%5Bsource_branch%5D=${source}&merge_request%5Btarget_branch%5D=${target}`;
    case 'bitbucket':
      return `${home}/pull-requests/new?source=${source}&dest=${target}`;
  }
}
