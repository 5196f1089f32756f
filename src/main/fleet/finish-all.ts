/** Leaves none of the work running when it rejects. */
export async function finishAll(work: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}
