import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commitFiles, git } from '../../../support/repository.js';
import { landingFleet, read } from './support.js';

const hasLfs = spawnSync('git', ['lfs', 'version']).status === 0;

const contents = (folder) => ['a.bin', 'b.bin', 'new.bin'].map((name) => read(folder, name));

test.skipIf(!hasLfs)(
  'a Git LFS file is restored as its bytes, and lands as a pointer',
  async () => {
    const weft = await landingFleet({}, { check: 'grep -q second a.bin && grep -q kept b.bin' });
    git(weft.root, 'lfs', 'install', '--local');
    git(weft.root, 'lfs', 'track', '*.bin');
    commitFiles(weft.root, { 'a.bin': 'first\0', 'b.bin': 'kept\0' });
    const id = await weft.worker('Edit', { 'a.bin': 'second\0', 'new.bin': 'new\0' });
    await weft.api.review.refresh({ id });
    expect(await weft.changed(id)).toEqual(['a.bin', 'new.bin']);

    await weft.api.removal.remove({ id });
    await weft.api.removal.restore({ id });
    expect(contents(weft.agent(id).cwd)).toEqual(['second\0', 'kept\0', 'new\0']);

    expect(await weft.land(id)).toMatchObject({ status: 'landed', check: 'passed' });
    expect(contents(weft.root)).toEqual(['second\0', 'kept\0', 'new\0']);
    expect(git(weft.root, 'show', 'main:new.bin')).toMatch(/^version .*\noid sha256:/);
    expect(git(weft.root, 'status', '--porcelain')).toBe('');
    expect(await weft.changed(id)).toEqual([]);

    await weft.api.landings.undo({ id });
    expect(read(weft.root, 'a.bin')).toBe('first\0');
  },
);
