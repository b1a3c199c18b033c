// Compiled against the installed package, and never run: the types take what the functions do, and refuse the rest.
import { Vector3 as BabylonVector } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh as BabylonMesh } from '@babylonjs/core/Meshes/mesh.js';
import { fit, flatFrame, limits, lookAt, NodeTrackerManipulator, OrbitManipulator, type Vec3 } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { Box3, Euler, Mesh, PerspectiveCamera, Sphere, Vector2 } from 'three';

declare const babylonMesh: BabylonMesh;
const [camera, mesh, orbit] = [new PerspectiveCamera(), new Mesh(), new OrbitManipulator()];
const { position, quaternion, up } = camera;
const view = createView(camera, null, { coordinateFrame: flatFrame(up), pose: lookAt(position, [0, 0, 0], up) });

orbit.center = position;
orbit.pivot = position;
orbit.rotation = quaternion;
orbit.setHomePosition(position, mesh.position, up);
orbit.setByMatrix(camera.matrixWorld);
void view.setPose({ eye: position, rotation: quaternion, distance: 1 });
for (const target of [new Box3(), new Sphere(), mesh, babylonMesh, { points: [position] }]) {
  fit(view, target, { from: quaternion });
}
limits({ region: new Box3() });
limits({ region: new Sphere() });
new NodeTrackerManipulator({ trackNode: mesh }).trackNode = babylonMesh;
export const center: Vec3 = orbit.center;

// @ts-expect-error It has no z.
orbit.center = new Vector2();
// @ts-expect-error It has no w.
orbit.rotation = new Euler();
// @ts-expect-error Its handedness is not known.
orbit.center = new BabylonVector();
