import { bodyOf, type Header, type NumberType } from '../ply-header.js';
import { Problem } from '../problem.js';
import { lineProblem, linesOf } from '../text.js';
import { Numbers } from './numbers.js';

/** The numbers that follow a PLY header, in order. Each method throws if the file disagrees with its header. */
export interface Values {
  next(type: NumberType): number;
  /** Whether a row of text has no more values. */
  atRowEnd(): boolean;
  /** Returns the share of the file that has been read. */
  endRow(): number;
  end(): void;
}

const truncated = 'the file is truncated: it holds less than its header promises';

const sizes = { Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Int32: 4, Uint32: 4, Float32: 4, Float64: 8 };

/** The values of a file, whichever its format. */
export function valuesOf(file: Uint8Array, { format, lineCount, elements }: Header): Values {
  // Each value takes a byte at least, so no table that is made for the rows can be much larger than the file.
  if (elements.some(({ count, properties }) => count * properties.length > file.length)) throw new Problem(truncated);
  return format === 'ascii'
    ? textValues(linesOf(file), lineCount)
    : binaryValues(bodyOf(file), format === 'binary_little_endian');
}

function binaryValues(body: Uint8Array, littleEndian: boolean): Values {
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  let offset = 0;
  return {
    next(type) {
      const at = offset;
      offset += sizes[type];
      if (offset > body.length) throw new Problem(truncated);
      // The commonest types come first, since a call by a computed name is several times slower.
      if (type === 'Float32') return view.getFloat32(at, littleEndian);
      if (type === 'Int32') return view.getInt32(at, littleEndian);
      return type === 'Uint8' ? view.getUint8(at) : view[`get${type}`](at, littleEndian);
    },
    atRowEnd: () => false,
    endRow: () => offset / body.length,
    end() {
      const isPadding = (byte: number) => byte <= 32;
      if (!body.subarray(offset).every(isPadding)) throw new Problem('it holds more than its header declares');
    },
  };
}

/** A text file has a row on each line. */
function textValues(lines: string[], headerLines: number): Values {
  const numbers = new Numbers();
  let index = headerLines - 1;
  let words: string[] = [];
  let used = 0;
  const nextLine = () => {
    do index++;
    while (index < lines.length && /^\s*(#|comment\s|$)/i.test(lines[index]!));
    [words, used] = [lines[index]?.trim().split(/\s+/) ?? [], 0];
  };
  nextLine();
  return {
    next(type) {
      if (index >= lines.length) throw new Problem(truncated);
      if (used === words.length)
        throw lineProblem(index, 'it has fewer values than the header declares, so the file may be truncated');
      // Scanners write "nan" for what they could not measure.
      return type.startsWith('Float') ? numbers.readOptional(index, words[used++]) : numbers.read(index, words[used++]);
    },
    atRowEnd: () => used === words.length,
    endRow() {
      if (used < words.length) throw lineProblem(index, 'it has more values than the header declares');
      nextLine();
      return index / lines.length;
    },
    end() {
      if (index < lines.length) throw lineProblem(index, 'the header declares no more rows');
      numbers.finish();
    },
  };
}
