/// <reference types="electron-vite/node" />
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { protocol } from 'electron';
import { PAGE_HEADERS, rendererFolder } from '../client/index.js';

const SCHEME = 'weft';
const BUILT_PAGE = `${SCHEME}://app/`;

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

const devServer = import.meta.env.DEV ? process.env.ELECTRON_RENDERER_URL : undefined;

export const PAGE_URL = devServer ? new URL(devServer).href : BUILT_PAGE;

export const isOwnPage = (url = ''): boolean => url.split(/[?#]/, 1)[0] === PAGE_URL;

/** Has to run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

async function readPageFile(url: string): Promise<Response> {
  const folder = rendererFolder();
  const { pathname } = new URL(url);
  const file = join(folder, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
  if (!url.startsWith(BUILT_PAGE) || !file.startsWith(folder + sep)) {
    throw new Error(`${url} is not part of the page.`);
  }
  // With the packaged app's fuses, a `file:` URL cannot reach into its archive.
  const type = CONTENT_TYPES[extname(file)] ?? 'application/octet-stream';
  return new Response(await readFile(file), { headers: { 'content-type': type, ...PAGE_HEADERS } });
}

export function servePage(): void {
  protocol.handle(SCHEME, ({ url }) =>
    readPageFile(url).catch(() => new Response(null, { status: 404 })),
  );
}
