import type { Api } from '../../../shared/contract.js';
import { apiOver, Client, dataFolder } from '../../client/index.js';

/**
 * Takes the place of `FormData`, which oRPC compares each message with. Node would load all of
 * `fetch` for the real one, which is a fifth of the time of `weft ls`.
 */
function NoFormData(): never {
  throw new Error('A command cannot send files to the host.');
}

/** Lends `work` the API of the running host, or of one started in the background. */
export async function withApi<T>(work: (api: Api) => Promise<T>): Promise<T> {
  Object.assign(globalThis, { FormData: NoFormData });
  const client = new Client(dataFolder(), 'background');
  const link = await client.connect('local');
  try {
    return await work(apiOver(link));
  } catch (error) {
    if (link.isOpen) throw error;
    throw new Error('Weft quit while this command ran. `weft ls` shows where the agents stand.', {
      cause: error,
    });
  } finally {
    // Every request has had its answer, so there is no need to wait for a busy host's goodbye.
    link.terminate();
    await client.close();
  }
}
