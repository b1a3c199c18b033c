import { Group } from 'three';
import { listed } from '../problem.js';
import type { Reader, Reading } from '../reading.js';
import { lineProblem, linesOf } from '../text.js';
import { Textures } from '../textures.js';
import { materialLibraries, withoutComment } from '../wavefront.js';
import { readLibrary } from './mtl.js';
import { Numbers } from './numbers.js';
import { Primitives, type Channels } from './primitives.js';

const cornerParts = ['v', 'vt', 'vn'] as const;
const leastCorners = { f: 3, l: 2, p: 1 };
const freeForm = /^(curv2?|surf)$/;
/** Statements that hold nothing to show, or that belong to free-form geometry. */
const unseen = /^(s|mg|lod|bevel|[cd]_interp|(shadow|trace)_obj|[cs]tech|vp|cstype|deg|bmat|step|parm|trim|hole|end)$/;
/** What exporters write after `usemtl` for no material. */
const noMaterial = /^(|\(null\)|none|default)$/i;

/** What one object or group draws with one material. */
interface Piece {
  name: string;
  material: string;
  primitives: Primitives;
}

/** An `f`, `l` or `p` statement on the line at `index`. */
interface Statement {
  index: number;
  keyword: keyof typeof leastCorners;
  words: string[];
  piece: Piece;
}

/** Reads OBJ, with its MTL files if they are there. */
export const read: Reader = async (bytes, reading) => {
  const parser = new ObjParser();
  parser.parse(linesOf(bytes), reading);
  const textures = new Textures(reading);
  const libraries = materialLibraries(parser.libraryLines.join('\n'));
  const library = await readLibrary(libraries, textures, reading);

  const object = new Group();
  const undefinedNames: string[] = [];
  for (const piece of parser.pieces.values()) {
    const material = library.find(piece.material);
    if (!material && !noMaterial.test(piece.material)) undefinedNames.push(`"${piece.material}"`);
    for (const drawable of piece.primitives.build(material)) object.add(Object.assign(drawable, { name: piece.name }));
  }
  if (libraries.length && library.whole && undefinedNames.length) {
    reading.warnings.add(`these materials are not in ${listed(libraries)}, and show grey: ${listed(undefinedNames)}`);
  }
  await textures.decode(object);
  return object;
};

