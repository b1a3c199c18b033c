import { Box3, InstancedMesh, Line, LineSegments, Matrix4, Mesh, Triangle, Vector3, type Object3D } from 'three';

/** The surface area, the length of lines and the bounds of what `root` draws, before any skin or morph moves it. */
export function measure(root: Object3D) {
  const box = new Box3();
  // The sum of the triangles' area vectors, which shows their winding.
  const facing = new Vector3();
  let [area, length] = [0, 0];
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    const { index, attributes } = object.geometry ?? {};
    if (!attributes?.position) return;
    for (let copy = 0; copy < (object instanceof InstancedMesh ? object.count : 1); copy++) {
      const matrix = object instanceof InstancedMesh ? object.getMatrixAt(copy, new Matrix4()) : new Matrix4();
      matrix.premultiply(object.matrixWorld);
      const points = Array.from({ length: (index ?? attributes.position).count }, (_, corner) =>
        new Vector3().fromBufferAttribute(attributes.position, index?.getX(corner) ?? corner).applyMatrix4(matrix),
      );
      for (const point of points) box.expandByPoint(point);
      for (let i = 2; object instanceof Mesh && i < points.length; i += 3) {
        const triangle = new Triangle(points[i - 2], points[i - 1], points[i]);
        area += triangle.getArea();
        facing.addScaledVector(triangle.getNormal(new Vector3()), triangle.getArea());
      }
      for (let i = 1; object instanceof Line && i < points.length; i += object instanceof LineSegments ? 2 : 1) {
        length += points[i].distanceTo(points[i - 1]);
      }
    }
  });
  return { area, length, facing: facing.toArray(), min: box.min.toArray(), max: box.max.toArray() };
}
