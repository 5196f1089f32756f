const FIRST_PORT = 20_000;
const BLOCK_SIZE = 10;
const LAST_BLOCK = 65_520;

/** The first port of the lowest block that is not in `taken`. */
export function freePortBlock(taken: number[]): number {
  const blocks = new Set(taken);
  for (let port = FIRST_PORT; port <= LAST_BLOCK; port += BLOCK_SIZE) {
    if (!blocks.has(port)) return port;
  }
  throw new Error('Every block of ports belongs to an agent. Remove some agents first.');
}
