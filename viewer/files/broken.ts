import { BufferAttribute, Vector3, type BufferGeometry } from 'three';

/**
 * Leaves out each primitive of `size` corners that has a vertex which is missing or not finite, and returns how many
 * there were. One such vertex would spoil the bounds of the whole model.
 */
export function dropBroken(geometry: BufferGeometry, size: number): number {
  const { index } = geometry;
  const position = geometry.attributes.position!;
  const sound = new Uint8Array(position.count);
  const vertex = new Vector3();
  for (let i = 0; i < position.count; i++) {
    sound[i] = Number(vertex.fromBufferAttribute(position, i).manhattanLength() < 3e38);
  }
  const cornerCount = (index ?? position).count;
  const vertexAt = (corner: number) => (index ? index.getX(corner) : corner);
  const isSound = (first: number, count: number) => {
    for (let corner = first; corner < first + count; corner++) if (!sound[vertexAt(corner)]) return false;
    return true;
  };
  if (!sound.includes(0) && isSound(0, cornerCount)) return 0;

  const kept: number[] = [];
  let dropped = 0;
  for (const group of geometry.groups.length ? geometry.groups : [{ start: 0, count: cornerCount }]) {
    const start = kept.length;
    for (let first = group.start; first + size <= group.start + group.count; first += size) {
      if (isSound(first, size)) for (let i = 0; i < size; i++) kept.push(vertexAt(first + i));
      else dropped++;
    }
    Object.assign(group, { start, count: kept.length - start });
  }
  geometry.setIndex(new BufferAttribute(new Uint32Array(kept), 1));
  // Bounds take in unused vertices too, so these move to one that is used.
  if (kept.length) vertex.fromBufferAttribute(position, kept[0]!);
  for (let i = 0; i < position.count; i++) if (!sound[i]) position.setXYZ(i, vertex.x, vertex.y, vertex.z);
  return dropped;
}
