import { clamp, distance, ORIGIN } from '../math/algebra.js';
import { createMatrix, readViewMatrix } from '../math/matrix.js';
import { acceptPose, clonePose, copyPose, createPose, isSound, samePose, sameViewpoint } from '../math/pose.js';
import { alignSign } from '../math/rotation.js';
import type { Transition } from '../model/transition.js';
import type { Pose } from '../model/types.js';
import { offerPose, overrides, takesPoses } from '../view/handover.js';
import type { CameraManipulator } from '../view/Manipulator.js';
import type { View } from '../view/View.js';
import { fade, journey, type Blend } from './travel.js';

/** Works out the pose that a View shows: the manipulator's matrix, then the constraints, then any blend. */
export class Picture {
  readonly shown: Pose;
  /** The manipulator's pose, within the constraints. */
  readonly live: Pose;
  /** Set whenever `shown` changes. The View clears it. */
  changed = true;
  blend: Blend | null = null;

  readonly #view: View;
  readonly #matrix = createMatrix();
  /** The manipulator's pose as last read. */
  readonly #raw: Pose;
  /** The last pose to pass the constraints. */
  readonly #accepted: Pose;
  readonly #previous = createPose();
  readonly #scratch = createPose();

  constructor(view: View, pose: Pose) {
    this.#view = view;
    this.shown = clonePose(pose);
    this.live = clonePose(pose);
    this.#raw = clonePose(pose);
    this.#accepted = clonePose(pose);
  }

  /** Stands in for a manipulator while there is none. */
  hold(pose: Pose): void {
    acceptPose(this.#raw, pose);
  }

  constrain(pose: Pose, jumped: boolean): void {
    const { constraints } = this.#view;
    if (!constraints.length) return;
    copyPose(this.#previous, jumped ? pose : this.#accepted);
    try {
      for (let i = 0; i < constraints.length; i++) constraints[i]!(pose, this.#previous, this.#view);
    } finally {
      if (!isSound(pose)) copyPose(pose, this.#previous);
    }
    copyPose(this.#accepted, pose);
  }

  /** Brings `live` up to date. After a jump, constraints see no motion, so that a wall does not stop it. */
  readLive(manipulator: CameraManipulator | null, jumped: boolean): void {
    if (manipulator) this.#read(manipulator);
    const { live } = this;
    copyPose(live, this.#raw);
    if (this.#view.constraints.length) {
      this.constrain(live, jumped);
      if (samePose(live, this.#raw)) copyPose(live, this.#raw);
      else if (manipulator) offerPose(manipulator, live);
    }
    copyPose(this.#accepted, live);
  }

  /** Brings `shown` up to date with `live` and the blend. */
  show(): void {
    let next = this.live;
    const { blend } = this;
    if (blend && blend.elapsed >= blend.transition.duration) this.endBlend(true);
    else if (blend) next = this.#blended(blend);
    if (!identical(next, this.shown)) {
      copyPose(this.shown, next);
      this.changed = true;
    }
  }

  /** Starts a blend from `shown` to `live`, if there is a gap or a moving target: a journey if `asked` for, else a fade. */
  begin(transition: Transition | null, asked: boolean, target?: () => Pose): Blend | null {
    const { shown, live } = this;
    const { lens, cameraManipulator: manipulator } = this.#view;
    const same = asked || lens.orthographic ? samePose : sameViewpoint;
    if (!transition || (!target && same(shown, live))) return null;
    if (!asked) return (this.blend = fade(shown, live, transition));
    const route = manipulator?.route(transition, shown, live) ?? transition;
    const { coordinateFrame } = manipulator ?? this.#view;
    return (this.blend = {
      ...journey(shown, live, route, coordinateFrame, (pose) => this.constrain(pose, true)),
      target,
    });
  }

  endBlend(arrived: boolean): void {
    this.blend?.settle?.(arrived);
    this.blend = null;
  }

  #blended({ transition, elapsed, write }: Blend): Pose {
    const pose = this.#scratch;
    write(pose, this.live, transition.easing(clamp(elapsed / transition.duration, 0, 1)));
    if (!isSound(pose)) return this.live;
    this.constrain(pose, true);
    copyPose(this.#accepted, this.live);
    return pose;
  }

  #read(manipulator: CameraManipulator): void {
    let { pose } = manipulator;
    // The stock matrix is made from the pose, so reading it back would only cost time and the last digits.
    if (overrides(manipulator, 'getInverseMatrix')) {
      pose = readViewMatrix(this.#scratch, manipulator.getInverseMatrix(this.#matrix));
      pose.distance = distanceOf(manipulator, pose, this.#view);
    }
    if (identical(pose, this.#raw) || !isSound(pose)) return;
    // A steady sign keeps a blend on one way round while its target moves.
    alignSign(copyPose(this.#scratch, pose).rotation, this.#raw.rotation);
    copyPose(this.#raw, this.#scratch);
  }
}

/** A matrix carries no distance. Where a manipulator has none of its own either, the scene's middle stands in. */
function distanceOf(manipulator: CameraManipulator, { eye }: Pose, view: View): number {
  const unset = !takesPoses(manipulator) && manipulator.distance === manipulator.pose.distance;
  return (unset && distance(eye, view.bound?.center ?? ORIGIN)) || manipulator.distance;
}

function identical({ eye: a, rotation: p, distance }: Pose, { eye: b, rotation: q, distance: other }: Pose): boolean {
  const sameEye = a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
  return sameEye && p[0] === q[0] && p[1] === q[1] && p[2] === q[2] && p[3] === q[3] && distance === other;
}
