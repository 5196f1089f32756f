import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testFleet } from '../support/fleet.js';

test('an agent goes on after Codex was killed between making its thread’s file and writing it', async () => {
  const first = await testFleet();
  const id = await first.finish('Lost');
  await first.fleet.close();
  const codexHome = first.env.CODEX_HOME;
  for (const name of readdirSync(codexHome, { recursive: true, encoding: 'utf8' })) {
    if (name.includes('rollout-')) truncateSync(join(codexHome, name));
    else if (name.includes('.sqlite')) rmSync(join(codexHome, name));
  }
  const record = join(first.home, 'state', 'agents', `${id}.json`);
  writeFileSync(
    record,
    readFileSync(record, 'utf8').replace('"hasHistory": true', '"hasHistory": false'),
  );

  const weft = await first.open();
  expect(await weft.items(id)).toEqual([]);
  await weft.say(id, 'Again');
  expect(await weft.texts(id, 'message')).toEqual(['Again']);
});
