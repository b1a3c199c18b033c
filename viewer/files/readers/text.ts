/** The lines of a text file, whichever way they end. */
export function linesOf(bytes: ArrayBuffer | Uint8Array): string[] {
  const text = new TextDecoder().decode(bytes);
  // Some exporters end with a NUL, so only the start is looked at.
  if (text.slice(0, 16).includes('\0')) throw new Error('it is not UTF-8 text');
  return text.replace(/\0+$/, '').split(/\r\n?|\n/);
}

/** An error about the line at `index`, counted from 0. */
export function lineError(index: number, cause: string): Error {
  return new Error(`line ${index + 1}: ${cause}`);
}

/** The value of a word on the line at `index`. `parseFloat` would read "1,5" as 1 and say nothing. */
export function numberOn(index: number, word: string | undefined): number {
  if (word === undefined) throw lineError(index, 'a number is missing, so the file may be truncated');
  const value = Number(word);
  if (word && Number.isFinite(value)) return value;
  const advice = /[,;]/.test(word) ? '; write decimal points, and spaces between numbers' : '';
  throw lineError(index, `"${word.slice(0, 40)}" is not a number${advice}`);
}
