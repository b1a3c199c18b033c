// Enough of PLY's layout to check a file before PLYLoader reads it, which shows a damaged one without complaint.
import { lineError, linesOf, numberOn } from './text.js';

/** A table in the file, such as its vertices. */
export interface Element {
  name: string;
  count: number;
  /** A property with a `lengthType` is a list. */
  properties: { name: string; type: string; lengthType?: string }[];
}

/** A PLY file, split after its header. */
export interface Layout {
  format: string;
  elements: Element[];
  /** The header's lines in their plainest form. Those that say nothing about the layout are blank. */
  lines: string[];
  body: Uint8Array;
}

/** The numbers of a body, in order. Each method throws if the body disagrees. */
export interface Values {
  next(type: string): number;
  endRow(): void;
  end(): void;
}

const sizedNames = {
  char: 'Int8',
  uchar: 'Uint8',
  short: 'Int16',
  ushort: 'Uint16',
  int: 'Int32',
  uint: 'Uint32',
  float: 'Float32',
  double: 'Float64',
} as const;

/** Each type goes by two names, such as "uchar" and "uint8". */
const types = new Map(
  Object.entries(sizedNames).flatMap(([name, sized]) => {
    const type = { size: Number(sized.replace(/\D+/, '')) / 8, getter: `get${sized}` as const };
    return [
      [name, type],
      [sized.toLowerCase(), type],
    ];
  }),
);

const truncated = 'the file is truncated: it holds less than its header promises';

/** Reads the header. */
export function readHeader(file: Uint8Array): Layout {
  // Latin-1 gives one character for each byte, so that an index into the text is one into the file.
  const start = new TextDecoder('latin1').decode(file.subarray(0, 1 << 20));
  const lineEnd = /^\W{0,3}\s*ply[ \t]*(\r*\n|\r)/i.exec(start)?.[1];
  if (!lineEnd) throw new Error('it does not begin with "ply"');
  // After a header whose lines end in a lone CR, an LF is the first byte of the body.
  const end = (lineEnd === '\r' ? /^[ \t]*end_header[ \t]*\r/im : /^[ \t]*end_header[ \t\r]*\n/im).exec(start);
  if (!end) throw new Error('the file is truncated within its header');
  const length = end.index + end[0].length;

  let format = '';
  const elements: Element[] = [];
  const lines = linesOf(file.subarray(0, length - 1)).map((line, index) => {
    const words = line.trim().toLowerCase().split(/\s+/);
    const [keyword, first = '', ...rest] = words;
    if (keyword === 'format') format = first;
    else if (keyword === 'element') elements.push({ name: first, count: numberOn(index, rest[0]), properties: [] });
    else if (keyword === 'property') {
      const [lengthType, type = '', name] = first === 'list' ? rest : [undefined, first, rest[0]];
      if (!name || !elements.length || !types.has(type) || !types.has(lengthType ?? type)) {
        throw lineError(index, `"${line.trim().slice(0, 60)}" is not a property that PLY allows`);
      }
      elements.at(-1)!.properties.push({ name, type, lengthType });
    } else if (keyword !== 'ply' && keyword !== 'end_header') return '';
    return words.join(' ');
  });
  if (!/^(ascii|binary_(little|big)_endian)$/.test(format)) throw new Error(`its format, "${format}", is unknown`);
  return { format, elements, lines: lines.slice(0, lines.indexOf('end_header') + 1), body: file.subarray(length) };
}

/** The values of a binary body. */
export function binaryValues(body: Uint8Array, littleEndian: boolean): Values {
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  let offset = 0;
  return {
    next(type) {
      const { size, getter } = types.get(type)!;
      offset += size;
      if (offset > body.length) throw new Error(truncated);
      return view[getter](offset - size, littleEndian);
    },
    endRow() {},
    end() {},
  };
}

/** The values of a text body, which has a row on each line and follows `linesBefore` lines of header. */
export function textValues(body: Uint8Array, linesBefore: number): Values {
  const lines = linesOf(body);
  let index = -1;
  let words: string[] = [];
  let used = 0;
  const nextLine = () => {
    while (++index < lines.length && !lines[index]!.trim());
    [words, used] = [lines[index]?.trim().split(/\s+/) ?? [], 0];
  };
  nextLine();
  return {
    next(type) {
      if (index >= lines.length) throw new Error(truncated);
      const word = words[used++];
      // Scanners write "nan" for a normal or an intensity that they could not measure.
      return /^[-+]?nan$/i.test(word ?? '') && /float|double/.test(type) ? NaN : numberOn(linesBefore + index, word);
    },
    endRow() {
      if (used < words.length) throw lineError(linesBefore + index, 'it has more values than the header declares');
      nextLine();
    },
    end() {
      if (index < lines.length) throw lineError(linesBefore + index, 'the header declares no more rows');
    },
  };
}
