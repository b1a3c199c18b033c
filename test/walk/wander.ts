// A seeded random walk, and a witness to it that shares no code with the library.
import type { Constraint, Vec3 } from 'plumbcam';
import type { Driver } from 'plumbcam/testing';

export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Six times the signed volume of a tetrahedron. */
function volume(a: Vec3, b: Vec3, c: Vec3, d: Vec3): number {
  const [ux, uy, uz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
  const [vx, vy, vz] = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  return (
    (d[0] - a[0]) * (uy * vz - uz * vy) + (d[1] - a[1]) * (uz * vx - ux * vz) + (d[2] - a[2]) * (ux * vy - uy * vx)
  );
}

/** Edges and ends count. */
function crosses(p: Vec3, q: Vec3, a: Vec3, b: Vec3, c: Vec3): boolean {
  const [before, after] = [volume(a, b, c, p), volume(a, b, c, q)];
  if (before * after > 0 || before === after) return false;
  const sides = [volume(p, q, a, b), volume(p, q, b, c), volume(p, q, c, a)];
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

function boxOf(points: Vec3[]): number[] {
  const along = (axis: number) => points.map((point) => point[axis]!);
  return [0, 1, 2].flatMap((axis) => [Math.min(...along(axis)), Math.max(...along(axis))]);
}

/** How many sub-steps share one pass over every triangle. */
const BATCH = 64;

/** Tests each move of the eye against every triangle. Push its `constraint` last, and it sees every sub-step. */
export function witness(coordinates: ArrayLike<number>, toLocal = (point: Readonly<Vec3>): Vec3 => [...point]) {
  const corner = (at: number): Vec3 => [coordinates[at]!, coordinates[at + 1]!, coordinates[at + 2]!];
  const triangles = Array.from({ length: coordinates.length / 9 }, (_, i) => [0, 3, 6].map((k) => corner(9 * i + k)));
  const boxes = Float64Array.from(triangles.flatMap(boxOf));
  const seen = { steps: 0, travelled: 0, crossings: [] as Vec3[][] };
  let ends: Vec3[] = [];
  let last: Vec3 | null = null;

  function judge() {
    const [x0, x1, y0, y1, z0, z1] = boxOf(ends) as [number, number, number, number, number, number];
    for (let i = 0, at = 0; i < triangles.length; i++, at += 6) {
      if (boxes[at]! > x1 || boxes[at + 1]! < x0 || boxes[at + 2]! > y1 || boxes[at + 3]! < y0) continue;
      if (boxes[at + 4]! > z1 || boxes[at + 5]! < z0) continue;
      const [a, b, c] = triangles[i] as [Vec3, Vec3, Vec3];
      for (let k = 0; k < ends.length; k += 2) {
        if (crosses(ends[k]!, ends[k + 1]!, a, b, c)) seen.crossings.push([ends[k]!, ends[k + 1]!]);
      }
    }
    ends = [];
    return seen;
  }

  // It goes by its own record of the last eye, not by `previous`, so that no move can slip by as a jump.
  const constraint: Constraint = (pose) => {
    const eye = toLocal(pose.eye);
    const moved = last ? Math.hypot(eye[0] - last[0], eye[1] - last[1], eye[2] - last[2]) : 0;
    if (moved) {
      seen.steps++;
      seen.travelled += moved;
      if (ends.push(last!, eye) >= 2 * BATCH) judge();
    }
    last = eye;
  };
  return {
    constraint,
    judge,
    /** Lets a jump that the test itself makes go unjudged. */
    excuse(jump: () => void) {
      judge();
      const { steps, travelled } = seen;
      const crossings = [...seen.crossings];
      jump();
      ends = [];
      Object.assign(seen, { steps, travelled, crossings });
    },
  };
}

const KEYS = ['KeyW', 'KeyW', 'KeyW', 'KeyW', 'KeyA', 'KeyD', 'KeyS', 'ArrowLeft', 'ArrowRight'];

/** Walks, runs, turns, taps and leaps for some seconds, at changing frame rates and with gaps between frames. */
export function wander(driver: Driver, random: () => number, seconds: number): void {
  const any = <T>(choices: T[]) => choices[Math.floor(random() * choices.length)]!;
  const end = driver.time + 1000 * seconds;
  while (driver.time < end) {
    const kind = random();
    driver.frameRate = any([15, 30, 60, 60, 144]);
    driver.push({ type: 'command', action: 'turn', dx: (random() - 0.5) * any([0.2, 1.5]), dy: 0 });
    if (kind < 0.08) {
      driver.tap([800 * random(), 350 + 250 * random()]);
      driver.advance(3 * random());
    } else if (kind < 0.16) {
      driver.push({ type: 'command', action: any(['zoom', 'pan']), dx: 4 * random() - 2, dy: 8 * random() - 6 });
      driver.advance(random());
    } else {
      const keys = new Set([any(KEYS), any(KEYS)]);
      const modifiers = { shiftKey: random() < 0.5 };
      for (const code of keys) driver.keyDown(code, modifiers);
      driver.advance(3 * random());
      if (kind > 0.85) {
        const gap = any([0.1, 0.3, 1, 5]);
        driver.frameRate = 1 / gap;
        driver.advance(gap);
      }
      for (const code of keys) driver.keyUp(code);
    }
  }
}
