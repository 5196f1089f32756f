import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Store } from '../../../src/main/store/store.js';
import { writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const schema = z.object({ text: z.string() });

function open(home = scratchFolder()) {
  const notices: string[] = [];
  const store = new Store(home, (message) => notices.push(message));
  const folder = join(home, 'state', 'agents');
  const file = store.file('agents/a', schema);
  return { home, store, notices, folder, file, path: join(folder, 'a.json') };
}

test('a value survives a restart', async () => {
  const { home, file } = open();
  expect(await file.read()).toBeUndefined();
  await file.write({ text: '你😀é\u2028' });
  const { store, file: reopened, notices } = open(home);
  expect(await reopened.read()).toEqual({ text: '你😀é\u2028' });
  expect(await store.list('agents')).toEqual(['a']);
  expect(await store.list('nothing')).toEqual([]);
  expect(notices).toEqual([]);
});

test('nothing that is saved later gets ahead of a file that is to be written first', async () => {
  const { home, store, file } = open();
  await file.write({ text: 'Earlier' });
  const long = { text: 'x'.repeat(20_000_000) };
  const writing = store.writeFirst(store.file('first', schema), long);
  await file.write({ text: 'Later' });
  expect(existsSync(join(home, 'state', 'first.json'))).toBe(true);
  await writing;
});

test.skipIf(process.platform === 'win32')('only the user can read the state', async () => {
  const { store, file, path, folder } = open();
  await file.write({ text: 'private' });
  await store.flush();
  const modes = [path, `${path}.bak`, folder, join(folder, '..')].map(
    (entry) => statSync(entry).mode & 0o777,
  );
  expect(modes).toEqual([0o600, 0o600, 0o700, 0o700]);
});

test('a burst of writes ends on the disk with the last value, and so does its copy', async () => {
  const { store, file, path } = open();
  await file.write({ text: 'before' });
  const [first] = ['1', '2', '3'].map((text) => file.write({ text }));
  await first;
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({ version: 1, data: { text: '3' } });
  await store.flush();
  expect(readFileSync(`${path}.bak`)).toEqual(readFileSync(path));
});

test('writes and removals keep their order, and flush waits for them', async () => {
  const { home, store, file, folder } = open();
  void file.write({ text: 'first' });
  void file.remove();
  void file.write({ text: 'last' });
  await store.flush();
  expect(await open(home).file.read()).toEqual({ text: 'last' });
  void file.write({ text: 'too late' });
  await file.remove();
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ['truncated', '{"version":1,"da'],
  ['empty', ''],
  ['zero-filled', '\0'.repeat(4096)],
  ['off its schema', '{"version":1,"data":{"text":7}}'],
])('a file that is %s is set aside, and the last good copy loads', async (_name, damage) => {
  const { home, store, file, path, folder } = open();
  await file.write({ text: 'older' });
  await file.write({ text: 'good' });
  await store.flush();
  writeFileSync(path, damage);

  const restarted = open(home);
  expect(await restarted.file.read()).toEqual({ text: 'good' });
  const aside = join(
    folder,
    readdirSync(folder).find((name) => name.includes('damaged')),
  );
  expect(readFileSync(aside, 'utf8')).toBe(damage);
  expect(restarted.notices).toEqual([expect.stringContaining(aside)]);

  const again = open(home);
  expect(await again.store.list('agents')).toEqual(['a']);
  expect(await again.file.read()).toEqual({ text: 'good' });
  expect(again.notices).toEqual([]);
});

test('a file written only once can be recovered too', async () => {
  const { home, file, path } = open();
  await file.write({ text: 'only' });
  await expect.poll(() => existsSync(`${path}.bak`)).toBe(true);
  writeFileSync(path, '');
  expect(await open(home).file.read()).toEqual({ text: 'only' });
});

test('with no good copy, the user is told so', async () => {
  const { file, folder, notices } = open();
  writeFiles(folder, { 'a.json': '{', 'a.json.bak': '{' });
  expect(await file.read()).toBeUndefined();
  expect(notices).toEqual([expect.stringContaining('no good copy')]);
});

test('a file saved by an editor with a BOM and CRLF is not damaged', async () => {
  const { file, folder } = open();
  writeFiles(folder, { 'a.json': '\uFEFF{"version":1,\r\n"data":{"text":"edited"}}\r\n' });
  expect(await file.read()).toEqual({ text: 'edited' });
});

test('a file from a newer version is neither read nor overwritten', async () => {
  const { file, folder, path } = open();
  const newer = '{"version":2,"data":[]}';
  writeFiles(folder, { 'a.json': newer });
  await expect(file.write({ text: 'old' })).rejects.toThrow('newer version of Weft');
  await expect(file.read()).rejects.toThrow('Update Weft');
  expect(readFileSync(path, 'utf8')).toBe(newer);
  expect(readdirSync(folder)).toEqual(['a.json']);
});

test('a failed write is reported, and a later one works', async () => {
  const { store, file, path, folder } = open();
  await file.write({ text: 'old' });
  await store.flush();
  renameSync(folder, `${folder}-away`);
  writeFileSync(folder, '');
  await expect(file.write({ text: 'new' })).rejects.toThrow(`Weft could not save ${path}`);
  rmSync(folder);
  renameSync(`${folder}-away`, folder);
  expect(await file.read()).toEqual({ text: 'old' });
  await file.write({ text: 'new' });
  expect(await file.read()).toEqual({ text: 'new' });
});

test('a save holds although its copy cannot be made', async () => {
  const { store, file, path } = open();
  mkdirSync(`${path}.bak`, { recursive: true });
  await file.write({ text: 'saved' });
  await store.flush();
  expect(await file.read()).toEqual({ text: 'saved' });
});
