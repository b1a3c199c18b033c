/** Runs a three.js loader, whose own errors on a broken file (a TypeError, say) would tell a user nothing. */
export async function parseAs<T>(format: string, parse: () => T | Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch (cause) {
    // The Draco worker rejects with its message, which has an `error`.
    const { message, error } = Object(cause) as { message?: string; error?: string };
    const detail = String(message ?? error ?? cause).replace(/^THREE\.\w+: |\.$/g, '');
    throw new Error(`the file is truncated, damaged or not ${format} (${detail})`, { cause });
  }
}
