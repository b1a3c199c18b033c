import { fromGeodetic, GlobeManipulator, project, rayThrough, toGeodetic, ellipsoidFrame, wgs84 } from 'plumbcam';
import type { GlobeOptions, Place, Quat, Vec3, View } from 'plumbcam';
import { Driver, type DriverOptions, type Pixel } from 'plumbcam/testing';
import { add, conjugate, rotate, scaleAndAdd, subtract } from '../../src/math/algebra.js';
import { box, ellipsoid, heightField, placed, type Scene } from '../support/scenes.js';

export const DEGREE = Math.PI / 180;
export const HEIGHTS = [1, 10, 1e3, 1e5, 1e6, 1e7, 4e7];
export const earth = ellipsoid(wgs84.equatorialRadius, wgs84.polarRadius);

/** A globe in a View of 800 by 600, by default 1,000 km above 10°E 45°N. */
export function start(place: Partial<Place> = {}, options: DriverOptions & { globe?: GlobeOptions } = {}) {
  const globe = new GlobeManipulator(options.globe);
  const driver = new Driver(globe, options);
  void driver.view.setPose(
    globe.poseAt({ longitude: 10 * DEGREE, latitude: 45 * DEGREE, height: 1e6, ...place }),
    null,
  );
  driver.frame();
  return { globe, driver, view: driver.view };
}

/** The point of a scene that shows at a pixel, found without the manipulator. */
export function pointAt(view: View, [px, py]: Pixel, scene: Scene = earth): Vec3 {
  const ray = { origin: [0, 0, 0] as Vec3, direction: [0, 0, 0] as Vec3 };
  rayThrough(ray, view.pose, view.lens, (2 * px) / view.width - 1, 1 - (2 * py) / view.height);
  const hit = { point: [0, 0, 0] as Vec3, normal: [0, 0, 0] as Vec3 };
  const end = scaleAndAdd([0, 0, 0], ray.origin, ray.direction, 2 * Math.hypot(...ray.origin));
  if (!scene.intersect(hit, ray.origin, end, 1)) throw new Error(`Nothing shows at ${px}, ${py}`);
  return hit.point;
}

export function pixelOf(view: View, point: Vec3): Pixel {
  const [x, y] = project([0, 0, 0], view.pose, view.lens, point);
  return [((x + 1) * view.width) / 2, ((1 - y) * view.height) / 2];
}

/** How many pixels a point shows from where it should. */
export function slip(view: View, point: Vec3, [x, y]: Pixel): number {
  const at = pixelOf(view, point);
  return Math.hypot(at[0] - x, at[1] - y);
}

/** The greatest value that a measure takes on any frame of `act`. */
export function worst(view: View, measure: () => number, act: () => void): number {
  let most = -Infinity;
  const stop = view.on('change', () => (most = Math.max(most, measure())));
  act();
  stop();
  return most;
}

/** Drags through some pixels, and gives the greatest slip of the point that was grabbed. */
export function dragSlip(driver: Driver, [first, ...rest]: Pixel[], scene?: Scene, events = 12): number {
  const point = pointAt(driver.view, first!, scene);
  let [x, y] = first!;
  let most = 0;
  driver.down(first!);
  for (const [endX, endY] of rest) {
    for (let left = events; left > 0; left--) {
      driver.move([(x += (endX - x) / left), (y += (endY - y) / left)]);
      driver.advance(1 / 60);
      most = Math.max(most, slip(driver.view, point, [x, y]));
    }
  }
  driver.advance(0.2);
  driver.up();
  return most;
}

/** Ground at one height all over the Earth, which a test can change. Null is no answer. */
export function tiles(height: number | null) {
  const state = { height };
  const scene: Scene = {
    getBound: (out) => earth.getBound(out),
    intersect: (...query) =>
      state.height !== null &&
      ellipsoid(wgs84.equatorialRadius + state.height, wgs84.polarRadius + state.height).intersect(...query),
  };
  return { state, scene };
}

/** A patch of terrain at 10°E 45°N, with x east and y north. */
export function patch(height: (x: number, y: number) => number, half: number) {
  const offset = fromGeodetic({ longitude: 10 * DEGREE, latitude: 45 * DEGREE });
  const axes: Quat = [0, 0, 0, 1];
  ellipsoidFrame()(axes, offset);
  const toWorld = (local: Readonly<Vec3>) => add([0, 0, 0], offset, rotate([0, 0, 0], local, axes));
  const toLocal = (point: Readonly<Vec3>) =>
    rotate([0, 0, 0], subtract([0, 0, 0], point, offset), conjugate([0, 0, 0, 1], axes));
  const field = heightField(height, half);
  const scene: Scene = {
    ...placed(box(), { scale: half, offset }).scene,
    intersect(out, start, end, mask) {
      if (!field.intersect(out, toLocal(start), toLocal(end), mask)) return false;
      Object.assign(out.point, toWorld(out.point));
      rotate(out.normal, out.normal, axes);
      return true;
    },
  };
  const altitude = (point: Vec3) => {
    const [x, y, z] = toLocal(point);
    return z - height(x, y);
  };
  return { scene, altitude, placeOf: (local: Vec3) => toGeodetic(toWorld(local)) };
}
