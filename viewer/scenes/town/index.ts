import { lookAt, type Pose, type Vec3 } from 'plumbcam';
import { DirectionalLight, Group, HemisphereLight, Matrix4, Mesh, PerspectiveCamera, Vector3 } from 'three';
import type { Content } from '../content.js';
import { createBuildings } from './buildings.js';
import { besideRoad, createGround, createPlinth, landRadius } from './land.js';
import { createMovers } from './movers.js';
import { createTrees } from './trees.js';

/** A place to stand, then a point to look at. */
type Sight = [x: number, y: number, z: number, towardsX: number, towardsY: number, towardsZ: number];

const square: Sight = [0, -9, 1.78, 0, 10, 1.78];
const lane = (angle: number): Vec3 => besideRoad(angle, 1.7).setZ(2.3).toArray();

/** A round trip: along the main street, round the clock tower and back over the hills. */
const tour: Sight[] = [
  [100, -165, 90, 0, 0, 0],
  [-4, -88, 22, 0, 0, 4],
  [0, -26, 9, 0, 14, 5],
  [13, 4, 21, -6, 22, 13],
  [6, 48, 28, -4, 14, 8],
  [-50, 40, 50, 0, 0, 0],
  [-90, -90, 60, 10, -10, 0],
];

function poseOf([x, y, z, ...towards]: Sight, placement = new Matrix4()): Pose {
  const place = (point: Vec3) => new Vector3(...point).applyMatrix4(placement).toArray();
  return lookAt(place([x, y, z]), place(towards), new Vector3(0, 0, 1).transformDirection(placement).toArray());
}

function viewpoint(name: string, sight: Sight): PerspectiveCamera {
  const camera = Object.assign(new PerspectiveCamera(45), { name });
  const { eye, rotation } = poseOf(sight);
  camera.position.fromArray(eye);
  camera.quaternion.fromArray(rotation);
  return camera;
}

/** The sky's light, and a sun in the south-west whose shadows cover the town. */
function createDaylight(): Group {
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

/** The town, in metres, with x east, y north and z up. It stands on a plinth, unless it is placed on something else. */
export function createTown(placement?: Matrix4): Content {
  const { bus, sails, clip } = createMovers();
  const fixed = [
    viewpoint('The square', [3, -13, 1.8, 0, 10, 5]),
    viewpoint('Roof terrace', [2.5, 12, 5.9, 14, -40, 0]),
    viewpoint('Hilltop', [-52, 54, 40, 6, -4, 0]),
    viewpoint('Over the lake', [76, -76, 9, 0, 10, 6]),
  ];
  const onBus = viewpoint('On the bus', [0, -3, 4.6, -2, 20, 2]);
  const model = new Group().add(createGround(), createBuildings(), createTrees(), ...fixed, bus.add(onBus), sails);
  model.animations = [clip];
  if (!placement) model.add(createPlinth());
  const root = new Group().add(model, createDaylight());
  if (placement) root.applyMatrix4(placement);

  const meshes = model.children.filter((child): child is Mesh => child instanceof Mesh);
  return {
    name: 'The town',
    source: 'The town',
    root,
    model,
    triangles: meshes.reduce((sum, { geometry }) => sum + geometry.getAttribute('position').count / 3, 0),
    points: 0,
    clips: model.animations,
    cameras: [...fixed, onBus],
    settings: { up: 'z' },
    lit: true,
    tour: tour.map((sight) => poseOf(sight, placement)),
    homes: { Walk: poseOf(square, placement), Drive: poseOf([...lane(-2.1), ...lane(-1.9)], placement) },
  };
}
