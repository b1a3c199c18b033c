import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { normalizeQuat, set } from '../../math/algebra.js';
import { fovOfHeight, heightOfFov } from '../../math/lens.js';
import { createMatrix, readMatrix } from '../../math/matrix.js';
import { translate } from '../../math/pose.js';
import { rightOf, upOf } from '../../math/rotation.js';
import type { CameraState } from '../../model/camera.js';
import { check } from '../../model/checks.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import type { CameraPort, View } from '../../view/View.js';
import { mirrorMatrix, zSignOf } from './handedness.js';

/** The cameras that Views move, which are no viewpoints of their scenes. */
export const driven: WeakSet<object> = /* @__PURE__ */ new WeakSet();

const axis: Vec3 = [0, 0, 0];
const worldMatrix = /* @__PURE__ */ createMatrix();
const fromWorld = /* @__PURE__ */ new Matrix();
const parentRotation = /* @__PURE__ */ new Quaternion();
const parentScale = /* @__PURE__ */ new Vector3();

/** A parent's scale stays in the view matrix, so a camera measures lengths in its parent's units. */
function unitOf({ parent }: Camera): number {
  if (!parent?.computeWorldMatrix(true).decompose(parentScale)) return 1;
  return parentScale.x || 1;
}

/** A Babylon.js camera as a View sees it. */
export class BabylonCamera implements CameraPort {
  readonly camera: TargetCamera;

  /** What `write` changes, as the app had it. */
  #own: { up: Vector3; followsRotation: boolean; usesEuler: boolean } | null = null;
  /** The camera's place in its parent as last written. Only a change in that is the app's: it does not ride with a parent. */
  readonly #position = new Vector3(NaN);
  readonly #quaternion = new Quaternion();
  readonly #euler = new Vector3();
  #orthoTop: number | null = NaN;

  constructor(camera: TargetCamera) {
    check(camera instanceof TargetCamera, 'camera', 'a TargetCamera or a FreeCamera');
    // These are TargetCameras too, but work out their place from their own angles or from a target.
    const placesItself = 'alpha' in camera || /Follow/.test(camera.getClassName()) || !!camera.lockedTarget;
    check(!placesItself, 'camera', 'one that does not place itself: no ArcRotateCamera, FollowCamera or lockedTarget');
    driven.add(camera);
    this.camera = camera;
  }

  readLens(out: Lens): void {
    const { camera } = this;
    const aspect = camera.getEngine().getAspectRatio(camera);
    const unit = unitOf(camera);
    out.orthographic = camera.mode === Camera.ORTHOGRAPHIC_CAMERA;
    if (out.orthographic) out.top = (out.top - out.bottom) / 2;
    else out.top = Math.tan(camera.fov / 2) / (camera.fovMode === Camera.FOVMODE_VERTICAL_FIXED ? 1 : aspect);
    out.bottom = -out.top;
    out.right = out.top * aspect;
    out.left = -out.right;
    if (!out.orthographic && this.#frozen) {
      const { m } = camera.getProjectionMatrix();
      const zSign = zSignOf(camera.getScene());
      out.left = (zSign * m[8]! - 1) / m[0]!;
      out.right = (zSign * m[8]! + 1) / m[0]!;
      out.bottom = (zSign * m[9]! - 1) / m[5]!;
      out.top = (zSign * m[9]! + 1) / m[5]!;
    }
    out.near = camera.minZ * unit;
    out.far = camera.maxZ * unit || Infinity;
  }

