import { wrapAngle } from '../math/algebra.js';
import { headingOf, orient } from '../math/coordinateFrame.js';
import { aspectOf } from '../math/lens.js';
import { centerOf, placeCenter, turn } from '../math/pose.js';
import { checkFinite, checkOneOf } from '../model/checks.js';
import type { Step } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import { TANGENT, TURN_RATE, type OrbitAction } from '../view/actions.js';
import { adoptLevel } from '../view/levelling.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { webBindings } from './OrbitManipulator.js';

/** Which angles a drag changes. `map` looks straight down, and turns like a record under the finger. */
export type SphericalMode = 'both' | 'heading' | 'elevation' | 'map';

/** The options of SphericalManipulator. */
export interface SphericalOptions extends StandardOptions<OrbitAction, SphericalManipulator> {
  /** `both` by default. */
  rotationMode?: SphericalMode;
}

const MODES: readonly SphericalMode[] = ['both', 'heading', 'elevation', 'map'];
const center: Vec3 = [0, 0, 0];

/** Turns by as much of this yaw and pitch as the mode allows. */
export function turnInMode(pose: Pose, step: Step, mode: SphericalMode, yaw: number, pitch: number): void {
  const { x, y, anchor, up } = step;
  if (mode === 'map' && step.on === 'drag') {
    const aspect = aspectOf(step.lens);
    const part = step.thrown ? TANGENT : 1;
    yaw = wrapAngle(Math.atan2(y - step.dy * part, (x - step.dx * part) * aspect) - Math.atan2(y, x * aspect)) / part;
  }
  turn(pose, anchor, up, mode === 'elevation' ? 0 : yaw, mode === 'both' || mode === 'elevation' ? pitch : 0);
}

/** Rebuilds a pose's rotation, about its center, from its heading and this elevation. */
export function reorient(pose: Pose, { coordinateFrame }: StandardManipulator, elevation: number): void {
  centerOf(center, pose);
  orient(pose.rotation, coordinateFrame, center, headingOf(pose.rotation, coordinateFrame, center), elevation);
  placeCenter(pose, center);
}

/** Orbit in spherical coordinates, either of which can be held: a product on a turntable, or a plan seen from above. */
export class SphericalManipulator extends StandardManipulator<OrbitAction, SphericalManipulator> {
  #mode: SphericalMode = 'both';

  constructor(options: SphericalOptions = {}) {
    super(
      {
        bindings: [
          { on: 'drag', buttons: 1, modifiers: { alt: true }, action: 'turn', gain: [1, 0] },
          { on: 'drag', buttons: 1, modifiers: { ctrl: true }, action: 'turn', gain: [0, 1] },
          ...webBindings('pan'),
        ],
        actions: {
          turn: (pose, step, self) =>
            turnInMode(pose, step, self.#mode, -step.dx * aspectOf(step.lens) * TURN_RATE, step.dy * TURN_RATE),
        },
        adopt(pose, given, self) {
          adoptLevel(pose, given, self);
          if (self.#mode === 'map') reorient(pose, self, Math.PI / 2);
        },
      },
      options,
    );
    if (options.rotationMode !== undefined) this.rotationMode = options.rotationMode;
  }

  /** Which angles a drag changes. */
  get rotationMode(): SphericalMode {
    return this.#mode;
  }
  set rotationMode(mode: SphericalMode) {
    checkOneOf(mode, MODES, 'rotationMode');
    this.smoothly(() => {
      this.#mode = mode;
      this.place(this.pose, 'property');
    });
  }

  /** The eye's direction from the center, in radians anticlockwise from east: a quarter turn less than `heading`. */
  get azimuth(): number {
    return wrapAngle(this.heading - Math.PI / 2);
  }
  set azimuth(azimuth: number) {
    this.heading = checkFinite(azimuth, 'azimuth') + Math.PI / 2;
  }
}
