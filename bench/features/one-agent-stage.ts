import { once } from 'node:events';
import { join } from 'node:path';
import { run, runOutsideSandbox, say, type Script } from '../../src/main/demo/script.js';
import type { Agent } from '../../src/shared/agent.js';
import { makeForge } from '../../test/support/forge.js';
import { commitFiles, writeFiles } from '../../test/support/repository.js';
import type { Generated } from '../generated.js';
import { storeLongThread, withEarlierTurns } from '../subjects/long-thread.js';
import { answerTo, withWeft, withWorld } from '../subjects/weft.js';
import { type Stage, withDoors } from './stage.js';
import type { Size } from './suite.js';

export const HANG = 'Hang';
export const ASK = 'Ask';
const EDIT = 'Edit from ';

const COMMANDS = {
  setup: 'echo Ready',
  check: 'echo Passed',
  run: 'echo Serving',
  teardown: 'echo Gone',
};

const script: Script = async function* ({ prompt, signal }) {
  if (prompt === HANG) await once(signal, 'abort');
  if (prompt === ASK) yield runOutsideSandbox('echo Allowed', 'It has to.');
  if (prompt.startsWith(EDIT)) yield run(`cp -R '${prompt.slice(EDIT.length)}/.' .`);
  yield say(answerTo(prompt));
};

/** One agent with a long thread in a large repository, whose last turn changed many files. */
export interface AgentStage extends Stage {
  id: string;
  agent: Agent;
  size: Size;
  input: Generated;
  paths: string[];
}

export function withOneAgent(
  size: Size,
  input: Generated,
  work: (stage: AgentStage) => Promise<void>,
): Promise<void> {
  return withWorld(withEarlierTurns(input.prose(3), script), async (world) => {
    const forge = makeForge(world.folder);
    Object.assign(world.env, forge.env);
    const paths = input.paths(size.files);
    const edits = join(world.folder, 'edits');
    const files = { ...input.sources(paths, 50), 'weft.json': JSON.stringify(COMMANDS) };
    commitFiles(world.repository, files);
    forge.connect(world.repository);
    writeFiles(edits, input.sources(paths.slice(0, size.changedFiles), 50));
    await withWeft(world, async ({ api, projectId }) => {
      await api.projects.confirm({ id: projectId });
      // The check has rows of its own, and would otherwise run into the others.
      await api.projects.configure({ id: projectId, checkWhen: 'landing' });
    });
    const id = await storeLongThread(world, size.turns);
    await withDoors(world, async (stage) => {
      await stage.api.agents.send({ id, text: EDIT + edits });
      const agent = await stage.until(
        id,
        ({ status, changes }) => status === 'done' && changes?.files === size.changedFiles,
      );
      await work({ ...stage, id, agent, size, input, paths });
    });
  });
}
