import { clamp, distance, length, scaleAndAdd } from '../math/algebra.js';
import { elevationOf } from '../math/coordinateFrame.js';
import { centerOf, copyPose, placeCenter, translate, turn } from '../math/pose.js';
import { forwardOf } from '../math/rotation.js';
import type { Step } from '../model/step.js';
import type { Pose, Vec3 } from '../model/types.js';
import { heightAboveGround } from '../scene/ground.js';
import { cast, createHit, reachFrom } from '../scene/rays.js';
import type { OrbitAction } from '../view/actions.js';
import { framingHome } from '../view/home.js';
import { adoptLevel, keepLevel } from '../view/levelling.js';
import { checkLength, type Length } from '../view/Manipulator.js';
import type { PoseSource, StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';
import { webBindings } from './OrbitManipulator.js';

/** The options of TerrainManipulator. */
export interface TerrainOptions extends StandardOptions<OrbitAction, TerrainManipulator> {
  /** How far above the ground the eye stays: 0.002 of the model size by default, or less for a close-up. */
  clearance?: Length;
}

/** In radians above the horizon: high enough for the ground to fill the picture. */
const HOME_ELEVATION = 0.6;

const hit = createHit();
const up: Vec3 = [0, 0, 0];
const forward: Vec3 = [0, 0, 0];
const center: Vec3 = [0, 0, 0];
const previousCenter: Vec3 = [0, 0, 0];

/** Slides the center along the line of sight onto the ground, which leaves the picture as it is. */
function seatCenter(pose: Pose, terrain: TerrainManipulator): void {
  forwardOf(forward, pose.rotation);
  if (!cast(hit, terrain, pose.eye, forward, reachFrom(terrain, pose.eye))) return;
  if (terrain.view?.lens.orthographic) placeCenter(pose, hit.point);
  else pose.distance = distance(pose.eye, hit.point) || pose.distance;
}

/** How far the eye must rise to be clear of the ground, or 0. It also writes which way is up there. */
function shortfall(up: Vec3, pose: Pose, terrain: TerrainManipulator): number {
  const { clearance } = terrain;
  const missing = clearance - heightAboveGround(terrain, pose.eye, terrain.getUp(up, pose.eye));
  return missing > 1e-6 * clearance ? missing : 0;
}

function settleOnGround(pose: Pose, terrain: TerrainManipulator, step: Step, previous: Pose): void {
  const shift = distance(centerOf(center, pose), centerOf(previousCenter, previous));
  const onlyTurned =
    (step.dx || step.dy) &&
    pose.distance === previous.distance &&
    shift < 1e-9 * pose.distance + 1e-14 * length(center);
  let missing = shortfall(up, pose, terrain);
  if (missing && pose.distance < previous.distance) {
    copyPose(pose, previous);
    return;
  }

  // A turn that dips the eye into a hill climbs it instead, so that the center stays.
  for (let round = 0; onlyTurned && missing && round < 4; round++) {
    const elevation = elevationOf(pose.rotation, step.up);
    const needed = Math.asin(clamp(Math.sin(elevation) + missing / pose.distance, -1, 1));
    turn(pose, center, step.up, 0, elevation - needed);
    missing = shortfall(up, pose, terrain);
  }
  translate(pose, up, missing);
  if (!onlyTurned || missing) seatCenter(pose, terrain);
  keepLevel(pose, terrain);
}

function adoptOverGround(pose: Pose, given: Pose, terrain: TerrainManipulator, source: PoseSource): void {
  adoptLevel(pose, given, terrain);
  if (source === 'property') {
    // A center that the app has set keeps its place on the map.
    const { clearance } = terrain;
    terrain.getUp(up, centerOf(center, pose));
    const height = heightAboveGround(terrain, scaleAndAdd(center, center, up, clearance), up) - clearance;
    if (height < Infinity) translate(pose, up, -height);
  }
  const missing = shortfall(up, pose, terrain);
  translate(pose, up, missing);
  if (source !== 'property' || missing) seatCenter(pose, terrain);
  keepLevel(pose, terrain);
}

/** Orbit for landscapes: it pans along the ground, with its center on it and its eye above it. */
export class TerrainManipulator extends StandardManipulator<OrbitAction, TerrainManipulator> {
  #clearance: Length = () => Math.min(this.#usualClearance, this.#closeUpClearance);
  /** What the default clearance is cut down to after a pose from very near the ground, such as a walker's. */
  #closeUpClearance = Infinity;

  constructor(options: TerrainOptions = {}) {
    super(
      {
        bindings: [...webBindings('slide'), { on: 'twist', action: 'twist', about: 'pointer' }],
        pushThrough: false,
        adopt: (pose, given, self, source) => {
          if (source !== 'property' && !self.view?.rig.carrying) self.#noteHeight(given);
          adoptOverGround(pose, given, self, source);
        },
        settle: settleOnGround,
        automaticHome: (terrain, lens) => framingHome(terrain, lens, HOME_ELEVATION),
      },
      options,
    );
    if (options.clearance !== undefined) this.clearance = options.clearance;
  }

  /** How far above the ground the eye stays. */
  get clearance(): number {
    return this.resolveLength(this.#clearance);
  }
  set clearance(clearance: Length) {
    this.#clearance = checkLength(clearance, 'clearance');
  }

  get #usualClearance(): number {
    return 0.002 * (this.world.size || 1);
  }

  /** On a planet the usual clearance is kilometres, which would lift a close-up far from all that it shows. */
  #noteHeight({ eye, distance }: Pose): void {
    const usual = this.#usualClearance;
    const height = distance < usual ? heightAboveGround(this, eye, this.getUp(up, eye)) : Infinity;
    this.#closeUpClearance = height > 0 && height < usual / 2 ? height / 2 : Infinity;
  }
}
