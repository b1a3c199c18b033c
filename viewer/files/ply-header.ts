import { Problem } from './problem.js';
import { lineProblem, linesOf, textOf } from './text.js';

/** A type of number, by the name that `DataView` has for it. */
export type NumberType = (typeof sizedNames)[keyof typeof sizedNames];

/** A column of an element. One with a `lengthType` is a list. */
export interface Property {
  name: string;
  type: NumberType;
  lengthType?: NumberType;
}

/** A table in the file, such as its vertices. */
export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

/** What a PLY file says before its data. */
export interface Header {
  format: string;
  elements: Element[];
  /** The images that MeshLab and scanners name in comments. */
  textures: string[];
  lineCount: number;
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
const types = new Map<string | undefined, NumberType>(
  Object.entries(sizedNames).flatMap(([name, sized]) => [name, sized.toLowerCase()].map((each) => [each, sized])),
);

/** In bytes. */
const longestHeader = 1 << 20;
const truncated = 'the file is truncated within its header';

/** Reads the header of a PLY file. */
export function readHeader(file: Uint8Array): Header {
  const start = textOf(file.subarray(0, longestHeader));
  if (!/^\s*ply\s/i.test(start)) throw new Problem('it does not begin with "ply"');
  const lines = linesOf(file.subarray(0, longestHeader));
  const lineCount = lines.findIndex((line) => /^\s*end_header\s*$/i.test(line)) + 1;
  if (!lineCount) throw new Problem(truncated);

  const header: Header = { format: '', elements: [], textures: [], lineCount };
  for (const [index, line] of lines.slice(0, lineCount).entries()) {
    const [keyword, first = '', ...rest] = line.trim().toLowerCase().split(/\s+/);
    const refusal = () => lineProblem(index, `"${line.trim().slice(0, 60)}" is not a ${keyword} line that PLY allows`);
    if (keyword === 'format') header.format = first;
    else if (keyword === 'comment' && first === 'texturefile')
      header.textures.push(line.replace(/^\s*\S+\s+\S+/, '').trim());
    else if (keyword === 'element') {
      if (!/^\d+$/.test(rest[0] ?? '')) throw refusal();
      header.elements.push({ name: first, count: Number(rest[0]), properties: [] });
    } else if (keyword === 'property') {
      const [lengthName, typeName, name] = first === 'list' ? rest : [undefined, first, rest[0]];
      const [lengthType, type] = [types.get(lengthName), types.get(typeName)];
      if (!name || !type || !header.elements.length || (lengthName && !lengthType)) throw refusal();
      header.elements.at(-1)!.properties.push({ name, type, lengthType });
    }
  }
  if (!/^(ascii|binary_(little|big)_endian)$/.test(header.format)) {
    throw new Problem(`its format, "${header.format}", is unknown`);
  }
  return header;
}

/** The bytes that follow the header of a binary file. */
export function bodyOf(file: Uint8Array): Uint8Array {
  // Latin-1 gives one character for each byte, so that an index into the text is one into the file.
  const start = new TextDecoder('latin1').decode(file.subarray(0, longestHeader));
  // After a header whose lines end in a lone CR, an LF is the first byte of the body.
  const loneCr = /ply[ \t]*(\r*\n|\r)/i.exec(start)?.[1] === '\r';
  const end = (loneCr ? /^[ \t]*end_header[ \t]*\r/im : /^[ \t]*end_header[ \t\r]*\n/im).exec(start);
  if (!end) throw new Problem(truncated);
  return file.subarray(end.index + end[0].length);
}