class ObjParser {
  readonly pieces = new Map<string, Piece>();
  readonly libraryLines: string[] = [];
  readonly #numbers = new Numbers();
  readonly #values = { v: [] as number[], vt: [] as number[], vn: [] as number[], color: [] as number[] };
  readonly #counts = { v: 0, vt: 0, vn: 0 };
  readonly #channels: Channels = {
    position: { values: this.#values.v, size: 3, slot: 0 },
    color: { values: this.#values.color, size: 3, slot: 0 },
    uv: { values: this.#values.vt, size: 2, slot: 1 },
    normal: { values: this.#values.vn, size: 3, slot: 2 },
  };

  parse(lines: string[], reading: Reading): void {
    /** Statements that refer to vertices further down. */
    const postponed: Statement[] = [];
    const unknownLines: number[] = [];
    let [name, material] = ['', ''];
    let piece: Piece | undefined;

    for (let index = 0; index < lines.length; index++) {
      reading.report('parse', index / lines.length);
      let line = withoutComment(lines[index]!);
      while (line.endsWith('\\') && index + 1 < lines.length) line = `${line.slice(0, -1)} ${lines[++index]!.trim()}`;
      const [first = '', ...rest] = line.trimEnd().split(/\s+/);
      const keyword = first.toLowerCase();
      const comment = rest.findIndex((word) => word.startsWith('#'));
      const words = comment < 0 ? rest : rest.slice(0, comment);

      if (keyword === 'v' || keyword === 'vt' || keyword === 'vn') this.#addValues(index, keyword, words);
      else if (keyword === 'f' || keyword === 'l' || keyword === 'p') {
        piece ??= this.#pieceFor(name, material);
        const statement: Statement = { index, keyword, words, piece };
        if (!this.#addPrimitive(statement, false)) postponed.push(statement);
      } else if (keyword === 'o' || keyword === 'g') [name, piece] = [rest.join(' '), undefined];
      else if (keyword === 'usemtl') [material, piece] = [rest.join(' '), undefined];
      else if (keyword === 'mtllib') this.libraryLines.push(line);
      else if (freeForm.test(keyword)) reading.warnings.add('its free-form curves and surfaces are not shown');
      else if (/^"?(v|vt|vn|f)([,;|]|")/.test(keyword))
        throw lineProblem(index, 'values must have spaces between them');
      // What comes before the first vertex is taken for a title.
      else if (/^[^#]/.test(keyword) && this.#counts.v && !unseen.test(keyword)) unknownLines.push(index + 1);
    }

    for (const statement of postponed) this.#addPrimitive(statement, true);
    this.#numbers.finish();
    if (unknownLines.length) {
      reading.warnings.add(`these lines are not OBJ, and were skipped: ${listed(unknownLines.map(String))}`);
    }
    // Scanners write colours from 0 to 255.
    const { color } = this.#values;
    if (color.some((value) => value >= 2)) for (const at of color.keys()) color[at]! /= 255;
    if (this.pieces.size) return;
    const { primitives } = this.#pieceFor(name, material);
    for (let vertex = 0; vertex < this.#counts.v; vertex++) primitives.addPoints([vertex, -1, -1]);
  }

  #pieceFor(name: string, material: string): Piece {
    const key = `${name}\n${material}`;
    if (!this.pieces.has(key)) this.pieces.set(key, { name, material, primitives: new Primitives(this.#channels, 3) });
    return this.pieces.get(key)!;
  }

  #addValues(index: number, keyword: 'v' | 'vt' | 'vn', words: string[]): void {
    const numbers = this.#numbers;
    const { v, vt, vn, color } = this.#values;
    this.#counts[keyword]++;
    if (keyword === 'vt') vt.push(numbers.readOptional(index, words[0]), numbers.readOptional(index, words[1] ?? '0'));
    else if (keyword === 'vn') for (let i = 0; i < 3; i++) vn.push(numbers.readOptional(index, words[i]));
    else {
      while (words.length >= 6 && color.length < v.length) color.push(NaN);
      for (let i = 0; i < 3; i++) v.push(numbers.read(index, words[i]));
      if (words.length >= 6) for (let i = 3; i < 6; i++) color.push(numbers.read(index, words[i]));
    }
  }

  /** False if the statement refers to a value that may yet come. Once the file has `ended`, that throws. */
  #addPrimitive({ index, keyword, words, piece }: Statement, ended: boolean): boolean {
    const corners: number[] = [];
    for (const word of words) {
      const references = word.split('/');
      for (const [slot, kind] of cornerParts.entries()) {
        const count = this.#counts[kind];
        // Some exporters refer to a kind of which they write none.
        if (slot && (!references[slot] || (!count && (ended || /^[-0]/.test(references[slot]))))) {
          corners.push(-1);
          continue;
        }
        const reference = this.#numbers.read(index, references[slot]);
        if (!ended && reference > count) return false;
        if (!Number.isInteger(reference) || !reference || Math.abs(reference) > count) {
          throw lineProblem(index, `"${word}" refers to ${kind} ${references[slot]}, but ${count} are defined`);
        }
        corners.push(reference < 0 ? count + reference : reference - 1);
      }
    }
    if (words.length < leastCorners[keyword])
      throw lineProblem(index, 'a corner is missing, so the file may be truncated');
    if (keyword === 'f') piece.primitives.addPolygon(corners);
    else if (keyword === 'l') piece.primitives.addPolyline(corners);
    else piece.primitives.addPoints(corners);
    return true;
  }
}
