import { BufferAttribute, BufferGeometry, InstancedMesh, LineSegments, Matrix4, Mesh, Points } from 'three';
import { PointsMaterial, SkinnedMesh, Vector3, type Material, type Object3D } from 'three';
import { dropBroken } from './broken.js';
import { drawablesOf, materialsOf, offsetVertices, texturesOf, type Drawable } from './drawables.js';
import { provideNormals } from './normals.js';
import { listed, Problem } from './problem.js';
import type { Reading } from './reading.js';

/** In CSS pixels. */
const pointSize = 2;

/** Makes what a reader gave ready to draw. Throws if it has nothing to show. */
export async function prepare(root: Object3D, reading: Reading): Promise<void> {
  const dropped = new Map<string, number>();
  const geometries = groupByGeometry(drawablesOf(root).filter(({ geometry }) => geometry.attributes.position?.count));
  let shown = false;
  for (const [done, [geometry, users]] of [...geometries].entries()) {
    await reading.pause();
    const [noun, size] = primitiveOf(users[0]!);
    const broken = dropBroken(geometry, size);
    if (broken) dropped.set(noun, (dropped.get(noun) ?? 0) + broken);
    if (geometry.index?.count === 0) {
      for (const user of users) user.geometry = new BufferGeometry();
      continue;
    }
    shown = true;
    if (geometry.userData.hasCrossedFaces) reading.warnings.add('some faces have edges that cross, and may look wrong');
    await reading.pause();
    recenter(geometry, users);
    if (users.some(needsNormals)) provideNormals(geometry);
    await reading.pause();
    geometry.computeBoundingSphere();
    reading.report('prepare', (done + 1) / geometries.size);
  }

  const flaw = 'a vertex that is out of range or is not a finite number';
  if (!shown && dropped.size) throw new Problem(`it is damaged: all that it holds has ${flaw}`);
  if (!shown) throw new Problem('it holds no triangles, lines or points');
  for (const [noun, count] of dropped) {
    reading.warnings.add(`${count === 1 ? `1 ${noun} is` : `${count} ${noun}s are`} left out for ${flaw}`);
  }
  prepareMaterials(materialsOf(root), reading);
}

function prepareMaterials(materials: Material[], { warnings }: Reading): void {
  for (const material of materials) {
    if (material instanceof PointsMaterial) material.setValues({ size: pointSize, sizeAttenuation: false });
    // A texture that never arrived would draw black.
    for (const [slot, texture] of texturesOf(material)) {
      const image = texture.image as { data?: unknown } | null;
      if (!image || image.data === null) Object.assign(material, { [slot]: null });
    }
  }
  const unseen = materials.filter(({ transparent, opacity }) => transparent && opacity <= 0);
  const names = listed(unseen.map(({ name }) => `"${name}"`));
  if (unseen.length) warnings.add(`the file makes these materials fully transparent, so they are not seen: ${names}`);
}

function groupByGeometry(drawables: Drawable[]): Map<BufferGeometry, Drawable[]> {
  const users = new Map(drawables.map(({ geometry }) => [geometry, [] as Drawable[]]));
  for (const drawable of drawables) users.get(drawable.geometry)!.push(drawable);
  return users;
}

/** What the drawable is made of, and how many corners each has. A strip of lines loses single points. */
function primitiveOf(drawable: Drawable): [string, number] {
  if (drawable instanceof Mesh) return ['triangle', 3];
  if (drawable instanceof LineSegments) return ['line', 2];
  return [drawable instanceof Points ? 'point' : 'point of a line', 1];
}

function needsNormals(drawable: Drawable): boolean {
  const isFlat = (material: Material) => 'flatShading' in material && material.flatShading;
  return drawable instanceof Mesh && ![drawable.material].flat().every(isFlat);
}

/**
 * Moves the vertices of a far-off geometry about their own center, and its users the other way. three.js multiplies
 * matrices in float64, so the offset cancels against the camera's before the GPU's float32 can make the model swim.
 * Positions always leave as something that the GPU can take, which float64 is not.
 */
function recenter(geometry: BufferGeometry, users: Drawable[]): void {
  geometry.computeBoundingBox();
  const center = geometry.boundingBox!.getCenter(new Vector3());
  const size = geometry.boundingBox!.getSize(new Vector3()).length();
  const deformed = users.some((user) => user instanceof SkinnedMesh || user instanceof InstancedMesh);
  const far = center.length() > 10 * size && !deformed && !geometry.morphAttributes.position;
  const position = geometry.attributes.position!;
  if (!far && !(position.array instanceof Float64Array)) return;

  if (!far) center.setScalar(0);
  const moved = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const vertex = new Vector3();
  for (let i = 0; i < position.count; i++) {
    vertex.fromBufferAttribute(position, i).sub(center);
    moved.setXYZ(i, vertex.x, vertex.y, vertex.z);
  }
  geometry.setAttribute('position', moved).computeBoundingBox();
  if (far) for (const user of users) offsetVertices(user, new Matrix4().makeTranslation(center));
}
