import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** Every name, mode and byte under `folder`, less `.git`. Names have a character for each byte. */
export function readFolder(folder: string, inner = ''): Record<string, string> {
  const locate = (path: string) =>
    Buffer.concat([Buffer.from(folder), Buffer.from(path, 'latin1')]);
  const names = readdirSync(locate(inner), 'latin1').filter((name) => name !== '.git');
  return Object.fromEntries(
    names.flatMap((name) => {
      const path = `${inner}/${name}`;
      const stats = lstatSync(locate(path));
      if (stats.isDirectory())
        return [[path, 'folder'], ...Object.entries(readFolder(folder, path))];
      const read = stats.isSymbolicLink() ? readlinkSync : readFileSync;
      return [[path, `${stats.mode.toString(8)} ${read(locate(path), 'latin1')}`]];
    }),
  );
}
