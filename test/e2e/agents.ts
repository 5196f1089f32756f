import { PassThrough } from 'node:stream';
import type { Locator } from '@playwright/test';
import { say, type Script } from '../../src/main/demo/script.js';
import type { App } from './support/app.js';
import { tileOf } from './support/fixtures.js';

export const echo: Script = async function* ({ prompt }) {
  yield say(`Heard: ${prompt}`);
};

/** Text that the model streams as the test writes it. */
export const liveText = () => new PassThrough({ encoding: 'utf8' });

export async function addAgent(app: App, title: string, prompt = title) {
  const project = await app.trustRepository();
  const { id } = await app.api.agents.create({ projectId: project.id, title, prompt });
  return { id, tile: tileOf(app.page, title) };
}

export const messageBox = (tile: Locator) => tile.getByRole('textbox', { name: 'Message' });

export const button = (within: Pick<Locator, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true });
