/** Each language, with the other names and file extensions that stand for it. */
const NAMES = {
  c: ['h'],
  cpp: ['c++', 'cc', 'cxx', 'hpp'],
  csharp: ['cs', 'c#'],
  css: [],
  dart: [],
  diff: ['patch'],
  docker: ['dockerfile'],
  elixir: ['ex', 'exs'],
  go: ['golang'],
  graphql: ['gql'],
  hcl: ['tf', 'terraform'],
  html: ['htm'],
  ini: [],
  java: [],
  jsonc: ['json', 'json5', 'jsonl'],
  kotlin: ['kt', 'kts'],
  lua: [],
  make: ['makefile', 'mk'],
  markdown: ['md'],
  php: [],
  powershell: ['ps1', 'pwsh'],
  proto: ['protobuf'],
  python: ['py'],
  ruby: ['rb'],
  rust: ['rs'],
  scala: [],
  scss: [],
  shellscript: ['sh', 'bash', 'zsh', 'shell'],
  sql: [],
  swift: [],
  toml: [],
  tsx: ['js', 'jsx', 'mjs', 'cjs', 'javascript'],
  typescript: ['ts', 'mts', 'cts'],
  xml: ['svg'],
  yaml: ['yml'],
  zig: [],
};

export type Language = keyof typeof NAMES;

const BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([language, names]) =>
    [language, ...names].map((name) => [name, language as Language]),
  ),
);

/** For a file's path, or the name after a code fence. */
export const languageOf = (pathOrName: string): Language | undefined =>
  BY_NAME.get(
    pathOrName
      .split(/[./\\]/)
      .at(-1)
      ?.toLowerCase() ?? '',
  );
