// Rooms for walking in, described Z-up in metres, and shown to the library through its three.js adapter.
import { ellipsoidFrame, flatFrame, lookAt, WalkManipulator } from 'plumbcam';
import type { CameraManipulator, Quat, SceneData, Vec3, WalkOptions } from 'plumbcam';
import { Driver, type DriverOptions } from 'plumbcam/testing';
import { sceneDataOf } from 'plumbcam/three';
import { BufferAttribute, BufferGeometry, Mesh, Vector3 } from 'three';
import { expect } from 'vitest';
import { scaled } from '../support/depth.js';

/** Nine numbers for each triangle. */
export type Triangles = number[];

export const quad = (a: Vec3, b: Vec3, c: Vec3, d: Vec3): Triangles => [a, b, c, a, c, d].flat();

export const floor = (half = 30, z = 0) => quad([-half, -half, z], [half, -half, z], [half, half, z], [-half, half, z]);

/** An upright sheet with no thickness. */
export const wall = (x0: number, y0: number, x1: number, y1: number, top = 3, bottom = 0) =>
  quad([x0, y0, bottom], [x1, y1, bottom], [x1, y1, top], [x0, y0, top]);

/** A sheet that runs north, from one height to another. */
export const ramp = (y0: number, z0: number, y1: number, z1: number, half = 30) =>
  quad([-half, y0, z0], [half, y0, z0], [half, y1, z1], [-half, y1, z1]);

export function block([x0, y0, z0]: Vec3, [x1, y1, z1]: Vec3): Triangles {
  const lid = (z: number) => quad([x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]);
  const side = (...ends: [number, number, number, number]) => wall(...ends, z1, z0);
  const sides = [side(x0, y0, x1, y0), side(x1, y0, x1, y1), side(x1, y1, x0, y1), side(x0, y1, x0, y0)];
  return [lid(z0), lid(z1), ...sides].flat();
}

/** Steps that rise northwards from y = 1, the last of which is a landing that ends at y = 30. */
export const stairs = (count: number, rise: number, tread: number, half = 30) =>
  Array.from({ length: count }, (_, i) => block([-half, 1 + i * tread, i * rise], [half, 30, (i + 1) * rise])).flat();

export interface Setting {
  name: string;
  sweeps: boolean;
  up?: Vec3;
  /** A place on the Earth, whose frame then applies. */
  place?: Vec3;
  /** Scene units in a metre. */
  unit?: number;
}

const WORLDS: Omit<Setting, 'sweeps'>[] = [
  { name: 'Z up' },
  { name: 'Y up', up: [0, 1, 0] },
  { name: 'a slanted up, in millimetres', up: [1, -2, -3], unit: 1000 },
  { name: 'on the Earth', place: [4201152.8, 168331.8, 4780461.5] },
];

export const SETTINGS: Setting[] = WORLDS.flatMap((world) => [
  { ...world, name: `${world.name}, with sweep`, sweeps: true },
  { ...world, name: `${world.name}, on rays alone`, sweeps: false },
]);

/** The quick run tries each world once, with sweep and on rays alone by turns. */
export const TRIED_SETTINGS = scaled(
  WORLDS.map((_, i) => SETTINGS[2 * i + (i % 2)]!),
  SETTINGS,
);

export function sceneOf(mesh: Parameters<typeof sceneDataOf>[0], sweeps: boolean): SceneData {
  const { getBound, intersect, surfacesNear } = sceneDataOf(mesh);
  return sweeps ? { getBound, intersect, surfacesNear } : { getBound, intersect };
}

/** Puts a manipulator in a room. Positions go in and come out in the room's own terms. */
export function visit<M extends CameraManipulator>(
  manipulator: M,
  { sweeps, up = [0, 0, 1], place, unit = 1 }: Setting,
  parts: Triangles[],
  options: DriverOptions = {},
) {
  const coordinateFrame = place ? ellipsoidFrame() : flatFrame(up);
  const turn: Quat = [0, 0, 0, 1];
  coordinateFrame(turn, place ?? [0, 0, 0]);
  const build = (triangles: Triangles[]) => {
    const positions = new BufferAttribute(new Float32Array(triangles.flat()), 3);
    const mesh = new Mesh(new BufferGeometry().setAttribute('position', positions));
    mesh.quaternion.fromArray(turn);
    mesh.position.fromArray(place ?? [0, 0, 0]);
    mesh.scale.setScalar(unit);
    mesh.updateMatrixWorld();
    return mesh;
  };
  const mesh = build(parts);
  const toWorld = (point: Vec3) => mesh.localToWorld(new Vector3(...point)).toArray();
  const toLocal = (point: Readonly<Vec3>) => mesh.worldToLocal(new Vector3(...point)).toArray();
  const vertical = new Vector3(0, 0, 1).applyQuaternion(mesh.quaternion).toArray();
  const driver = new Driver(manipulator, { scene: sceneOf(mesh, sweeps), coordinateFrame, ...options });
  const { view } = driver;
  const poseAt = (eye: Vec3, center: Vec3) => lookAt(toWorld(eye), toWorld(center), vertical);
  return {
    manipulator,
    driver,
    view,
    toWorld,
    toLocal,
    poseAt,
    eye: () => toLocal(view.pose.eye),
    jump(eye: Vec3, center: Vec3 = [eye[0], eye[1] + 1, eye[2]]) {
      void view.setPose(poseAt(eye, center), null);
      driver.frame();
    },
    /** Changes the scene under the camera, as tiles do when they load. */
    rebuild: (triangles: Triangles[]) => view.setSceneData(sceneOf(build(triangles), sweeps), false),
  };
}

/** A person at the origin of a room, facing north. */
export function enter(setting: Setting, parts: Triangles[], options: WalkOptions = {}, driving: DriverOptions = {}) {
  const walker = new WalkManipulator({ eyeHeight: 1.7 * (setting.unit ?? 1), ...options });
  const room = visit(walker, setting, parts, driving);
  room.jump([0, 0, 1.7]);
  return room;
}

type Room = ReturnType<typeof visit>;

export function expectAt(room: Pick<Room, 'eye'>, expected: Vec3, within = 1e-3) {
  const eye = room.eye();
  expect(Math.hypot(...eye.map((value, i) => value - expected[i]!)), `at ${eye.join(', ')}`).toBeLessThan(within);
}

/** The eye at each of the frames that `act` draws. */
export function track(room: Pick<Room, 'view' | 'eye'>, act: () => void): Vec3[] {
  const eyes: Vec3[] = [];
  const off = room.view.on('change', () => eyes.push(room.eye()));
  act();
  off();
  return eyes;
}
