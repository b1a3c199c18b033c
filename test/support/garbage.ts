import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect } from 'vitest';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/**
 * Expects each named object to be collected. V8 holds whatever a function has seen while it optimises that function in
 * the background, so one collection is not always enough.
 */
export async function expectCollected(references: Record<string, WeakRef<object>>) {
  const stillHeld = () => {
    collect();
    return Object.keys(references).filter((name) => references[name].deref());
  };
  await expect.poll(stillHeld, { timeout: 20_000 }).toEqual([]);
}
