/** Runs `work` with stand-ins for globals that a page has and a worker lacks, which three.js's loaders count on. */
export function withGlobals<T>(standIns: Record<string, unknown>, work: () => T): T {
  Object.assign(globalThis, standIns);
  try {
    return work();
  } finally {
    for (const name of Object.keys(standIns)) Reflect.deleteProperty(globalThis, name);
  }
}
