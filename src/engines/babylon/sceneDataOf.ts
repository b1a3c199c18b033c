import { Ray } from '@babylonjs/core/Culling/ray.js';
import { Vector3, type Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { check } from '../../model/checks.js';
import type { SceneData } from '../../model/scene.js';
import type { Vec3 } from '../../model/types.js';
import { boundFromBox } from '../placement.js';
import { driven } from './BabylonCamera.js';
import { zSignOf } from './handedness.js';
import {
  drawnMeshes,
  emptyExtent,
  extentOf,
  forEachCopy,
  growExtent,
  isScene,
  verticesOf,
  wholeExtentOf,
} from './meshes.js';
import { nodeOf } from './nodeOf.js';

/** In sizes of a triangle or a box: enough that no ray slips between neighbours. */
const OVERLAP = 1e-9;

/**
 * Shortens `ray` to its first hit on a mesh, and gives the normal there. `scene.pickWithRay` works in float32, and
 * misplaces hits on meshes that have no material.
 */
function castAt(ray: Ray, mesh: AbstractMesh): Vector3 | null {
  const extent = extentOf(mesh);
  const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
  let normal: Vector3 | null = null;
  let vertices: ArrayLike<number> | undefined;

  forEachCopy(mesh, (matrix: Matrix) => {
    const { min, max } = growExtent(emptyExtent(), extent, matrix);
    if (!ray.intersectsBoxMinMax(min, max, OVERLAP * Vector3.Distance(min, max))) return;
    vertices ??= verticesOf(mesh);
    const indices = mesh.getIndices();
    const count = indices?.length || vertices.length / 3;
    for (let at = 0; at + 2 < count; at += 3) {
      for (let i = 0; i < 3; i++) {
        const corner = corners[i]!.fromArray(vertices as number[], 3 * (indices?.[at + i] ?? at + i));
        Vector3.TransformCoordinatesToRef(corner, matrix, corner);
      }
      const [a, b, c] = corners;
      const hit = ray.intersectsTriangle(a, b, c);
      if (!hit || !(hit.distance <= ray.length)) continue;
      ray.length = hit.distance;
      normal = b.subtract(a).cross(c.subtract(a)).normalize();
    }
  });
  return normal;
}

const hasFaces = (mesh: AbstractMesh): boolean => !mesh.getClassName().includes('Lines') && !mesh.material?.pointsCloud;

/**
 * The bounds and surfaces of a scene, or of a node and its descendants, as they are at each query. Hidden meshes and
 * sky boxes do not count. Rays hit both faces of pickable meshes; masks are matched against `layerMask`.
 */
export function sceneDataOf(root: Scene | Node): SceneData & Required<Pick<SceneData, 'intersect' | 'getViewpoints'>> {
  check(typeof root?.getEngine === 'function', 'scene', 'a Babylon.js Scene or Node');
  const scene = isScene(root) ? root : root.getScene();
  const toEngine = ([x, y, z]: Readonly<Vec3>): Vector3 => new Vector3(x, y, z * zSignOf(scene));
  const toView = (out: Vec3, { x, y, z }: Vector3): Vec3 => Object.assign(out, [x, y, z * zSignOf(scene)]);

  return {
    getBound(out) {
      const { min, max } = wholeExtentOf(root);
      if (zSignOf(scene) < 0) [min.z, max.z] = [-max.z, -min.z];
      return boundFromBox(out, min.asArray(), max.asArray());
    },
    intersect(out, start, end, mask) {
      const run = toEngine(end).subtractInPlace(toEngine(start));
      const ray = new Ray(toEngine(start), run.normalizeToNew(), run.length(), OVERLAP);
      let normal: Vector3 | null = null;
      for (const mesh of drawnMeshes(root)) {
        if (mesh.isPickable && mesh.layerMask & mask && hasFaces(mesh)) normal = castAt(ray, mesh) ?? normal;
      }
      if (!normal) return false;
      toView(out.point, ray.direction.scale(ray.length).addInPlace(ray.origin));
      toView(out.normal, normal);
      return true;
    },
    getViewpoints: () =>
      scene.cameras
        .filter((camera) => !driven.has(camera) && (isScene(root) || camera.isDescendantOf(root)))
        .map(nodeOf),
  };
}
