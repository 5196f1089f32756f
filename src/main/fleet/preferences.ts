import { z } from 'zod';
import { DEFAULT_SETTINGS, type Settings, settingsSchema } from '../../shared/settings.js';
import type { Store } from '../store/store.js';
import type { Summary } from './summary.js';

/** Keeps the user's settings and drafts on disk and in the summary. */
export class Preferences {
  readonly #store: Store;
  readonly #summary: Summary;

  constructor(store: Store, summary: Summary) {
    this.#store = store;
    this.#summary = summary;
  }

  async load(): Promise<void> {
    const [stored, keys] = await Promise.all([
      this.#settingsFile().read(),
      this.#store.list('drafts'),
    ]);
    this.#summary.change({ settings: { ...DEFAULT_SETTINGS, ...stored } });
    await Promise.all(
      keys.map(async (key) => {
        const text = (await this.#draftFile(key).read()) ?? '';
        this.#summary.publish({ type: 'draft', key, text });
      }),
    );
  }

  async changeSettings(changes: Partial<Settings>): Promise<void> {
    const settings = { ...this.#summary.state.settings, ...changes };
    this.#summary.change({ settings });
    await this.#settingsFile().write(settings);
  }

  async saveDraft(key: string, text: string): Promise<void> {
    this.#summary.publish({ type: 'draft', key, text });
    const file = this.#draftFile(key);
    await (text === '' ? file.remove() : file.write(text));
  }

  #settingsFile() {
    return this.#store.file('settings', settingsSchema.partial());
  }

  #draftFile(key: string) {
    return this.#store.file(`drafts/${key}`, z.string());
  }
}
