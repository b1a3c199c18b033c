import { scaled } from '../support/depth.js';

/**
 * fast-check's settings for a property that the deep run tries `deepRuns` times. The quick run tries a quarter as many,
 * and the same ones each time. PLUMBCAM_SEED and PLUMBCAM_RUNS choose others.
 */
export const settings = (deepRuns: number) => ({
  seed: Number(process.env.PLUMBCAM_SEED ?? 1),
  numRuns: Number(process.env.PLUMBCAM_RUNS ?? scaled(Math.ceil(deepRuns / 4), deepRuns)),
});
