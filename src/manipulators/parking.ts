import { dot, subtract } from '../math/algebra.js';
import { upAt } from '../math/coordinateFrame.js';
import { forwardOf, rightOf } from '../math/rotation.js';
import { pitchOf, rollUpright } from '../math/verticalLock.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { alignBody, dropDistantCenter, faceTowards, findGround, stand } from '../scene/ground.js';
import { cast, createHit, reachFrom } from '../scene/rays.js';
import { framingHome, homeOnGround, type HomePosition } from '../view/home.js';
import type { CameraManipulator } from '../view/View.js';

// Where a car stands when it is given a pose, or sent home.

type Car = CameraManipulator & { readonly height: number };

/** In heights: the wheels follow a smaller drop than this without leaving the ground. */
export const LARGEST_DIP = 0.25;
/** The sine of the greatest roll, against the ground, of a pose that counts as parked. */
const LARGEST_ROLL = 0.3;
/** The cosine of the steepest slope ahead that a car is put on. */
const STEEPEST_PARKING = 0.5;

const ground = createHit();
const vertical: Vec3 = [0, 0, 0];
const offset: Vec3 = [0, 0, 0];
const axis: Vec3 = [0, 0, 0];

/**
 * Puts a pose on the ground under it, else ahead of it, else at home. One that is there already stays.
 * Gives the tilt of the head from the body, in radians.
 */
export function parkOnGround(pose: Pose, car: Car): number {
  const { height } = car;
  const { eye, rotation } = pose;
  const up = upAt(vertical, car.coordinateFrame, eye);
  const isOverGround = findGround(ground, car, eye, up);
  if (isOverGround) {
    const normal = faceTowards(ground, up);
    const clearance = dot(subtract(offset, eye, ground.point), normal);
    const roll = Math.abs(dot(rightOf(axis, rotation), normal));
    if (Math.abs(clearance / height - 1) < LARGEST_DIP && roll < LARGEST_ROLL) return pitchOf(rotation, normal);
  }
  rollUpright(rotation, up);
  const looksAtGround = (): boolean =>
    cast(ground, car, eye, forwardOf(axis, rotation), reachFrom(car, eye)) &&
    Math.abs(dot(ground.normal, up)) > STEEPEST_PARKING;
  if (isOverGround || looksAtGround() || findGround(ground, car, car.getHomePosition().eye, up)) {
    stand(pose, ground, up, height);
    dropDistantCenter(pose, height);
  } else {
    alignBody(rotation, up);
  }
  return 0;
}

/** On the topmost ground at the middle of the subject, facing north. */
export function parkedHome(car: Car, lens?: Lens): HomePosition {
  const home = framingHome(car, lens);
  return homeOnGround(car, home, car.height) ?? home;
}
