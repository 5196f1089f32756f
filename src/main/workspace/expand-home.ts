import { homedir } from 'node:os';

/** No shell expands a `~` that comes from a text box, a service file or a quoted value. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());
