import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { plainMaterial } from '../materials.js';
import { Problem } from '../problem.js';
import type { Reader, Reading } from '../reading.js';
import { lineProblem, linesOf, textOf } from '../text.js';
import { Numbers } from './numbers.js';

const headerBytes = 84;
const triangleBytes = 50;

/** Reads binary and ASCII STL. */
export const read: Reader = (bytes, reading) => {
  // A binary header may begin with "solid" too, but text never holds a NUL, and the count of triangles does.
  const binary = textOf(bytes.slice(0, headerBytes)).includes('\0');
  const geometry = binary ? readBinary(bytes, reading) : readText(bytes, reading);
  // The stored normals are often zero or stale.
  geometry.deleteAttribute('normal');
  return new Mesh(geometry, plainMaterial(geometry.hasAttribute('color')));
};

function readBinary(bytes: ArrayBuffer, { warnings }: Reading): BufferGeometry {
  if (bytes.byteLength < headerBytes) throw new Problem('the file is truncated within its header');
  const triangles = new DataView(bytes).getUint32(headerBytes - 4, true);
  const present = Math.floor((bytes.byteLength - headerBytes) / triangleBytes);
  if (present < triangles) {
    throw new Problem(`the file is truncated or is not STL: it has ${present} of its ${triangles} triangles`);
  }
  const surplus = new Uint8Array(bytes, headerBytes + triangles * triangleBytes);
  if (present > triangles && surplus.some(Boolean)) {
    if (!triangles) throw new Problem(`its header counts no triangles, though there is room for ${present}`);
    warnings.add(`its header counts ${triangles} triangles, and the ${surplus.length} bytes after them are not shown`);
  }
  // STLLoader takes a padded file for text if it begins with "solid".
  return new STLLoader().parse(bytes.slice(0, headerBytes + triangles * triangleBytes));
}

/** STLLoader rounds text to float32, and skips without a word the vertices that it cannot read. */
function readText(bytes: ArrayBuffer, reading: Reading): BufferGeometry {
  const coordinates: number[] = [];
  let corners = 0;
  let ended = false;
  const numbers = new Numbers();
  const lines = linesOf(bytes);
  for (const [index, line] of lines.entries()) {
    reading.report('parse', index / lines.length);
    const words = line.trim().toLowerCase().split(/\s+/);
    // What follows "solid" or "endsolid" is a name, unless the whole file is on this line.
    if (/^(#|solid|endsolid)/.test(words[0]!) && !words.includes('endfacet')) {
      ended ||= words[0]!.startsWith('endsolid');
      continue;
    }
    for (const [at, word] of words.entries()) {
      if (word === 'vertex') {
        for (let axis = 1; axis <= 3; axis++) coordinates.push(numbers.read(index, words[at + axis]));
        corners++;
        ended = false;
      } else if (word === 'endfacet') {
        if (corners !== 3) throw lineProblem(index, `a facet has ${corners} vertices, not 3`);
        corners = 0;
      } else if (word === 'endsolid') ended = true;
      else if (/^"?vertex[,;|"]/.test(word)) throw lineProblem(index, 'values must have spaces between them');
    }
  }
  numbers.finish();
  if (!ended || corners) throw new Problem('the file is truncated or is not STL: it does not end with "endsolid"');
  return new BufferGeometry().setAttribute('position', new BufferAttribute(new Float64Array(coordinates), 3));
}