  readPose(out: CameraState): void {
    const { camera } = this;
    const { position, rotation, rotationQuaternion, parent } = camera;
    const zSign = zSignOf(camera.getScene());
    const orthographic = camera.mode === Camera.ORTHOGRAPHIC_CAMERA;
    const halfHeight = camera.getEngine().getRenderHeight() / 2;
    const top = camera.orthoTop ?? halfHeight;
    const bottom = camera.orthoBottom ?? -halfHeight;
    if (orthographic && camera.orthoTop !== this.#orthoTop) {
      out.height = (top - bottom) * unitOf(camera);
    }
    const turned = !rotationQuaternion?.equals(this.#quaternion) || !rotation.equals(this.#euler);
    if (!turned && position.equals(this.#position)) return;

    // While a camera has a quaternion, Babylon.js may ignore its Euler angles, which an app still expects to count.
    if (this.#own && rotationQuaternion?.equals(this.#quaternion) && turned) {
      Quaternion.FromEulerVectorToRef(rotation, rotationQuaternion);
    }
    if (parent || !rotationQuaternion || !this.#own) {
      parent?.computeWorldMatrix(true);
      camera.getViewMatrix(true);
      readMatrix(out, mirrorMatrix(worldMatrix, camera.getWorldMatrix().m, zSign));
    } else {
      const { x, y, z, w } = rotationQuaternion;
      normalizeQuat(out.rotation, [x * zSign, y * zSign, z, w]);
    }
    // The matrix may be float32, and the position is not.
    if (!parent) set(out.eye, position.x, position.y, position.z * zSign);
    if (!orthographic) return;
    const halfWidth = camera.getEngine().getRenderWidth() / 2;
    const across = (camera.orthoRight ?? halfWidth) + (camera.orthoLeft ?? -halfWidth);
    translate(out, rightOf(axis, out.rotation), (across * unitOf(camera)) / 2);
    translate(out, upOf(axis, out.rotation), ((top + bottom) * unitOf(camera)) / 2);
  }

  write({ rendered, lens }: View): void {
    const { camera } = this;
    const unit = unitOf(camera);
    const aspect = camera.getEngine().getAspectRatio(camera);
    if (lens.orthographic) {
      const top = rendered.height / unit / 2;
      camera.orthoTop = top;
      camera.orthoBottom = -top;
      camera.orthoRight = top * aspect;
      camera.orthoLeft = -top * aspect;
    }
    if (rendered.fov !== undefined) {
      const height = heightOfFov(rendered.fov);
      camera.fov = fovOfHeight(camera.fovMode === Camera.FOVMODE_VERTICAL_FIXED ? height : height * aspect);
    }
    this.#orthoTop = camera.orthoTop;
    // A far plane at 0 is Babylon.js's way to say infinity.
    if (camera.minZ * unit !== rendered.near) camera.minZ = rendered.near / unit;
    if (camera.maxZ * unit !== rendered.far) camera.maxZ = rendered.far < Infinity ? rendered.far / unit : 0;
    this.#place(rendered);
  }

  /** Gives the camera back its own up vector. It stays where it is. */
  release(): void {
    const { camera } = this;
    if (!this.#own) return;
    camera.upVector.copyFrom(this.#own.up);
    camera.updateUpVectorFromRotation = this.#own.followsRotation;
    if (this.#own.usesEuler) {
      camera.rotationQuaternion?.toEulerAnglesToRef(camera.rotation);
      camera.rotationQuaternion = null;
    }
    this.#own = null;
  }

  /** Whether the app has called `freezeProjectionMatrix`, which has no public getter. */
  get #frozen(): boolean {
    return (this.camera as unknown as { _doNotComputeProjectionMatrix: boolean })._doNotComputeProjectionMatrix;
  }

  #place({ eye, rotation: q }: Pose): void {
    const { camera } = this;
    const { parent, position } = camera;
    const zSign = zSignOf(camera.getScene());
    this.#own ??= {
      up: camera.upVector.clone(),
      followsRotation: camera.updateUpVectorFromRotation,
      usesEuler: !camera.rotationQuaternion,
    };
    // Without this, Babylon.js renews the up vector only when the quaternion's z changes.
    camera.updateUpVectorFromRotation = true;
    camera.rotationQuaternion ??= new Quaternion();
    const rotation = camera.rotationQuaternion.set(q[0] * zSign, q[1] * zSign, q[2], q[3]);
    position.set(eye[0], eye[1], eye[2] * zSign);
    if (parent) {
      parent.computeWorldMatrix(true).decompose(undefined, parentRotation);
      parent.getWorldMatrix().invertToRef(fromWorld);
      Vector3.TransformCoordinatesToRef(position, fromWorld, position);
      parentRotation.conjugateInPlace().multiplyToRef(rotation, rotation).normalize();
    }
    rotation.toEulerAnglesToRef(camera.rotation);
    this.#position.copyFrom(position);
    this.#quaternion.copyFrom(rotation);
    this.#euler.copyFrom(camera.rotation);
  }
}
