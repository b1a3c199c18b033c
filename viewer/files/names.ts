// How one file names another. The command and the page share these rules, so that the page finds what the command serves.

/** The part of `path` after its last slash or backslash. */
export function nameOf(path: string): string {
  return path.slice(folderOf(path).length);
}

/** The part of `path` up to and including its last slash or backslash. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** A form of `name` that is the same whichever system spelled it: Windows ignores case, and macOS splits off accents. */
export function fold(name: string): string {
  return name.normalize('NFC').toLowerCase().replace(/\s+/g, ' ');
}

/** `path` without its empty, `.` and `..` steps, other than any `..` that leads out of it. */
export function normalize(path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === '..' && steps.length && steps.at(-1) !== '..') steps.pop();
    else if (step && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** `reference` with its percent escapes decoded, which glTF and Collada ask for and not every exporter writes. */
export function unescaped(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}

/**
 * Where `reference` may lie, relative to the model's folder, likeliest first. Exporters often write a path on the
 * author's disk, so each shorter tail of it is a candidate too.
 */
export function candidatesFor(reference: string): string[] {
  const tails = [reference, unescaped(reference)].flatMap((spelling) => {
    // No real path is deeper, and the tails of a long one would fill the memory.
    const steps = normalize(spelling.trim()).split('/').slice(-32);
    return steps.map((_, start) => steps.slice(start));
  });
  return [...new Set(tails.sort((a, b) => b.length - a.length).map((steps) => steps.join('/')))];
}
