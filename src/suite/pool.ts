/** Gives each lane the next job as it comes free, until the jobs run out or `shouldStop` says so. */
export async function drain<Lane, Job>(
  lanes: readonly Lane[],
  jobs: readonly Job[],
  work: (job: Job, lane: Lane, at: number) => Promise<void>,
  shouldStop: () => boolean,
): Promise<void> {
  let next = 0;
  const errors: unknown[] = [];
  await Promise.all(
    lanes.map(async (lane) => {
      while (next < jobs.length && errors.length === 0 && !shouldStop()) {
        const at = next++;
        await work(jobs[at]!, lane, at).catch((error: unknown) => errors.push(error));
      }
    }),
  );
  // Only now, so that the runs under way end properly.
  if (errors.length > 0) throw errors[0];
}
