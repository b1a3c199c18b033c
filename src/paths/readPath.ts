import { check } from '../model/checks.js';
import { AnimationPath, MOST_KEYS, type PathKey } from './AnimationPath.js';

/** In characters: a quarter more than the longest text that `writePath` gives. */
const LONGEST_TEXT = 230e6;

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const DECIMAL_COMMA = /^[-+]?\d+,\d+(e[-+]?\d+)?,?$/i;
const PERHAPS_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3},?$/;
/** A spreadsheet's `#N/A` or `#REF!` is a damaged number, not a comment. */
const COMMENT = /#(?!N\/A|(?:DIV\/0|VALUE|REF|NUM|NULL)!|NAME\?)/;
const LAYOUT = 'a key is 8 numbers: time x y z qx qy qz qw';

function fail(line: number, problem: string): never {
  throw new SyntaxError(`Line ${line}: ${problem}`);
}

/** Whether a line before the first key is a title or a header, rather than a damaged key. */
function isHeading(fields: string[], line: number): boolean {
  const numbers = fields.filter((field) => NUMBER.test(field) || /^[-+]?(nan|inf|infinity)$/i.test(field)).length;
  const axes = fields.map((field) => field.at(-1)!.toLowerCase()).join('');
  if (/^([w-z]{7}.|.[w-z]{7})$/.test(axes) && !axes.endsWith('xyzxyzw')) {
    fail(line, `the columns are in another order; ${LAYOUT}`);
  }
  return numbers < Math.min(4, fields.length);
}

/** Gives each line's numbers, with the line's own number. */
function* rowsOf(text: string): Generator<[number[], number]> {
  let line = 0;
  let begun = false;
  /** The first line with a comma inside a number, and what the rest of the file says of such commas. */
  const comma = { line: 0, decimal: false, rivalled: false };
  for (const [whole] of text.matchAll(/[^\r\n]*(?:\r?\r?\n|\r|$)/g)) {
    line++;
    const content = whole.split(COMMENT, 1)[0]!;
    const words = content.replaceAll('−', '-').match(/[^\s;|"]+/g) ?? [];
    const fields = content.includes(',')
      ? words.flatMap((word) => (DECIMAL_COMMA.test(word) ? word : (word.match(/[^,]+/g) ?? [])))
      : words;
    if (!fields.length || (!begun && isHeading(fields, line))) continue;
    begun = true;
    if (fields.length > Math.max(8, words.length)) {
      fail(line, `${LAYOUT}, but commas make ${fields.length}; write decimal commas as points, and no thousands marks`);
    }
    const numbers = fields.map((field) => {
      let digits = field;
      if (field.includes(',')) {
        comma.line ||= line;
        comma.decimal ||= !PERHAPS_THOUSANDS.test(field);
        digits = field.replace(',', '.').replace(',', '');
      } else comma.rivalled ||= field.includes('.');
      const value = NUMBER.test(digits) ? Number(digits) : NaN;
      return Math.abs(value) < 1e90
        ? value
        : fail(line, `${JSON.stringify(field.slice(0, 30))} is not a usable number`);
    });
    yield [numbers, line];
  }
  if (!begun) fail(1, `there are no keys; ${LAYOUT}`);
  if (comma.line && (comma.rivalled || !comma.decimal)) {
    fail(comma.line, 'this may be a decimal comma or a thousands mark; write decimal points, and no thousands marks');
  }
}

function* keysOf(text: string): Generator<PathKey> {
  let key: number[] = [];
  let start = 0;
  /** The line of the first key that ended in the middle of one: most likely a number is missing or extra there. */
  let stray = 0;
  for (const [numbers, line] of rowsOf(text)) {
    for (let i = 0; i < numbers.length; i++) {
      if (!key.length) start = line;
      if (key.push(numbers[i]!) < 8) continue;
      if (i < numbers.length - 1) stray ||= start;
      const [time, x, y, z, ...rotation] = key as [number, number, number, number, ...PathKey['rotation']];
      const norm = Math.hypot(...rotation);
      // Where lines do not mark the keys, only a rotation of unit length shows that the count is still right.
      if ((start !== line || numbers.length !== 8) && Math.abs(norm - 1) > 0.02) fail(stray || start, LAYOUT);
      if (norm < 1e-40) fail(line, 'the rotation is zero');
      yield { time, eye: [x, y, z], rotation };
      key = [];
    }
  }
  if (key.length) fail(stray || start, LAYOUT);
}

/** Counts the lines that hold a whole key, which is far quicker than reading them. */
function isTooLong(text: string): boolean {
  if (text.length > LONGEST_TEXT) return true;
  const keyLine = /^[ \t"]*(?:[-+.\d][-+.\deE]*[ \t,;|"]+){7}[-+.\d]/gm;
  for (let count = 0; keyLine.test(text);) if (++count > MOST_KEYS) return true;
  return false;
}

/**
 * Reads OpenSceneGraph's `.path` text, also as editors and spreadsheets save it. What it cannot read, or could read
 * in two ways, throws a SyntaxError that names the line. More than a million keys throw a RangeError.
 */
export function readPath(text: string): AnimationPath {
  check(typeof text === 'string', 'text', 'a string');
  check(!isTooLong(text), 'A path', 'at most a million keys and 230 MB');
  return new AnimationPath(keysOf(text));
}
