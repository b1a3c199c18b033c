import { Group, InstancedMesh, MathUtils, Mesh, Points, SkinnedMesh, Texture } from 'three';
import type { BufferGeometry, Material, Matrix4, Object3D } from 'three';

/** A mesh, lines or points. */
export type Drawable = Object3D & { geometry: BufferGeometry; material: Material | Material[] };

/** All that `root` draws. */
export function drawablesOf(root: Object3D): Drawable[] {
  const drawables: Drawable[] = [];
  root.traverse((object) => 'geometry' in object && drawables.push(object as Drawable));
  return drawables;
}

/** The materials with which `root` draws, each once. */
export function materialsOf(root: Object3D): Material[] {
  return [...new Set(drawablesOf(root).flatMap(({ material }) => material))];
}

/** A material's textures, each with the name of its property. */
export function texturesOf(material: Material): [string, Texture][] {
  return Object.entries(material).filter((entry): entry is [string, Texture] => entry[1] instanceof Texture);
}

/** How many triangles and points `root` draws. */
export function countPrimitives(root: Object3D): { triangles: number; points: number } {
  const counts = { triangles: 0, points: 0 };
  for (const drawable of drawablesOf(root)) {
    const vertices = (drawable.geometry.index ?? drawable.geometry.attributes.position)?.count ?? 0;
    const copies = drawable instanceof InstancedMesh ? drawable.count : 1;
    if (drawable instanceof Mesh) counts.triangles += Math.floor(vertices / 3) * copies;
    if (drawable instanceof Points) counts.points += vertices;
  }
  return counts;
}

/** Frees all that `root` holds on the GPU. */
export function disposeAll(root: Object3D): void {
  for (const drawable of drawablesOf(root)) {
    drawable.geometry.dispose();
    if (drawable instanceof InstancedMesh) drawable.dispose();
    if (drawable instanceof SkinnedMesh) drawable.skeleton.dispose();
  }
  for (const material of materialsOf(root)) {
    material.dispose();
    for (const [, texture] of texturesOf(material)) {
      texture.dispose();
      if (texture.image instanceof ImageBitmap) texture.image.close();
    }
  }
}

/**
 * Moves a drawable's vertices, and nothing else, by `matrix`. A group takes over its name, transform and children, so
 * that animation and the children are unaffected.
 */
export function offsetVertices(drawable: Drawable, matrix: Matrix4): void {
  const holder = Object.assign(new Group().copy(drawable, false), { uuid: drawable.uuid });
  drawable.parent!.add(holder);
  for (const child of [...drawable.children, drawable]) holder.add(child);
  Object.assign(drawable, { name: '', uuid: MathUtils.generateUUID(), matrixAutoUpdate: true });
  matrix.decompose(drawable.position, drawable.quaternion, drawable.scale);
  drawable.updateMatrix();
}
