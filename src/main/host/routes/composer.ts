import type { Place } from '../../../shared/api/composer.js';
import { searchFiles } from '../../codex/file-search.js';
import { addAttachment, readAttachment } from '../../fleet/composer/attachments.js';
import { recallPrompts, rememberPrompt } from '../../fleet/composer/prompt-history.js';
import { usableSkills } from '../../fleet/composer/skills.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { api } from './api.js';

const route = api.composer;

export function composerRoutes({ agents, pool, projects, store }: OpenFleet) {
  const folderOf = (place: Place) =>
    'agentId' in place
      ? agents.get(place.agentId).state.view.cwd
      : projects.get(place.projectId).path;

  return {
    attach: route.attach.handler(async ({ input }) => ({
      name: await addAttachment(store.home, Buffer.from(input.base64, 'base64')),
    })),
    image: route.image.handler(async ({ input }) => ({
      base64: (await readAttachment(store.home, input.name)).toString('base64'),
    })),
    files: route.files.handler(({ input: { place, query } }) =>
      pool.read((rpc) => searchFiles(rpc, folderOf(place), query)),
    ),
    skills: route.skills.handler(async ({ input }) => {
      const skills = await usableSkills(pool, folderOf(input.place));
      return skills.map(({ name, description }) => ({ name, description }));
    }),
    remember: route.remember.handler(({ input }) => rememberPrompt(store, input.box, input.text)),
    recall: route.recall.handler(({ input }) => recallPrompts(store, input.box)),
  };
}
