/** Runs a three.js loader, whose own errors on a broken file (a TypeError, say) would tell a user nothing. */
export function parseAs<T>(format: string, parse: () => T): T {
  try {
    return parse();
  } catch (cause) {
    const detail = (cause instanceof Error ? cause.message : String(cause)).replace(/^THREE\.\w+: |\.$/g, '');
    throw new Error(`the file is truncated, damaged or not ${format} (${detail})`, { cause });
  }
}
