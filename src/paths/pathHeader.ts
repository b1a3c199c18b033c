/** How a header says that a key is written. */
export interface Columns {
  /** Which of a key's numbers are its time, x, y, z, qx, qy, qz and qw. */
  order: number[];
  /** How many units of its time make a second. */
  timeRate: number;
}

/** OpenSceneGraph's own layout. */
export const USUAL_COLUMNS: Columns = { order: [0, 1, 2, 3, 4, 5, 6, 7], timeRate: 1 };

const TIME = /^(t|time|timestamp|secs?|seconds)$/;
const TIME_RATES: [RegExp, number][] = [
  [/^(ms|msec|millis|milliseconds)$/, 1e3],
  [/^(us|µs|μs|usec|microseconds)$/, 1e6],
  [/^(ns|nsec|nanoseconds)$/, 1e9],
];
const ROTATION = /^((q|r|rot|quat|quaternion|rotation|ori|orientation)[w-z]?|xyzw|wxyz)$/;
const ANGLE = /^(yaw|pitch|roll|heading|tilt|bank|azimuth|elevation|omega|phi|kappa|theta|psi)$/;
/** Each captures the axes that a word names. The second takes any prefix, so it would find axes in a sentence too. */
const AXES = [
  /^(?:[pqrt]|pos|position|eye|rot|rotation|quat|quaternion|ori|orientation)?([w-z]|xyzw?|wxyz)$/,
  /([w-z])$/,
];

/**
 * Reads a line that comes before the first key. Gives its columns, or why they cannot be read, or undefined if the line
 * is only a title.
 */
export function readHeader(line: string): Columns | string | undefined {
  const spaced = line.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  const words = spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const [axesByWord = [], looseAxesByWord = []] = AXES.map((pattern) =>
    words.map((word) => pattern.exec(word)?.[1] ?? ''),
  );
  const columns = columnsOf(words, axesByWord) ?? columnsOf(words, looseAxesByWord);
  if (columns) return columns;

  const axes = axesByWord.join('');
  const count = (pattern: RegExp) => words.filter((word) => pattern.test(word)).length;
  if (axes.length >= 3 && count(/^q\d$/) === 4) return 'the header does not say which of the q columns is w';
  if ((axes.length >= 3 && count(ANGLE) >= 2) || /^[x-z]{6}$/.test(axes)) {
    return "the header's rotation is not a quaternion, so convert it to one";
  }
  return axes.length >= 7 ? 'the columns are in an order that cannot be read' : undefined;
}

/** The columns, if the axes are those of a position and of a quaternion, each in any order. */
function columnsOf(words: string[], axesByWord: string[]): Columns | string | undefined {
  const axes = axesByWord.join('');
  if (axes.length !== 7) return undefined;
  const axesBefore = (word: number) => axesByWord.slice(0, word).join('').length;
  const find = (names: string, start: number) => [...names].map((name) => axes.indexOf(name, start));
  const isBlock = (names: string, start: number) =>
    find(names, start).every((at) => at >= 0 && at < start + names.length);

  // Only the names tell "x y z, w x y z" from "x y z w, x y z".
  const rotationWord = words.findIndex((word) => ROTATION.test(word));
  const fits = (rotationFirst: boolean) =>
    isBlock('xyz', rotationFirst ? 4 : 0) && isBlock('xyzw', rotationFirst ? 0 : 3);
  const namedFirst = rotationWord >= 0 && axesBefore(rotationWord) === 0;
  const rotationFirst = [namedFirst, !namedFirst].find(fits);
  if (rotationFirst === undefined) return undefined;

  const timeWord = words.findIndex((word) => TIME.test(word));
  if (timeWord < 0 && words.some((word) => /^frames?$/.test(word))) return 'the header counts frames, not seconds';
  const time = timeWord < 0 ? 0 : axesBefore(timeWord);
  const others = [...find('xyz', rotationFirst ? 4 : 0), ...find('xyzw', rotationFirst ? 0 : 3)];
  const timeRate = TIME_RATES.find(([unit]) => unit.test(words[timeWord + 1] ?? ''))?.[1] ?? 1;
  return { order: [time, ...others.map((at) => (at < time ? at : at + 1))], timeRate };
}
