import {
  BufferAttribute,
  type BufferGeometry,
  DoubleSide,
  Group,
  InstancedMesh,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  Points,
  PointsMaterial,
  SkinnedMesh,
  Texture,
  Vector3,
  type Material,
  type Object3D,
} from 'three';

/** A mesh, a line or points. */
type Drawable = Object3D & { geometry: BufferGeometry; material: Material | Material[] };

/** In CSS pixels. */
const pointSize = 2;

/** For a surface whose format gives it no material. Scans and printable parts are often open or wound either way. */
export function plainMaterial(vertexColors: boolean): MeshStandardMaterial {
  const color = vertexColors ? 0xffffff : 0xa9b1bb;
  return new MeshStandardMaterial({ color, vertexColors, roughness: 0.6, side: DoubleSide });
}

/** Makes what a reader gave ready to draw. Throws if it has nothing to show. */
export function prepare(root: Object3D): void {
  const drawables = drawablesOf(root).filter(({ geometry }) => geometry.attributes.position?.count);
  if (!drawables.length) throw new Error('it holds no triangles, lines or points');
  for (const [geometry, users] of groupByGeometry(drawables)) {
    recenter(geometry, users);
    if (users.some((user) => user instanceof Mesh)) provideNormals(geometry);
    geometry.computeBoundingBox();
    const { min, max } = geometry.boundingBox!;
    if (!Number.isFinite(min.distanceTo(max))) throw new Error('it is damaged: a vertex is missing or is not finite');
    geometry.computeBoundingSphere();
  }
  for (const material of new Set(drawables.flatMap(({ material }) => material))) {
    if (material instanceof PointsMaterial) material.setValues({ size: pointSize, sizeAttenuation: false });
    // A texture that never arrived would draw black.
    for (const [slot, texture] of texturesOf(material))
      if (!hasImage(texture)) Object.assign(material, { [slot]: null });
  }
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
    for (const material of [drawable.material].flat()) {
      material.dispose();
      for (const [, texture] of texturesOf(material)) {
        texture.dispose();
        if (texture.image instanceof ImageBitmap) texture.image.close();
      }
    }
    if (drawable instanceof InstancedMesh) drawable.dispose();
    if (drawable instanceof SkinnedMesh) drawable.skeleton.dispose();
  }
}

function drawablesOf(root: Object3D): Drawable[] {
  const drawables: Drawable[] = [];
  root.traverse((object) => 'geometry' in object && drawables.push(object as Drawable));
  return drawables;
}

function groupByGeometry(drawables: Drawable[]): Map<BufferGeometry, Drawable[]> {
  const users = new Map(drawables.map(({ geometry }) => [geometry, [] as Drawable[]]));
  for (const drawable of drawables) users.get(drawable.geometry)!.push(drawable);
  return users;
}

function texturesOf(material: Material): [string, Texture][] {
  return Object.entries(material).filter((entry): entry is [string, Texture] => entry[1] instanceof Texture);
}

function hasImage(texture: Texture): boolean {
  const image = texture.image as { data?: unknown } | null;
  return Boolean(image) && image!.data !== null;
}

function provideNormals(geometry: BufferGeometry): void {
  const { normal, position } = geometry.attributes;
  // Some exporters write zeros, or normals for only some of the faces.
  if (normal?.count === position!.count && normal.array.some(Boolean)) return;
  geometry.deleteAttribute('normal');
  geometry.computeVertexNormals();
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
  geometry.setAttribute('position', moved);
  if (far) for (const user of users) offset(user, center);
}

/** A group takes over the node's name, transform and children, so that animation and the children are unaffected. */
function offset(drawable: Drawable, by: Vector3): void {
  const holder = Object.assign(new Group().copy(drawable, false), { uuid: drawable.uuid });
  drawable.parent!.add(holder);
  for (const child of [...drawable.children, drawable]) holder.add(child);
  Object.assign(drawable, { name: '', uuid: MathUtils.generateUUID() });
  drawable.position.copy(by);
  drawable.quaternion.identity();
  drawable.scale.setScalar(1);
  drawable.updateMatrix();
}
