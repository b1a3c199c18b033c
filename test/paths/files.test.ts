import { readFileSync } from 'node:fs';
import { AnimationPath, readPath, writePath, type PathKey } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { isDeep } from '../support/depth.js';

const lines = ['0 1.5 -2 3 0.6 0 0 0.8', '0.5 4 5 6.25 0 0.6 0 0.8', '2 -7 8 9 0 0 0 1'];
const clean = `${lines.join('\n')}\n`;
const keys: PathKey[] = [
  { time: 0, eye: [1.5, -2, 3], rotation: [0.6, 0, 0, 0.8] },
  { time: 0.5, eye: [4, 5, 6.25], rotation: [0, 0.6, 0, 0.8] },
  { time: 2, eye: [-7, 8, 9], rotation: [0, 0, 0, 1] },
];
const withLine2 = (line: string) => [lines[0], line, lines[2]].join('\n');
/** The clean file with its columns in another order. */
const reordered = (order: number[], separator = ' ') =>
  lines.map((line) => order.map((column) => line.split(' ')[column]).join(separator)).join('\n');
const wFirst = (separator?: string) => reordered([0, 1, 2, 3, 7, 4, 5, 6], separator);
const decimalCommas = clean.replaceAll('.', ',');

describe('the reader', () => {
  test.each(
    Object.entries({
      'a clean file': clean,
      CRLF: clean.replaceAll('\n', '\r\n'),
      CR: clean.replaceAll('\n', '\r'),
      'a byte order mark': `\uFEFF${clean}`,
      tabs: clean.replaceAll(' ', '\t'),
      commas: clean.replaceAll(' ', ','),
      'commas and spaces': clean.replaceAll(' ', ', '),
      semicolons: clean.replaceAll(' ', ';'),
      'quoted cells': clean.replace(/\S+/g, '"$&"').replaceAll(' ', ','),
      'blank lines and empty rows': `\n \n${lines.join('\n\n,,,,,,,\n')}\n\n`,
      comments: `# 1 2 3 4 5 6 7 8\n${lines.join(' # note\n#9 9 9 9 0 0 0 1\n')}`,
      'a title and a header': `2024 flight 3, take 1.5\ntime,x,y,z,qx,qy,qz,qw\n${clean}`,
      'unsorted times': lines.toReversed().join('\n'),
      'a repeated time': `0.5 0 0 0 0 0 0 1\n${clean}`,
      'keys split over lines': clean.replace(/^((?:\S+ ){4})/gm, '$1\n'),
      'a number to a line': clean.replaceAll(' ', '\n'),
      'everything on one line': lines.join(' '),
      'no last newline': clean.trim(),
      'other spellings of numbers': withLine2('.5 +4. 5E0 625e-2 0 0.60 0 0.8').replace('-2', '−2'),
      'decimal commas': decimalCommas,
      'decimal commas and semicolons': decimalCommas.replaceAll(' ', ';'),
      'decimal commas, and commas with spaces': decimalCommas.replaceAll(' ', ', '),
      'quoted decimal commas': decimalCommas.replace(/\S+/g, '"$&"').replaceAll(' ', ','),
      'decimal commas, a number to a line': decimalCommas.replaceAll(' ', '\n'),
      'quotes round only the cells with decimal commas': decimalCommas.replace(/\S+,\S+/g, '"$&"').replaceAll(' ', ','),
      'floats as C writes them': clean.replace(/\S+/g, '$&f'),
      'a dated title': `2024-05-01 12:00:00\n${clean}`,
      'numbered columns': `V1,V2,V3,V4,V5,V6,V7,V8\n${clean}`,
      'w first': `t x y z qw qx qy qz\n${wFirst()}`,
      'w first, in a comment': `# time x y z qw qx qy qz\n${wFirst()}`,
      'w first, in a sentence': `# Each row: time, position (x y z), rotation (wxyz)\n# by Alex\n${wFirst()}`,
      'w first, with units': `time (s),x (m),y (m),z (m),qw,qx,qy,qz\n${wFirst(',')}`,
      'w first, with spaces in the names': `Time,Pos X,Pos Y,Pos Z,Rot W,Rot X,Rot Y,Rot Z\n${wFirst(',')}`,
      'w first, in another language': `zeit;ortx;orty;ortz;drehw;drehx;drehy;drehz\n${wFirst(';')}`,
      'the rotation first and the time last': `rotX rotY rotZ rotW posX posY posZ time\n${reordered([4, 5, 6, 7, 1, 2, 3, 0])}`,
      'y and z swapped': `t x z y qx qy qz qw\n${reordered([0, 1, 3, 2, 4, 5, 6, 7])}`,
      milliseconds: `time [ms] x y z qx qy qz qw\n${clean.replace(/^\S+/gm, (time) => String(1000 * +time))}`,
    }),
  )('takes %s', (_, text) => expect(readPath(text).keys).toEqual(keys));

  test.each([
    ['a word', withLine2('0.5 4 five 6 0 0 0 1'), /^Line 2: "five"/],
    ['a word in the first key', '0 1 x 3 0 0 0 1\n1 1 2 3 0 0 0 1', /^Line 1: "x"/],
    ['a first key of NaNs', `0${' nan'.repeat(7)}\n${clean}`, /^Line 1: "nan"/],
    ['a word after the last key', `${clean.replaceAll('\n', '\r\n')}end`, /^Line 4: "end"/],
    ['hexadecimal', withLine2('0x10 4 5 6 0 0 0 1'), /^Line 2: "0x10"/],
    ['an overflow', withLine2('1e999 4 5 6 0 0 0 1'), /^Line 2: "1e999"/],
    ["a spreadsheet's error", withLine2('#REF! 4 5 6 0 0 0 1'), /^Line 2: "#REF!"/],
    ['a missing number', withLine2('0.5 4 5 0 0 0 1'), /^Line 2: a key is 8 numbers/],
    ['an extra number', withLine2('0.5 4 5 6 0 0 0 1 7'), /^Line 2: a key is 8 numbers/],
    ['a cut-off key', `${clean}3 1 2`, /^Line 4: a key is 8 numbers/],
    ['seven columns that add up to whole keys', '1 2 3 0 0 0 1\n'.repeat(8), /^Line 1: a key is 8 numbers/],
    ['four columns', '0 1 2 3\n1 4 5 6\n', /^Line 1: a key is 8 numbers/],
    ['no rotation', withLine2('0.5 4 5 6 0 0 0 0'), /^Line 2: the rotation is zero/],
    ['angles', `Flight\ntime,x,y,z,yaw,pitch,roll,fov\n${clean}`, /^Line 2: the header's rotation is not a quaternion/],
    ['angles about axes', `# t x y z rx ry rz fov\n${clean}`, /^Line 1: the header's rotation is not a quaternion/],
    ['a numbered quaternion', `t x y z q0 q1 q2 q3\n${clean}`, /^Line 1: .*which of the q columns is w/],
    ['frames', `frame x y z qx qy qz qw\n${clean}`, /^Line 1: the header counts frames/],
    ['interleaved columns', `t x qx y qy z qz qw\n${clean}`, /^Line 1: the columns are in an order/],
    ['a ninth column', 't,x,y,z,qx,qy,qz,qw,fov\n0,1,2,3,0,0,0,1,45', /^Line 2: .*remove other columns/],
    ['a first key with units', `0s 1m 2m 3m 0q 0q 0q 1q\n${clean}`, /^Line 1: "0s"/],
    ['a first key with labels', `t=0 x=1 y=2 z=3 a=0 b=0 c=0 d=1\n${clean}`, /^Line 1: "t=0"/],
    ['a first key with colons', `0:1:2:3:0:0:0:1\n${clean}`, /^Line 1: "0:1/],
    ['decimal commas between commas', '0,0,1,0,0,0,0,1,1,0,0,0,0,0,1,0', /^Line 1: .*decimal commas/],
    ['thousands marks', withLine2('0.5 4,000.5 5 6 0 0 0 1'), /^Line 2: .*thousands/],
    ['a comma among points', withLine2('1 4,000 5 6 0 0 0 1'), /^Line 2: .*decimal comma/],
    ['a comma that could be either', '1 4,000 5 6 0 0 0 1', /^Line 1: .*decimal comma/],
    ['no keys', 'time x y z\n', /no keys/],
  ])('names the line of %s', (_, text, message) => expect(() => readPath(text)).toThrow(message));

  test('takes a first key in which every number has a decimal comma', () => {
    const text = '"0,0","1,5","2,0","3,0","0,0","0,0","0,0","1,0"';
    expect(readPath(text).keys).toEqual([{ time: 0, eye: [1.5, 2, 3], rotation: [0, 0, 0, 1] }]);
  });

  test('refuses more than a million keys', () => {
    expect(() => readPath('0 0 0 0 0 0 0 1\n'.repeat(1e6 + 1))).toThrow('a million keys');
  });

  test.runIf(isDeep)('takes a million keys, and refuses one more before it reads any', () => {
    const text = Array.from({ length: 1e6 }, (_, i) => `${i} ${i} 0 0 0 0 0 1\n`).join('');
    expect(readPath(text).endTime).toBe(999_999);
    expect(() => readPath(`0 0 0 0 0 0 0 0\n${text}`)).toThrow('a million keys');
  });

  test('opens the stored sample, and writes it back byte for byte', () => {
    const text = readFileSync(new URL('../samples/circuit.path', import.meta.url), 'utf8');
    expect(readPath(text).keys[1]).toMatchObject({ time: 1.5, eye: [1250.25, 0, 4.5] });
    expect(writePath(readPath(text))).toBe(text);
  });
});

describe('the writer', () => {
  test('puts a key on each line', () => expect(writePath(new AnimationPath(keys))).toBe(clean));

  // The right-hand column is what C's printf gives for %.15g.
  test.each([
    [-0, '-0'],
    [0.1 + 0.2, '0.3'],
    [-1 / 3, '-0.333333333333333'],
    [0.0001, '0.0001'],
    [0.00009999999999999999, '0.0001'],
    [0.00001234, '1.234e-05'],
    [1e-120, '1e-120'],
    [123456789012345, '123456789012345'],
    [999999999999999.9, '1e+15'],
    [1.5e20, '1.5e+20'],
    [0.5 + 2 ** -16, '0.500015258789062'],
    [0.5 + 3 * 2 ** -16, '0.500045776367188'],
  ])('writes %d as %s', (time, text) => {
    expect(writePath(new AnimationPath([{ ...keys[2]!, time }]))).toBe(`${text} -7 8 9 0 0 0 1\n`);
  });

  test('refuses a path that could not be read back', () => {
    expect(() => writePath(new AnimationPath([]))).toThrow('at least one key');
  });
});
