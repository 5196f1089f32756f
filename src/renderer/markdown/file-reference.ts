import { languageOf } from '../highlight/languages.js';

export interface FileReference {
  path: string;
  line?: number;
}

const MAX_LENGTH = 1000;
/** Such as `:12`, `:12:5`, `:12-20` and `#L12-L20`. */
const PLACE = /(?::|#L)(\d{1,8})(?:[:C-]L?\d+)*$/;
const SCHEME_OR_HOST = /^(?:[a-z][a-z\d+.-]+:|[/\\]{2}|#)/i;
const CLIMBS = /(?:^|[/\\])\.\.(?:[/\\]|$)/;
const LOOKS_LIKE_FILE = /^(?:[a-z]:)?[\p{L}\p{N}_.@+/\\[\]()$-]*[\p{L}\p{N}_\]]\.[a-z][a-z\d]*$/iu;

function parse(text: string): FileReference | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const place = PLACE.exec(text);
  const path = text.slice(0, place?.index);
  if (path === '' || SCHEME_OR_HOST.test(path) || CLIMBS.test(path)) return undefined;
  return { path, line: Number(place?.[1]) || undefined };
}

function decoded(href: string) {
  try {
    return decodeURIComponent(href);
  } catch {
    return href;
  }
}

export const fileOfLink = (href: string): FileReference | undefined => parse(decoded(href));

/** `order.paid` is no file, so a bare name needs the extension of a known language. */
export function fileOfCode(code: string): FileReference | undefined {
  const file = parse(code);
  if (!file || !LOOKS_LIKE_FILE.test(file.path)) return undefined;
  return /[/\\]/.test(file.path) || languageOf(file.path) ? file : undefined;
}
