export interface Resumption {
  executable: string;
  threadId: string;
  cwd: string;
  /** Set when Weft's Codex does not use the default one. */
  codexHome?: string;
}

/** A backslash is kept outside the quotes, where fish reads it as sh does. */
const forShell = (word: string) =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replace(/['\\]/g, String.raw`'\$&'`)}'`;

/** PowerShell takes typographic quotes for plain ones. */
const forPowerShell = (word: string) => `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;

/** What to paste into a terminal to continue a thread: PowerShell on Windows, else any Unix shell. */
export function resumeCommand(resumption: Resumption, platform = process.platform): string {
  const { executable, threadId, cwd, codexHome } = resumption;
  if (platform === 'win32') {
    const home = codexHome ? `$env:CODEX_HOME = ${forPowerShell(codexHome)}; ` : '';
    const [codex, folder, id] = [executable, cwd, threadId].map(forPowerShell);
    return `${home}& ${codex} --cd ${folder} resume ${id}`;
  }
  const home = codexHome ? `CODEX_HOME=${forShell(codexHome)} ` : '';
  return home + [executable, '--cd', cwd, 'resume', threadId].map(forShell).join(' ');
}
