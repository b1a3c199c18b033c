import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { Problem } from './problem.js';

/** The text of a file, decoded as `FileReader.readAsText` does it, which Node lacks. */
export function textOf(bytes: ArrayBuffer | Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** The lines of a text file, whichever way they end. */
export function linesOf(bytes: ArrayBuffer | Uint8Array): string[] {
  const text = textOf(bytes);
  // Some exporters end with NULs, so only the start is looked at.
  if (text.slice(0, 16).includes('\0')) throw new Problem('it is not text that the viewer reads. Save it as UTF-8');
  let end = text.length;
  while (text[end - 1] === '\0') end--;
  return text.slice(0, end).split(/\r*\n|\r/);
}

/** A problem with the line at `index`, counted from 0. */
export function lineProblem(index: number, cause: string): Problem {
  return new Problem(`line ${index + 1}: ${cause.replace(/\p{Cc}/gu, '\ufffd')}`);
}
