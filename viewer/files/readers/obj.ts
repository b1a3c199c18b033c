import { DoubleSide, Mesh, Vector3, type BufferGeometry, type Material, type Object3D } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { plainMaterial } from '../prepare.js';
import type { Reader } from '../reading.js';
import { materialLibraries, withoutComment } from '../wavefront.js';
import { readMaterials } from './mtl.js';
import { lineError, linesOf, numberOn } from './text.js';

/** Reads OBJ, with its MTL files if they are there. */
export const read: Reader = async (bytes, reading) => {
  const { text, origin } = tidy(linesOf(bytes));
  const library = await readMaterials(materialLibraries(text), reading);
  const object = new OBJLoader().parse(text);
  object.position.copy(origin);

  for (const part of object.children as Mesh<BufferGeometry, Material | Material[]>[]) {
    const vertexColors = part.geometry.hasAttribute('color');
    const dress = (placeholder: Material): Material => {
      const own = Object.hasOwn(library.materialsInfo, placeholder.name) && library.create(placeholder.name);
      if (!isSurface(part))
        return own && 'color' in own ? Object.assign(placeholder, { color: own.color }) : placeholder;
      if (!own) return plainMaterial(vertexColors);
      own.side = DoubleSide;
      return vertexColors ? Object.assign(own.clone(), { vertexColors }) : own;
    };
    part.material = Array.isArray(part.material) ? part.material.map(dress) : dress(part.material);
  }
  return object;
};

function isSurface(part: Object3D): boolean {
  return part instanceof Mesh;
}

/** Scanners write a vertex's colour from 0 to 255. */
const colorAboveOne = /^\s*v(\s+[^\s#]+){3,5}\s+([2-9]|[1-9]\d+)(\.\d*)?(\s|$)/i;
const cornerParts = ['v', 'vt', 'vn'] as const;
const leastCorners = { f: 3, l: 2, p: 1 };

/**
 * Rewrites the file in the plain form that OBJLoader reads rightly, and throws on what it would misread.
 * It keeps float32, so the vertices are given relative to `origin`, the first of them, if that is far off.
 */
function tidy(lines: string[]): { text: string; origin: Vector3 } {
  const output: string[] = [];
  const counts = { v: 0, vt: 0, vn: 0 };
  const origin = new Vector3();
  let primitive: string | undefined;
  let name = '';
  const full = lines.some((line) => colorAboveOne.test(line)) ? 255 : 1;

  for (let index = 0; index < lines.length; index++) {
    let line = withoutComment(lines[index]!);
    while (line.endsWith('\\') && index + 1 < lines.length) line = `${line.slice(0, -1)} ${lines[++index]!.trim()}`;
    const words = line.split(/\s+/);
    const keyword = words.shift()!.toLowerCase();
    const comment = words.findIndex((word) => word.startsWith('#'));
    if (comment >= 0) words.length = comment;

    if (keyword === 'v') {
      const [x, y, z] = [numberOn(index, words[0]), numberOn(index, words[1]), numberOn(index, words[2])];
      if (!counts.v++ && Math.hypot(x, y, z) > 1000) origin.set(x, y, z);
      const color = words.length >= 6 ? words.slice(3, 6).map((word) => numberOn(index, word)) : [];
      // Printing a number is slow, so its own text is kept where that will do.
      const position = origin.lengthSq() ? [x - origin.x, y - origin.y, z - origin.z] : words.slice(0, 3);
      output.push(['v', ...position, ...color.map((value) => value / full)].join(' '));
    } else if (keyword === 'vt') {
      counts.vt++;
      output.push(`vt ${numberOn(index, words[0])} ${numberOn(index, words[1] ?? '0')}`);
    } else if (keyword === 'vn') {
      counts.vn++;
      // Exporters write "nan" for the normal of a face with no area, which is never seen.
      output.push(
        `vn ${[0, 1, 2].map((i) => (/nan|#/i.test(words[i] ?? '') ? 0 : numberOn(index, words[i]))).join(' ')}`,
      );
    } else if (keyword === 'f' || keyword === 'l' || keyword === 'p') {
      if (words.length < leastCorners[keyword])
        throw lineError(index, 'a corner is missing, so the file may be truncated');
      for (const corner of words) checkCorner(index, corner, counts);
      // OBJLoader draws a whole group as lines if it has one, and joins a line's corners only in pairs.
      if (primitive && primitive !== keyword) output.push(`g ${name}`);
      primitive = keyword;
      const corners = keyword === 'l' ? words.slice(1).flatMap((corner, i) => [words[i], corner]) : words;
      output.push(`${keyword} ${corners.join(' ')}`);
    } else if (['o', 'g', 's', 'usemtl', 'mtllib'].includes(keyword)) {
      const rest = line.slice(keyword.length).trim();
      if (keyword === 'o' || keyword === 'g') name = rest;
      output.push(`${keyword} ${rest}`);
    } else if (/^(v|vt|vn|f)[,;]/.test(keyword)) {
      throw lineError(index, 'values must have spaces between them');
    }
  }
  // OBJLoader takes bare vertices for a point cloud only in a file that has no groups.
  return { text: (primitive ? output : output.filter((line) => line.startsWith('v '))).join('\n'), origin };
}

function checkCorner(index: number, corner: string, counts: Record<'v' | 'vt' | 'vn', number>): void {
  const references = corner.includes('/') ? corner.split('/', 3) : [corner];
  for (let slot = 0; slot < references.length; slot++) {
    const kind = cornerParts[slot]!;
    if (slot && !references[slot]) continue;
    const reference = Math.abs(numberOn(index, references[slot]));
    // OBJLoader ignores references to a kind of which the file has none.
    if (slot && !counts[kind]) continue;
    if (!Number.isInteger(reference) || reference < 1 || reference > counts[kind]) {
      throw lineError(index, `"${corner}" refers to ${kind} ${references[slot]}, but ${counts[kind]} are defined`);
    }
  }
}
