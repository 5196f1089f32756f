export const EXIT_CODES = { done: 0, failed: 1, wrongUsage: 2 } as const;

export function fail(message: string): void {
  console.error(`error: ${message}`);
  process.exitCode = EXIT_CODES.failed;
}
