import { Matrix4, Quaternion, Vector3, type Camera, type OrthographicCamera } from 'three';
import { copy, copyQuat, length, ORIGIN, subtract } from '../../../math/algebra.js';
import { orient, upAt } from '../../../math/coordinateFrame.js';
import { centerOf, copyPose, isSound, translate } from '../../../math/pose.js';
import { forwardOf } from '../../../math/rotation.js';
import type { CameraState } from '../../../model/camera.js';
import type { CoordinateFrame, Pose, Vec3 } from '../../../model/types.js';
import type { View } from '../../../view/View.js';
import { freshMatrix } from '../freshMatrix.js';
import { heightOf, shiftToMiddle, ThreeCamera } from '../ThreeCamera.js';
import type { OrbitAxis } from './OrbitAxis.js';
import { aim, createTargetPose, samePoint, shift, type TargetPose } from './targetPose.js';

const point = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const parentRotation = /* @__PURE__ */ new Quaternion();
const parentMatrix = /* @__PURE__ */ new Matrix4();
const direction: Vec3 = [0, 0, 0];
const present: Vec3 = [0, 0, 0];
const slip: Vec3 = [0, 0, 0];
const found = /* @__PURE__ */ createTargetPose();
const wanted = /* @__PURE__ */ createTargetPose();

/**
 * A camera whose truth is its `position` and a target, as it is for three.js's controls. Its rotation is only
 * written, it rides with its parent, and an orthographic one stays as far from the target as the app has put it.
 */
export class TargetCamera extends ThreeCamera {
  readonly orthographic: OrthographicCamera | null;
  /** While this is set the camera is not moved, so that input is measured against the picture that the user saw. */
  heldStill = false;
  /** Whether the app has left the camera on its target, as a new camera is. The View's pose then stands back from it. */
  onTarget = false;
  /** From the camera to its target. An orthographic pose cannot hold it, since its distance is the picture's size. */
  targetDistance = 1;

  readonly #controls: { readonly target: Vector3 };
  readonly #axis: OrbitAxis;
  #lastDistance = NaN;

  constructor(camera: Camera, controls: { readonly target: Vector3 }, axis: OrbitAxis) {
    super(camera);
    this.orthographic = 'isOrthographicCamera' in this.camera ? this.camera : null;
    this.#controls = controls;
    this.#axis = axis;
  }

  /** The target may change while the camera does not. */
  override isAsLeft(): boolean {
    return false;
  }

  override readPose(out: CameraState): void {
    if (this.presenting) return;
    const { orthographic } = this;
    const height = orthographic ? heightOf(orthographic) / orthographic.zoom : 0;
    if (height > 0 && height < Infinity) out.height = height;
    if (!this.#read(found)) return;
    if (found.distance !== this.#lastDistance) this.targetDistance = found.distance;
    this.#lastDistance = found.distance;
    copyPose(out, found);
    if (orthographic) shiftToMiddle(out, orthographic, 1);
  }

  /** The TargetPose, in the world, that shows a pose. */
  targetPoseOf(out: TargetPose, pose: Pose): TargetPose {
    copyPose(out, pose);
    if (this.orthographic) {
      shiftToMiddle(out, this.orthographic, -1);
      translate(out, forwardOf(direction, pose.rotation), pose.distance - this.targetDistance);
      out.distance = this.targetDistance;
    }
    this.#controls.target.toArray(present);
    centerOf(out.target, out);
    if (samePoint(out.target, present, pose) || samePoint(out.target, present, out)) {
      // The eye goes along, since at a pole the least slip between the two points turns the picture.
      shift(out, subtract(slip, present, out.target));
      copy(out.target, present);
    }
    return out;
  }

  /** Makes a pose show a TargetPose. An orthographic one keeps its size. */
  show(pose: Pose, orbit: TargetPose): void {
    copy(pose.eye, orbit.eye);
    copyQuat(pose.rotation, orbit.rotation);
    if (!this.orthographic) {
      pose.distance = orbit.distance;
    } else if (isSound(orbit)) {
      this.targetDistance = orbit.distance;
      translate(pose, forwardOf(direction, pose.rotation), orbit.distance - pose.distance);
      shiftToMiddle(pose, this.orthographic, 1);
    }
  }

  /**
   * Takes a pose's eye into the parent's space, level about a frame's up. three.js circles the target's coordinates
   * there, and yet looks at the same coordinates in the world.
   */
  toParent(orbit: TargetPose, frame: CoordinateFrame): void {
    this.#toParentSpace(orbit.eye);
    aim(orbit, upAt(direction, frame, orbit.target));
  }

  /** Undoes `toParent`, upright by the camera's own up. False if the eye was on the target. */
  toWorld(orbit: TargetPose): boolean {
    const { parent, up } = this.camera;
    if (parent) point.fromArray(orbit.eye).applyMatrix4(freshMatrix(parent)).toArray(orbit.eye);
    return aim(orbit, up.toArray(direction));
  }

  protected override place(view: View): number {
    const { pose, rendered } = view;
    if (!this.heldStill && !this.#restsOnTarget(pose)) {
      this.#controls.target.fromArray(this.targetPoseOf(wanted, pose).target);
      this.#put(this.targetPoseOf(wanted, rendered), rendered);
      if (this.#read(found)) this.#lastDistance = found.distance;
    }
    return this.orthographic && view.clipRange ? this.targetDistance - rendered.distance : 0;
  }

  /** Reads the position and the target, and says whether they are finite. */
  #read(out: TargetPose): boolean {
    const { position, quaternion } = this.camera;
    const { target } = this.#controls;
    const axis = this.#axis;
    position.toArray(out.eye);
    target.toArray(out.target);
    const onTarget = position.equals(target);
    // This rotation counts only where the two points do not give one.
    const elevation = Math.PI / 2 - axis.polarAngleOf(position, target);
    if (onTarget) quaternion.toArray(out.rotation);
    else orient(out.rotation, axis.frame, ORIGIN, axis.azimuthOf(position, target), elevation);
    const isApart = this.toWorld(out);
    this.onTarget = onTarget || !isApart;
    return isSound(out) && length(out.target) < Infinity;
  }

  #restsOnTarget(pose: Pose): boolean {
    if (!this.onTarget || !this.#read(found)) return false;
    this.targetPoseOf(wanted, pose);
    return samePoint(wanted.eye, found.eye, found) && samePoint(wanted.target, found.target, found);
  }

  #toParentSpace(eye: Vec3): void {
    const { parent } = this.camera;
    if (!parent) return;
    parentMatrix.copy(freshMatrix(parent)).invert();
    point.fromArray(eye).applyMatrix4(parentMatrix).toArray(eye);
  }

  #put(orbit: TargetPose, pose: Pose): void {
    const { camera } = this;
    const { parent, position, quaternion } = camera;
    this.#toParentSpace(orbit.eye);
    position.toArray(present);
    const stays = samePoint(orbit.eye, present, orbit) || samePoint(orbit.eye, present, pose);
    if (!stays) position.fromArray(orbit.eye);
    rotation.fromArray(orbit.rotation);
    if (parent) {
      parentRotation.setFromRotationMatrix(parentMatrix.extractRotation(parent.matrixWorld));
      rotation.premultiply(parentRotation.invert());
    }
    // Setting the quaternion works out Euler angles, which is much of a frame's cost.
    if (!rotation.equals(quaternion)) quaternion.copy(rotation);
    freshMatrix(camera);
  }
}
