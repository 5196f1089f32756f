import { stripVTControlCharacters } from 'node:util';

const LOOPBACK_URL =
  /https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):\d{1,5}(?:\/[^\s"'<>()]*)?(?=[\s"'<>(),]|\.(?:\s|$)|$)/g;

/** The loopback address that a server printed: the first on `port`, or else the first of all. */
export function printedUrl(output: string, port: number): URL | undefined {
  const urls = (stripVTControlCharacters(output).match(LOOPBACK_URL) ?? [])
    .map((url) => url.replace(/\/\/(0\.0\.0\.0|\[::\])/, '//localhost').replace(/[.,]$/, ''))
    .filter((url) => URL.canParse(url))
    .map((url) => new URL(url));
  return urls.find((url) => url.port === String(port)) ?? urls[0];
}
