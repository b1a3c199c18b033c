import {
  clamp,
  conjugate,
  distance,
  multiply,
  normalizeQuat,
  rotate,
  rotateZ,
  slerp,
  wrapAngle,
  Z_AXIS,
} from '../../math/algebra.js';
import { headingOf } from '../../math/coordinateFrame.js';
import { heightAt, positionAt } from '../../math/ellipsoid.js';
import { alignSign, power } from '../../math/rotation.js';
import type { Transition } from '../../model/transition.js';
import type { Pose, Quat, Vec3 } from '../../model/types.js';
import type { Globe } from './Globe.js';

/** How many places along the way are asked for their height beforehand. */
const SOUNDINGS = 24;

const NO_TURN: Readonly<Quat> = [0, 0, 0, 1];
const up: Vec3 = [0, 0, 0];
const frame: Quat = [0, 0, 0, 1];
const partialTilt: Quat = [0, 0, 0, 1];

/** Interpolates, but slowly near 0: the top of a flight, where the ground is crossed, is worth more time than the climb. */
function linger(from: number, to: number, progress: number): number {
  return 3 * Math.sinh(Math.asinh(from / 3) * (1 - progress) + Math.asinh(to / 3) * progress);
}

/** One end of a flight. */
class Stop {
  readonly up: Vec3 = [0, 0, 0];
  /** The camera's rotation if it looked straight down, and what it adds to that. */
  readonly frame: Quat = [0, 0, 0, 1];
  readonly tilt: Quat = [0, 0, 0, 1];
  heading = 0;
  ground = 0;
  altitude = 1;
  /** How far the eye is below its clearance, as when another manipulator left it under a roof. */
  lack = 0;

  read({ eye, rotation }: Pose, globe: Globe): this {
    const height = heightAt(this.up, globe.planet, eye);
    const ground = globe.ground.columnAt(this.up).height;
    this.altitude = Math.max(height - ground, globe.leastAltitude);
    this.ground = height - this.altitude;
    this.lack = ground - this.ground;
    this.heading = headingOf(rotation, globe.coordinateFrame, eye);
    globe.coordinateFrame(this.frame, eye);
    rotateZ(this.frame, this.frame, this.heading);
    alignSign(multiply(this.tilt, conjugate(this.tilt, this.frame), rotation), NO_TURN);
    return this;
  }
}

/**
 * The way between two poses that climbs, crosses and descends as smoothly as can be on screen: van Wijk and Nuij's path for
 * zooming and panning, which is a half ellipse over the ground, wrapped round the planet.
 */
export function planFlight(globe: Globe, from: Pose, to: Pose): Pick<Transition, 'duration' | 'path'> {
  const { planet, ground, leastAltitude } = globe;
  const start = new Stop().read(from, globe);
  const end = new Stop().read(to, globe);
  /** The rotation that looks straight down from a share of the way. */
  const frameAlong = (out: Quat, share: number): Quat => normalizeQuat(out, slerp(out, start.frame, end.frame, share));
  const baseAt = (share: number): number => start.ground + (end.ground - start.ground) * share;

  // The ellipse is half as high as `span`: as high as the way is long, or higher to clear the hills on it.
  let span = 2 * planet.equatorialRadius * distance(start.up, end.up);
  for (let i = 1; span > leastAltitude && i < SOUNDINGS; i++) {
    const share = i / SOUNDINGS;
    const hill = ground.columnAt(rotate(up, Z_AXIS, frameAlong(frame, share))).height - baseAt(share);
    span = Math.max(span, (1.5 * hill) / Math.sqrt(share * (1 - share)));
  }
  span = Math.max(span, 1e-3 * leastAltitude);
  /** Where an end lies on the ellipse, as a hyperbolic angle from its top. */
  const angleOf = ({ altitude }: Stop, side: number): number =>
    -Math.asinh((end.altitude ** 2 - start.altitude ** 2 + side * span * span) / (2 * altitude * span));

  // Where the heading changes, it does so all along the way, and not just while crossing. Round a pole it only seems to.
  const between = multiply([0, 0, 0, 1], conjugate([0, 0, 0, 1], start.frame), end.frame);
  const twist = wrapAngle(2 * Math.atan2(between[2], between[3]));
  const veer = wrapAngle(end.heading - start.heading);
  const yaw = Math.abs(veer) < Math.abs(twist) && veer * twist >= 0 ? veer : veer * twist > 0 ? twist : 0;

  return {
    duration: clamp(0.8 + 0.2 * (angleOf(end, -1) - angleOf(start, 1)), 1, 6),
    path(out, origin, live, progress) {
      // Terrain that arrives on the way moves the end.
      end.read(live, globe);
      const first = angleOf(start, 1);
      const angle = linger(first, angleOf(end, -1), progress);
      const altitude = (start.altitude * Math.cosh(first)) / Math.cosh(angle);
      const share = (start.altitude * Math.sinh(angle - first)) / (span * Math.cosh(angle));
      rotate(up, Z_AXIS, frameAlong(frame, share));
      const floor = ground.columnAt(up).height + leastAltitude - start.lack * (1 - progress);
      positionAt(out.eye, planet, up, Math.max(baseAt(share) + altitude, floor));

      // From above either end, the camera tilts about as much as keeps that end's view in the picture.
      rotateZ(frame, frame, yaw * (progress - share));
      multiply(
        frame,
        frame,
        power(partialTilt, start.tilt, (1 - progress) * Math.sqrt(Math.min(1, start.altitude / altitude))),
      );
      multiply(
        out.rotation,
        frame,
        power(partialTilt, end.tilt, progress * Math.sqrt(Math.min(1, end.altitude / altitude))),
      );
      out.distance =
        altitude * (origin.distance / start.altitude) ** (1 - progress) * (live.distance / end.altitude) ** progress;
    },
  };
}
