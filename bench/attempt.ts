/** One row's failure is told at once and fails the command, but leaves the other rows to run. */
export async function attempt<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
  console.error(`${Math.round(process.uptime()).toString().padStart(4)} s  ${name}`);
  try {
    return await work();
  } catch (error) {
    console.error(`Failed: ${name}\n`, error);
    process.exitCode = 1;
    return undefined;
  }
}
