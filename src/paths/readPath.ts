import { check, HUGE } from '../model/checks.js';
import { AnimationPath, MOST_KEYS, type PathKey } from './AnimationPath.js';
import { readHeader, USUAL_COLUMNS, type Columns } from './pathHeader.js';

/** In characters: a quarter more than the longest text that `writePath` gives. */
const LONGEST_TEXT = 230e6;

/** C and C# put an f after a float. */
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?f?$/i;
const DECIMAL_COMMA = /^[-+]?\d+,\d+(e[-+]?\d+)?,?$/i;
const PERHAPS_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3},?$/;
/** A spreadsheet's `#N/A` or `#REF!` is a damaged number, not a comment. */
const COMMENT = /#(?!N\/A|(?:DIV\/0|VALUE|REF|NUM|NULL)!|NAME\?)/;
const LAYOUT = 'a key is 8 numbers: time x y z qx qy qz qw';

type KeyNumbers = [time: number, x: number, y: number, z: number, ...rotation: PathKey['rotation']];

function fail(line: number, problem: string): never {
  throw new SyntaxError(`Line ${line}: ${problem}`);
}

/** Whether a line before the first key is a row of numbers, however damaged, rather than a title or a header. */
function isRow(fields: string[]): boolean {
  const count = (pattern: RegExp) => fields.filter((field) => pattern.test(field)).length;
  const numbers = count(/^[-+]?(nan|inf|infinity|[.,\d]+(e[-+]?\d+)?f?)$/i);
  const withDigits = count(/\d/) - count(/^[a-z_.]+\d$/i);
  const line = fields.join(' ');
  const unusuallySeparated = !/[a-df-z]/i.test(line) && line.split(/[.\d]+/).length > 8;
  return numbers >= Math.min(4, fields.length) || withDigits >= 7 || unusuallySeparated;
}

/** The words of a line. In a row of quoted cells with commas between them, only a comma within quotes can be decimal. */
function wordsOf(content: string): string[] {
  const cells = /",|,"/.test(content)
    ? content.replace(/"[^"]*"|,/g, (match) => (match === ',' ? ' ' : match))
    : content;
  return cells.replaceAll('−', '-').match(/[^\s;|"]+/g) ?? [];
}

/** Gives each line's numbers, with the line's own number and the columns that the header names. */
function* rowsOf(text: string): Generator<[number[], number, Columns]> {
  let line = 0;
  let begun = false;
  /** The last header before the first key. */
  let header: { line: number; columns: Columns | string } = { line, columns: USUAL_COLUMNS };
  /** The first line with a comma inside a number, whether one such is surely decimal, and whether points occur too. */
  const comma = { line: 0, decimal: false, besidePoints: false };
  for (const [whole] of text.matchAll(/[^\r\n]*(?:\r?\r?\n|\r|$)/g)) {
    line++;
    const content = whole.split(COMMENT, 1)[0]!;
    const words = wordsOf(content);
    const fields = content.includes(',')
      ? words.flatMap((word) => (DECIMAL_COMMA.test(word) ? word : (word.match(/[^,]+/g) ?? [])))
      : words;
    if (!begun && !(fields.length && isRow(fields))) {
      const columns = readHeader(fields.length ? content : whole);
      if (columns) header = { line, columns };
      continue;
    }
    if (!fields.length) continue;
    if (typeof header.columns === 'string') fail(header.line, `${header.columns}; ${LAYOUT}`);
    begun = true;
    if (fields.length > Math.max(8, words.length)) {
      const advice = 'remove other columns, write decimal commas as points, and use no thousands marks';
      fail(line, `${LAYOUT}, but commas make ${fields.length}; ${advice}`);
    }
    const numbers = fields.map((field) => {
      let digits = field;
      if (field.includes(',')) {
        comma.line ||= line;
        comma.decimal ||= !PERHAPS_THOUSANDS.test(field);
        digits = field.replace(',', '.').replace(',', '');
      } else comma.besidePoints ||= field.includes('.');
      const value = NUMBER.test(digits) ? parseFloat(digits) : NaN;
      return Math.abs(value) < HUGE
        ? value
        : fail(line, `${JSON.stringify(field.slice(0, 30))} is not a usable number`);
    });
    yield [numbers, line, header.columns];
  }
  if (!begun) fail(1, `there are no keys; ${LAYOUT}`);
  if (comma.line && (comma.besidePoints || !comma.decimal)) {
    fail(comma.line, 'this may be a decimal comma or a thousands mark; write decimal points, and no thousands marks');
  }
}

function* keysOf(text: string): Generator<PathKey> {
  let key: number[] = [];
  let start = 0;
  /** Where the first key that ended in the middle of a line began. Most likely a number is missing or extra there. */
  let stray = 0;
  for (const [numbers, line, { order, timeRate }] of rowsOf(text)) {
    for (let i = 0; i < numbers.length; i++) {
      if (!key.length) start = line;
      key.push(numbers[i]!);
      if (key.length < 8) continue;
      if (i < numbers.length - 1) stray ||= start;
      const [time, x, y, z, ...rotation] = order.map((column) => key[column]) as KeyNumbers;
      const norm = Math.hypot(...rotation);
      // Where lines do not mark the keys, only a rotation of unit length shows that the count is still right.
      if ((start !== line || numbers.length !== 8) && Math.abs(norm - 1) > 0.02) fail(stray || start, LAYOUT);
      if (norm < 1e-40) fail(line, 'the rotation is zero');
      yield { time: time / timeRate, eye: [x, y, z], rotation };
      key = [];
    }
  }
  if (key.length) fail(stray || start, LAYOUT);
}

/** Counts the lines that hold a whole key, which is far quicker than reading them. */
function isTooLong(text: string): boolean {
  if (text.length > LONGEST_TEXT) return true;
  const keyLine = /^[ \t"]*(?:[-+.\d][-+.\deE]*[ \t,;|"]+){7}[-+.\d]/gm;
  let count = 0;
  while (count <= MOST_KEYS && keyLine.test(text)) count++;
  return count > MOST_KEYS;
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
