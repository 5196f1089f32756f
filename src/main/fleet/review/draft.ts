import { IMAGES_SUFFIX } from '../../../shared/fleet.js';
import type { Subject } from './subject.js';

interface Draft {
  text: string;
  images: string[];
}

const GAP = '\n\n';

function read({ agent, services }: Subject): Draft {
  const { drafts } = services.summary.state;
  const images = drafts[agent.id + IMAGES_SUFFIX] ?? '';
  return { text: drafts[agent.id] ?? '', images: images.split('\n').filter(Boolean) };
}

async function save({ agent, services: { preferences } }: Subject, { text, images }: Draft) {
  await Promise.all([
    preferences.saveDraft(agent.id, text),
    preferences.saveDraft(agent.id + IMAGES_SUFFIX, images.join('\n')),
  ]);
}

/** Puts a prompt ahead of whatever is typed already. */
export function addToDraft(subject: Subject, prompt: Draft): Promise<void> {
  const { text, images } = read(subject);
  return save(subject, {
    text: [prompt.text, text].filter(Boolean).join(GAP),
    images: [...new Set([...prompt.images, ...images])],
  });
}

/** Takes it out again, unless it has been edited. */
export async function takeFromDraft(subject: Subject, prompt: Draft): Promise<void> {
  const { text, images } = read(subject);
  const lead = prompt.text + GAP;
  if (!(text + GAP).startsWith(lead)) return;
  await save(subject, {
    text: text.slice(lead.length),
    images: images.filter((name) => !prompt.images.includes(name)),
  });
}
