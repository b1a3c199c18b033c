import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { errors } from './compare.js';
import { play } from './play.js';
import { call } from './tables.js';

export const referenceFolder = fileURLToPath(new URL('reference', import.meta.url));

/** Why plumbcam fails a case on purpose, if it does. Such a case still counts as failed. */
export function deviationOf({ args, options }) {
  const scaled = (args?.path ?? options?.path)?.keyframes?.some(({ scale }) => scale?.some((factor) => factor !== 1));
  return scaled ? 'a pose is rigid, so a path cannot scale the camera' : undefined;
}

export function loadTraces(folder: string) {
  const names = readdirSync(join(folder, 'traces')).filter((name) => name.endsWith('.json'));
  return names.sort().map((name) => JSON.parse(readFileSync(join(folder, 'traces', name), 'utf8')));
}

/** Replays a case. `failure` describes the first checkpoint that is out of tolerance. */
export function replay(folder: string, testCase, tolerance) {
  const worst = { position: 0, angle: 0 };
  try {
    const checkpoints = testCase.fn ? [{ want: testCase.expect, got: call(folder, testCase) }] : play(folder, testCase);
    for (const { step, want, got } of checkpoints) {
      for (const { field, kind, size } of errors(want, got, testCase.radius ?? 1)) {
        const where = step ? ` at step ${testCase.steps.indexOf(step)} (${step.op})` : '';
        if (size > tolerance[kind]) return { worst, failure: `${field} is off by ${size.toPrecision(2)}${where}` };
        worst[kind] = Math.max(worst[kind], size);
      }
    }
  } catch (error) {
    return { worst, failure: String(error) };
  }
  return { worst };
}
