// Usage: npx tsx test/faults/write-fixture.ts test/fixtures/<version>
// Run it for each release, and never again on the folder of one that is out.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { git } from '../support/repository.js';
import { isolatedEnv, makeScratch } from '../support/scratch.js';
import { ROOT, liveIn } from './lived-in.js';

const target = resolve(process.argv[2]!);
const { path: root, remove } = makeScratch();
Object.assign(process.env, isolatedEnv);
await liveIn(root);

const state = join('weft', 'state');
const attachments = join('weft', 'attachments');
rmSync(join(target, 'weft'), { recursive: true, force: true });
for (const name of readdirSync(join(root, state), { recursive: true, encoding: 'utf8' })) {
  if (!name.endsWith('.json')) continue;
  const text = readFileSync(join(root, state, name), 'utf8');
  mkdirSync(dirname(join(target, state, name)), { recursive: true });
  writeFileSync(join(target, state, name), text.replaceAll(root, ROOT));
}
cpSync(join(root, attachments), join(target, attachments), { recursive: true });
git(join(root, 'project'), 'bundle', 'create', join(target, 'project.bundle'), '--glob=refs/*');
remove();
