import { type AnimationClip, DirectionalLight, Group, HemisphereLight, PerspectiveCamera, Vector3 } from 'three';
import { createBuildings } from './buildings.js';
import { createGround, landRadius } from './land.js';
import { createMovers } from './movers.js';
import { createTrees } from './trees.js';

type Point = [x: number, y: number, z: number];

/** A place to stand and a point to look at. */
export type Sight = [eye: Point, center: Point];

/** A round trip: down from the hills, along the main street, round the clock tower and out over the lake. */
export const townTour: Sight[] = [
  [[120, -170, 95], [0, 0, 0]], // prettier-ignore
  [[-8, -88, 20], [0, 0, 4]], // prettier-ignore
  [[0, -26, 7], [0, 14, 5]], // prettier-ignore
  [[15, 4, 19], [-6, 22, 13]], // prettier-ignore
  [[4, 48, 26], [-4, 14, 8]], // prettier-ignore
  [[-58, 44, 46], [0, 0, 0]], // prettier-ignore
  [[-70, -70, 50], [10, -10, 0]], // prettier-ignore
];

function viewpoint(name: string, [eye, center]: Sight): PerspectiveCamera {
  const camera = new PerspectiveCamera(50);
  camera.name = name;
  camera.up.set(0, 0, 1);
  camera.position.set(...eye);
  camera.lookAt(new Vector3(...center));
  return camera;
}

/** The sky's light, and a sun in the south-west whose shadows cover the town. */
export function createDaylight(): Group {
  const sky = new HemisphereLight('#e4efff', '#cdbfa3', 1.9);
  sky.position.set(0, 0, 1);
  const sun = new DirectionalLight('#fff1dc', 2.2);
  sun.position.set(-90, -120, 140);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.12;
  sun.shadow.radius = 1.5;
  const reach = landRadius + 2;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 80, far: 330 });
  return new Group().add(sky, sun, sun.target);
}

/** The built-in town, in metres, with x east, y north and z up. */
export function createTown(): { root: Group; clips: AnimationClip[]; cameras: PerspectiveCamera[] } {
  const { bus, sails, clip } = createMovers();
  const fixed = [
    viewpoint('The square', [[0, -9, 1.8], [0, 10, 3]]), // prettier-ignore
    viewpoint('Roof terrace', [[2.5, 12, 5.9], [14, -40, 0]]), // prettier-ignore
    viewpoint('Hilltop', [[-52, 54, 40], [6, -4, 0]]), // prettier-ignore
    viewpoint('Over the lake', [[76, -76, 9], [0, 10, 6]]), // prettier-ignore
  ];
  const onBus = viewpoint('On the bus', [[0, -3, 4.6], [-2, 20, 2]]); // prettier-ignore
  const root = new Group().add(createGround(), createBuildings(), createTrees(), bus.add(onBus), sails, ...fixed);
  return { root, clips: [clip], cameras: [...fixed, onBus] };
}
