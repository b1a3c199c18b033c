import * as pc from 'playcanvas';
import type { CameraPort, SceneData, Vec3 } from 'plumbcam';

// PlayCanvas is right-handed and its cameras look down -Z, as plumbcam's do, so no axis is flipped.
const arrayOf = ({ x, y, z }: pc.Vec3): Vec3 => [x, y, z];

/** The port of a camera that fills its canvas, and has no `projectionOffset`. */
export function portOf(camera: pc.CameraComponent): CameraPort {
  const { entity } = camera;
  // PlayCanvas's field of view spans the width when `horizontalFov` is set, and plumbcam's always spans the height.
  const stretch = () => (camera.horizontalFov ? camera.aspectRatio : 1);
  return {
    readLens(out) {
      const orthographic = camera.projection === pc.PROJECTION_ORTHOGRAPHIC;
      const top = orthographic ? out.top : Math.tan((camera.fov * pc.math.DEG_TO_RAD) / 2) / stretch();
      const right = top * camera.aspectRatio;
      const { nearClip: near, farClip: far } = camera;
      Object.assign(out, { orthographic, left: -right, right, bottom: -top, top, near, far });
    },
    write({ rendered: { eye, rotation, near, far, fov, height }, lens }) {
      entity.setPosition(...eye);
      entity.setRotation(...rotation);
      camera.nearClip = near;
      camera.farClip = far;
      // PlayCanvas's `orthoHeight` is half of the picture's height.
      if (lens.orthographic) camera.orthoHeight = height / 2;
      if (fov !== undefined) camera.fov = 2 * Math.atan(Math.tan(fov / 2) * stretch()) * pc.math.RAD_TO_DEG;
    },
    readPose(out) {
      const { x, y, z, w } = entity.getRotation();
      out.eye = arrayOf(entity.getPosition());
      out.rotation = [x, y, z, w];
      out.height = 2 * camera.orthoHeight;
    },
  };
}

/** Yields a mesh's triangles in world space, without skinning, morphs or instancing. One `Tri` is reused for all. */
function* trianglesOf({ mesh, node }: pc.MeshInstance): Generator<pc.Tri> {
  if (mesh?.primitive[0]?.type !== pc.PRIMITIVE_TRIANGLES) return;
  const { base, baseVertex = 0, count, indexed } = mesh.primitive[0];
  const positions: number[] = [];
  const indices: number[] = [];
  mesh.getPositions(positions);
  if (indexed) mesh.getIndices(indices);
  const matrix = node.getWorldTransform();
  const triangle = new pc.Tri();
  for (let first = base; first < base + count; first += 3) {
    [triangle.v0, triangle.v1, triangle.v2].forEach((corner, i) => {
      const vertex = indexed ? baseVertex + indices[first + i]! : first + i;
      matrix.transformPoint(corner.fromArray(positions, 3 * vertex), corner);
    });
    yield triangle;
  }
}

/** The render components under `root`. After changing them, call `view.requestRedraw()`. */
export function sceneDataOf(root: pc.Entity): SceneData {
  const shown = () =>
    root
      .findComponents('render')
      .filter((render) => render.enabled && render.entity.enabled)
      .flatMap((render) => render.meshInstances)
      .filter((instance) => instance.visible);
  return {
    getBound(out) {
      const [first, ...others] = shown();
      if (!first) return false;
      const box = first.aabb.clone();
      for (const { aabb } of others) box.add(aabb);
      out.min = arrayOf(box.getMin());
      out.max = arrayOf(box.getMax());
      out.center = arrayOf(box.center);
      out.radius = box.halfExtents.length();
      return true;
    },
    intersect(out, start, end) {
      // The direction keeps the segment's length, since with a unit one `Tri` misses triangles under 0.001 units wide.
      const ray = new pc.Ray(new pc.Vec3(...start), new pc.Vec3(...end).sub(new pc.Vec3(...start)));
      const point = new pc.Vec3();
      let nearest = ray.direction.length();
      let found = false;
      for (const instance of shown().filter(({ aabb }) => aabb.intersectsRay(ray))) {
        for (const triangle of trianglesOf(instance)) {
          if (!triangle.intersectsRay(ray, point) || point.distance(ray.origin) > nearest) continue;
          const { v0, v1, v2 } = triangle;
          out.point = arrayOf(point);
          out.normal = arrayOf(new pc.Vec3().cross(v1.clone().sub(v0), v2.clone().sub(v0)).normalize());
          nearest = point.distance(ray.origin);
          found = true;
        }
      }
      return found;
    },
  };
}
