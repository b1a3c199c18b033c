/** An error whose message is written for the user. No other error's message is ever shown. */
export class Problem extends Error {}

/** What to say when the page cannot fetch a part of the viewer, or a file that the command serves. */
export const serverGone: string =
  "the viewer's server does not answer. If the plumbcam command has stopped, start it again, then reload this page";

/** Why `error` ended the reading of a file in `format`. The console gets an error that was not written for the user. */
export function causeOf(error: unknown, format: string): string {
  if (error instanceof Problem) return error.message;
  console.warn(error);
  const exhausted = error instanceof RangeError && /allocation failed/i.test(error.message);
  return exhausted
    ? 'it needs more memory than the browser gives'
    : `the file is truncated, damaged or not ${format}. Export it again`;
}

/** The first few of `names`, and how many more there are. */
export function listed(names: Iterable<string>): string {
  const all = [...new Set(names)];
  return all.slice(0, 3).join(', ') + (all.length > 3 ? ` and ${all.length - 3} more` : '');
}
