/** The same cases on every run. Set PLUMBCAM_SEED and PLUMBCAM_RUNS to search further. */
export const settings = (numRuns: number) => ({
  seed: Number(process.env.PLUMBCAM_SEED ?? 1),
  numRuns: Number(process.env.PLUMBCAM_RUNS ?? numRuns),
});
