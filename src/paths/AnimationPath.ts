import { clamp, normalizeQuat, slerp } from '../math/algebra.js';
import { fovOfHeight, heightOfFov } from '../math/lens.js';
import { numbersOf, type PoseLike } from '../model/arguments.js';
import { check, checkFinite, checkFov, checkNumbers, checkPositive, checkRotation } from '../model/checks.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import type { CameraPath } from './AnimationPathManipulator.js';

/** Where the camera is at one time. A `Pose` with a `time` is one. */
export interface PathKey {
  /** In seconds. */
  time: number;
  eye: Vec3;
  rotation: Quat;
  /** Tours and recordings know it. A `.path` file has no place for it. */
  distance?: number;
  /** The vertical field of view, in radians. A `.path` file has no place for this either. */
  fov?: number;
}

/** More than four hours at 60 keys a second. */
export const MOST_KEYS = 1_000_000;

/** Keys are stored flat: time, eye, rotation, then the distance and the field of view, each NaN if there is none. */
const EYE = 1;
const ROTATION = 4;
const DISTANCE = 8;
const FOV = 9;
const STRIDE = 10;

const from: Quat = [0, 0, 0, 1];
const to: Quat = [0, 0, 0, 1];

/** Poses over time. Between two keys the eye moves in a straight line, and the rotation turns the short way. */
export class AnimationPath implements CameraPath {
  /** The time of the first key. */
  readonly startTime: number;
  /** The time of the last key. */
  readonly endTime: number;
  readonly #numbers: Float64Array;

  /** Copies up to a million keys, in any order. A later one replaces one with the same time. */
  constructor(keys: Iterable<Omit<PathKey, 'eye' | 'rotation'> & Pick<PoseLike, 'eye' | 'rotation'>>) {
    check(keys?.[Symbol.iterator], 'keys', 'a list');
    const given: number[] = [];
    const starts: number[] = [];
    for (const key of keys) {
      check(starts.length < MOST_KEYS, 'keys', 'at most a million');
      starts.push(given.length);
      checkFinite(key?.time, 'key.time');
      const eye = numbersOf(key.eye, 'key.eye');
      const rotation = numbersOf(key.rotation, 'key.rotation');
      checkNumbers(eye, 3, 'key.eye');
      checkRotation(rotation, 'key.rotation');
      const distance = key.distance === undefined ? NaN : checkPositive(key.distance, 'key.distance');
      checkFov(key.fov, 'key.fov');
      given.push(key.time, ...eye, ...rotation, distance, key.fov ?? NaN);
    }
    const kept = starts
      .sort((a, b) => given[a]! - given[b]!)
      .filter((start, i) => given[start] !== given[starts[i + 1]!]);
    const numbers = new Float64Array(STRIDE * kept.length);
    this.#numbers = numbers;
    kept.forEach((start, i) => numbers.set(given.slice(start, start + STRIDE), STRIDE * i));
    this.startTime = numbers[0] ?? 0;
    this.endTime = numbers.at(-STRIDE) ?? 0;
  }

  /** A copy of the keys, in order of time. */
  get keys(): PathKey[] {
    return [...this];
  }

  /** Gives the keys one by one, which takes less memory than `keys`. */
  *[Symbol.iterator](): Iterator<PathKey> {
    const numbers = this.#numbers;
    for (let start = 0; start < numbers.length; start += STRIDE) {
      const at = (offset: number): number => numbers[start + offset]!;
      const key: PathKey = { time: at(0), eye: [at(1), at(2), at(3)], rotation: [at(4), at(5), at(6), at(7)] };
      if (at(DISTANCE)) key.distance = at(DISTANCE);
      if (at(FOV)) key.fov = at(FOV);
      yield key;
    }
  }

  /** Writes the pose at a time. Outside the path, the nearest end holds. With no keys, it writes nothing. */
  sample(out: Pose, time: number): void {
    checkFinite(time, 'time');
    const numbers = this.#numbers;
    let low = 0;
    let high = numbers.length / STRIDE - 1;
    if (high < 0) return;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (numbers[STRIDE * middle]! <= time) low = middle;
      else high = middle;
    }
    const a = STRIDE * low;
    const b = STRIDE * high;
    const share = a === b ? 0 : clamp((time - numbers[a]!) / (numbers[b]! - numbers[a]!), 0, 1);

    for (let i = 0; i < 3; i++) out.eye[i] = mix(numbers[a + EYE + i]!, numbers[b + EYE + i]!, share);
    for (let i = 0; i < 4; i++) {
      from[i] = numbers[a + ROTATION + i]!;
      to[i] = numbers[b + ROTATION + i]!;
    }
    normalizeQuat(out.rotation, slerp(out.rotation, normalizeQuat(from, from), normalizeQuat(to, to), share));
    out.distance = mix(numbers[a + DISTANCE]!, numbers[b + DISTANCE]!, share) || out.distance;
    const fov = mixFov(numbers[a + FOV]!, numbers[b + FOV]!, share);
    if (fov) out.fov = fov;
  }
}

/** Exact at both ends, and where the two are equal. */
const mix = (a: number, b: number, share: number): number => (share === 1 ? b : a + (b - a) * share);

/** Blends the focal length as evenly as the eye moves, so that a dolly zoom between two keys holds its subject. */
function mixFov(a: number, b: number, share: number): number {
  if (!a || !b || a === b || !share) return a || b;
  return share === 1 ? b : fovOfHeight(1 / mix(1 / heightOfFov(a), 1 / heightOfFov(b), share));
}
