import { clamp, distance, dot, subtract } from '../math/algebra.js';
import { copyPose, createPose, samePose, translate } from '../math/pose.js';
import { checkNonNegative } from '../model/checks.js';
import type { Vec3 } from '../model/types.js';
import { SKIN } from '../scene/deflect.js';
import { checkLength, type Length } from '../view/Manipulator.js';
import type { Constraint } from '../view/View.js';
import { Boom } from './Boom.js';
import { Collider } from './Collider.js';

/** The options of `collision`. */
export interface CollisionOptions {
  /** How far the eye keeps from surfaces: 0.01 of the model size by default. */
  clearance?: Length;
  /**
   * Surfaces within this distance of an orbit's center are what it looks at, and never draw the eye in.
   * By default it is judged from whatever already hides the center.
   */
  subjectRadius?: number;
}

/** In seconds. Of a longer gap between two calls, the rest was time in which nothing moved. */
const LONGEST_GAP = 0.05;

const move: Vec3 = [0, 0, 0];

/**
 * A constraint that keeps the eye clear of the scene: it slides along surfaces, and rises out of ground that arrives
 * late. An orbit is drawn in ahead of any wall that would hide its center, and eases out again when the way is clear.
 * Thin things may pass in front, and jumps go through. It keeps state, so give each View its own.
 */
export function collision({ clearance, subjectRadius }: CollisionOptions = {}): Constraint {
  if (clearance !== undefined) checkLength(clearance, 'clearance');
  if (subjectRadius !== undefined) checkNonNegative(subjectRadius, 'subjectRadius');
  const collider = new Collider();
  const boom = new Boom(collider, subjectRadius);
  const last = createPose();
  let revision = NaN;
  let time = NaN;
  /** Whether the eye had nothing overhead, or something beneath it. */
  let wasInTheOpen = false;

  return (pose, previous, view, cause) => {
    const manipulator = view.cameraManipulator;
    const orbits = manipulator?.turnsAbout === 'center';
    // An orthographic orbit's eye only sets the size of the picture.
    if (cause === 'probe' || !manipulator || (orbits && view.lens.orthographic)) return;
    const sceneChanged = view.world.revision !== revision;
    const isUnmoved = samePose(pose, last);
    const dt = clamp((view.time - time) / 1000, 0, LONGEST_GAP) || 0;
    const eases = orbits && boom.moving;
    time = view.time;
    if (eases) view.keepAnimating();
    if (isUnmoved && !sceneChanged && !(eases && dt)) return;

    collider.prepare(manipulator, pose.eye, clearance);
    const { up } = collider;
    const jumped = Number.isNaN(revision) || (cause === 'jump' && !isUnmoved) || (cause === 'carry' && !orbits);
    const burial = sceneChanged && !jumped && wasInTheOpen ? collider.depthUnderGround(previous.eye) : Infinity;
    if (burial < Infinity) {
      translate(pose, up, burial + collider.clearance - dot(subtract(move, pose.eye, previous.eye), up));
    } else if (!jumped) {
      if (!orbits) collider.slide(pose.eye, previous.eye);
      else if (cause === 'step' && distance(pose.eye, previous.eye) > SKIN * collider.clearance)
        boom.step(pose, previous, dt);
      else boom.carry(pose, previous, dt);
    }
    if (orbits && sceneChanged && !jumped && burial === Infinity) boom.pushOut(pose);
    else if (sceneChanged || jumped) collider.pushOut(pose);
    if (orbits && jumped) boom.restart(pose);
    if (orbits && boom.moving) view.keepAnimating();

    wasInTheOpen = collider.depthUnderGround(pose.eye) === Infinity;
    revision = view.world.revision;
    copyPose(last, pose);
  };
}
