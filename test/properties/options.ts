import { smoothMotion, StandardManipulator, type CameraManipulator, type Vec3 } from 'plumbcam';

/** Good values for the properties that manipulators let an app set, for a scene of some size. */
const valuesFor = (size: number): Record<string, unknown[]> => {
  const lengths = [0.001 * size, 0.05 * size, size];
  const speeds = [0, size, -0.1 * size];
  const angles = [0, 1, -Math.PI / 2, Math.PI / 2, -100];
  const points: Vec3[] = [
    [0, 0, 0],
    [size, -size / 2, size / 3],
  ];
  return {
    verticalAxisFixed: [true, false],
    pushThrough: [true, false],
    autoComputeHomePosition: [true, false],
    motion: [null, smoothMotion(), smoothMotion({ throwTime: 1, smoothTime: 0.5 })],
    intersectionMask: [0, -1],
    trackballSize: [0.1, 5],
    pivot: [null, ...points],
    center: points,
    rotation: [
      [0, 0, 0, 1],
      [1, 0, 0, 0],
      [1, -2, 3, 0.5],
    ],
    rotationMode: ['both', 'heading', 'elevation', 'map'],
    trackerMode: ['center', 'centerAndAzimuth', 'centerAndRotation'],
    loop: ['loop', 'swing', 'once'],
    paused: [true, false],
    timeScale: [1, -3, 0],
    time: [0, -7, 1e6],
    index: [0, 2],
    body: [{ eyeHeight: 1.7 }, { eyeHeight: 0.1 }, { speed: 30 }],
    ...each(['distance', 'minimumDistance', 'speed', 'height', 'clearance', 'minHeight', 'maxVelocity'], lengths),
    ...each(['velocity', 'forwardSpeed', 'upSpeed'], speeds),
    ...each(['heading', 'elevation', 'pitch', 'azimuth', 'longitude', 'turnRate'], angles),
    latitude: angles.slice(0, -1),
  };
};

const each = (names: string[], values: unknown[]) => Object.fromEntries(names.map((name) => [name, values]));

function canSet(object: object | null, name: string): boolean {
  if (!object) return false;
  const descriptor = Object.getOwnPropertyDescriptor(object, name);
  return descriptor ? !!(descriptor.set ?? descriptor.writable) : canSet(Object.getPrototypeOf(object), name);
}

/** The properties that this manipulator has, each with good values. */
export function optionsOf(manipulator: CameraManipulator, size: number): [string, unknown[]][] {
  const values = valuesFor(size);
  if (manipulator instanceof StandardManipulator) values.bindings = [manipulator.bindings];
  return Object.entries(values).filter(([name]) => canSet(manipulator, name));
}
