/** Whether this is the deep run. `.ci/deep` sets PLUMBCAM_DEEP; a test for that run alone is `test.runIf(isDeep)`. */
export const isDeep = process.env.PLUMBCAM_DEEP === '1';

/** Picks a run's length, or its list of cases: the first for the quick run, and the second for the deep one. */
export const scaled = <T>(quick: T, deep: T): T => (isDeep ? deep : quick);
