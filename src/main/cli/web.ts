import {
  apiOver,
  Client,
  dataFolder,
  type Destination,
  onQuitSignal,
  pageQuery,
} from '../client/index.js';
import { fail } from './exit.js';

/**
 * Prints the app's address and returns a one-time address for a browser's command line.
 * If no host was running, this process stays behind as the host.
 */
export async function serveOnWeb(destination: Destination, port: number): Promise<string> {
  const client = new Client(dataFolder());
  onQuitSignal(() => {
    void client
      .close()
      .catch(fail)
      .finally(() => process.exit());
  });
  try {
    const link = await client.connect(destination.host);
    const { url, launchUrl } = await apiOver(link).web.serve({ port });
    const query = pageQuery(destination);
    console.log(url + query);
    if (client.isHosting) {
      console.error('Agents keep running when the tab is closed. Press Ctrl+C to quit.');
    } else if (link.greeting.isBackground) {
      // With no client, that host would exit before a browser came.
      console.error('Weft runs in the background. Press Ctrl+C to let it exit once it is idle.');
    } else {
      console.error('Weft was already running, and serves this address until it quits.');
      await client.close();
    }
    return launchUrl + query;
  } catch (error) {
    await client.close();
    throw error;
  }
}
