import { homedir } from 'node:os';

/** A word is a run of quoted and bare pieces. Anything else that is not a space is a stray quote. */
const wordsIn = (line: string, escapes: boolean) =>
  escapes
    ? line.match(/(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+|\S/gs)
    : line.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+|\S/g);

function unquote(word: string, escapes: boolean): string {
  const pieces = escapes
    ? /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|(.)/gs
    : /'([^']*)'|"([^"]*)"|(?!)(.)|(.)/gs;
  const read = (_piece: string, single?: string, double?: string, escaped?: string, bare = '') => {
    if (/['"]/.test(bare) || (escapes && bare === '\\')) {
      throw new Error(`The command has a ${bare} that nothing follows or closes.`);
    }
    const [special] = /[|&;<>()$`]/.exec(bare) ?? /(?<!\\)[$`]/.exec(double ?? '') ?? [];
    if (special) {
      throw new Error(
        `Weft runs the command without a shell, so ${special} would do nothing here. Put it in single quotes to pass it to the far side, or move the command into a script.`,
      );
    }
    const inDouble = escapes ? double?.replaceAll(/\\([$`"\\])/g, '$1') : double;
    return single ?? inDouble ?? (escaped === '\n' ? '' : escaped) ?? bare;
  };
  const text = word.replaceAll(pieces, read);
  return /^~(\/|$)/.test(word) ? homedir() + text.slice(1) : text;
}

/** Splits as a shell would. On Windows a backslash is part of a path, and escapes nothing. */
export function splitCommand(line: string, platform = process.platform): [string, ...string[]] {
  const escapes = platform !== 'win32';
  const [file, ...args] = (wordsIn(line, escapes) ?? []).map((word) => unquote(word, escapes));
  if (!file) throw new Error('Enter a command, such as: ssh box weft connect');
  return [file, ...args];
}
