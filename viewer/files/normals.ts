import { BufferAttribute, Triangle, Vector3, type BufferGeometry, type InterleavedBufferAttribute } from 'three';

/** Faces that meet at more than 29° make a sharp edge. It is just under the 30° that many a chamfer has. */
const smoothCosine = Math.cos((29 * Math.PI) / 180);

/** Works out the normals that a mesh lacks. Some exporters write zeros, or normals for only some of the faces. */
export function provideNormals(geometry: BufferGeometry): void {
  const { normal, position } = geometry.attributes;
  if (normal?.count !== position!.count) geometry.deleteAttribute('normal');
  else if (isWhole(normal)) return;

  if (geometry.index) splitSharpEdges(geometry);
  const given = geometry.attributes.normal;
  geometry.deleteAttribute('normal').computeVertexNormals();
  for (let i = 0; given && i < given.count; i++) {
    if (isUsable(given, i)) geometry.attributes.normal!.setXYZ(i, given.getX(i), given.getY(i), given.getZ(i));
  }
}

type Attribute = BufferAttribute | InterleavedBufferAttribute;

function isUsable(normal: Attribute, vertex: number): boolean {
  const size = Math.abs(normal.getX(vertex)) + Math.abs(normal.getY(vertex)) + Math.abs(normal.getZ(vertex));
  return size > 0 && size < Infinity;
}

function isWhole(normal: Attribute): boolean {
  for (let vertex = 0; vertex < normal.count; vertex++) if (!isUsable(normal, vertex)) return false;
  return true;
}

/** Gives a vertex one copy for each smooth patch of faces that meets there. */
function splitSharpEdges(geometry: BufferGeometry): void {
  const patches = smoothPatches(geometry);
  const index = new Uint32Array(patches.length);
  const originals: number[] = [];
  for (let corner = 0; corner < index.length; corner++) {
    const first = patches[corner]!;
    if (first === corner) originals.push(geometry.index!.getX(corner));
    index[corner] = first === corner ? originals.length - 1 : index[patches[first]!]!;
  }
  geometry.setIndex(new BufferAttribute(index, 1));
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    geometry.setAttribute(name, gather(attribute, originals));
  }
  for (const targets of Object.values(geometry.morphAttributes) as Attribute[][]) {
    for (const [at, target] of targets.entries()) targets[at] = gather(target, originals);
  }
}

/** For each corner, an earlier corner that smooth edges join it to about its vertex, or else itself. */
function smoothPatches(geometry: BufferGeometry): Uint32Array {
  const index = geometry.index!.array;
  const cornerCount = index.length - (index.length % 3);
  const vertexCount = geometry.attributes.position!.count;
  const faceNormals = faceNormalsOf(geometry);
  const links = new Uint32Array(cornerCount).map((_, corner) => corner);
  const rootOf = (corner: number) => {
    while (links[corner] !== corner) {
      links[corner] = links[links[corner]!]!;
      corner = links[corner]!;
    }
    return corner;
  };

  // The corners at each vertex, as linked lists.
  const firstCorner = new Int32Array(vertexCount).fill(-1);
  const nextCorner = new Int32Array(cornerCount);
  for (let corner = 0; corner < cornerCount; corner++) {
    nextCorner[corner] = firstCorner[index[corner]!]!;
    firstCorner[index[corner]!] = corner;
  }

  const [normal, otherNormal] = [new Vector3(), new Vector3()];
  const lastCornerFacing = new Int32Array(vertexCount).fill(-1);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let corner = firstCorner[vertex]!; corner >= 0; corner = nextCorner[corner]!) {
      const face = corner - (corner % 3);
      normal.fromArray(faceNormals, face);
      for (let step = 1; step <= 2; step++) {
        const neighbour = index[face + ((corner + step) % 3)]!;
        const other = lastCornerFacing[neighbour]!;
        lastCornerFacing[neighbour] = corner;
        if (other < 0 || index[other] !== vertex) continue;
        if (normal.dot(otherNormal.fromArray(faceNormals, other - (other % 3))) < smoothCosine) continue;
        const [root, otherRoot] = [rootOf(corner), rootOf(other)];
        links[Math.max(root, otherRoot)] = Math.min(root, otherRoot);
      }
    }
  }
  return links;
}

function faceNormalsOf({ index, attributes }: BufferGeometry): Float32Array {
  const normals = new Float32Array(index!.count);
  const [triangle, normal] = [new Triangle(), new Vector3()];
  for (let face = 0; face + 2 < index!.count; face += 3) {
    const [a, b, c] = [index!.getX(face), index!.getX(face + 1), index!.getX(face + 2)];
    triangle.setFromAttributeAndIndices(attributes.position!, a, b, c).getNormal(normal).toArray(normals, face);
  }
  return normals;
}

function gather(attribute: Attribute, originals: number[]): BufferAttribute {
  const { itemSize, name } = attribute;
  const gathered = new BufferAttribute(new Float32Array(originals.length * itemSize), itemSize);
  for (let vertex = 0; vertex < originals.length; vertex++) {
    for (let i = 0; i < itemSize; i++) gathered.setComponent(vertex, i, attribute.getComponent(originals[vertex]!, i));
  }
  gathered.name = name;
  return gathered;
}
