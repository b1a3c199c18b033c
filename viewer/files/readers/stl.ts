import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { plainMaterial } from '../prepare.js';
import type { Reader } from '../reading.js';
import { lineError, linesOf, numberOn } from './text.js';

const headerBytes = 84;
const triangleBytes = 50;

/** Reads binary and ASCII STL. */
export const read: Reader = (bytes) => {
  // A binary header may begin with "solid" too, but text never holds a zero byte, and the count of triangles does.
  const binary = new Uint8Array(bytes).subarray(headerBytes - 4, headerBytes).includes(0);
  const geometry = binary ? readBinary(bytes) : readText(bytes);
  // The stored normals are often zero or stale.
  geometry.deleteAttribute('normal');
  return new Mesh(geometry, plainMaterial(geometry.hasAttribute('color')));
};

function readBinary(bytes: ArrayBuffer): BufferGeometry {
  if (bytes.byteLength < headerBytes) throw new Error('the file is truncated within its header');
  const triangles = new DataView(bytes).getUint32(headerBytes - 4, true);
  const present = Math.floor((bytes.byteLength - headerBytes) / triangleBytes);
  if (present < triangles) {
    throw new Error(`the file is truncated or is not STL: it has ${present} of its ${triangles} triangles`);
  }
  // STLLoader takes a padded file for text if it begins with "solid".
  return new STLLoader().parse(bytes.slice(0, headerBytes + triangles * triangleBytes));
}

/** STLLoader rounds text to float32, and skips without a word the vertices that it cannot read. */
function readText(bytes: ArrayBuffer): BufferGeometry {
  const coordinates: number[] = [];
  let corners = 0;
  let ended = false;
  for (const [index, line] of linesOf(bytes).entries()) {
    const words = line.trim().toLowerCase().split(/\s+/);
    // What follows "solid" or "endsolid" is a name, unless the whole file is on this line.
    if (/^(#|solid|endsolid)/.test(words[0]!) && !words.includes('endfacet')) {
      ended ||= words[0]!.startsWith('endsolid');
      continue;
    }
    for (const [at, word] of words.entries()) {
      if (word === 'vertex') {
        for (let axis = 1; axis <= 3; axis++) coordinates.push(numberOn(index, words[at + axis]));
        corners++;
        ended = false;
      } else if (word === 'endfacet') {
        if (corners !== 3) throw lineError(index, `a facet has ${corners} vertices, not 3`);
        corners = 0;
      } else if (word === 'endsolid') ended = true;
    }
  }
  if (!ended || corners) throw new Error('the file is truncated or is not STL: it does not end with "endsolid"');
  return new BufferGeometry().setAttribute('position', new BufferAttribute(new Float64Array(coordinates), 3));
}
