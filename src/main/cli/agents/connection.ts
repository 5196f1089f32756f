import type { Api } from '../../../shared/contract.js';
import { apiOver, Client, dataFolder } from '../../client/index.js';

/** Lends `work` the API of the running host, or of one started in the background. */
export async function withApi<T>(work: (api: Api) => Promise<T>): Promise<T> {
  const client = new Client(dataFolder(), 'background');
  const link = await client.connect('local');
  try {
    return await work(apiOver(link));
  } catch (error) {
    if (link.readyState === link.OPEN) throw error;
    throw new Error('Weft quit while this command ran. `weft ls` shows where the agents stand.', {
      cause: error,
    });
  } finally {
    await client.close();
  }
}
