import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { forwardOf } from '../../math/rotation.js';
import { check } from '../../model/checks.js';
import type { SceneData } from '../../model/scene.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import type { View } from '../../view/View.js';
import { Borrowed } from '../Borrowed.js';
import type { EnginePort } from '../EngineView.js';
import { setbackOf, startingPose } from '../placement.js';
import { mirrorMatrix, zSignOf } from './handedness.js';

/** The cameras that Views move, which are no viewpoints of their scenes. */
export const driven: WeakSet<object> = /* @__PURE__ */ new WeakSet();

const forward: Vec3 = [0, 0, 0];
const fromWorld = /* @__PURE__ */ new Matrix();
const parentRotation = /* @__PURE__ */ new Quaternion();
const parentScale = /* @__PURE__ */ new Vector3();

/** A Babylon.js camera as a View sees it. */
export class BabylonCamera implements EnginePort {
  readonly #camera: TargetCamera;
  readonly #near = new Borrowed();
  readonly #far = new Borrowed();
  /** What `write` changes, as the app had it. */
  #own: { up: Vector3; followsRotation: boolean; usesEuler: boolean } | null = null;

  constructor(camera: TargetCamera) {
    // An ArcRotateCamera is a TargetCamera too, but works out its position from its own angles.
    check(camera instanceof TargetCamera && !('alpha' in camera), 'camera', 'a TargetCamera or a FreeCamera');
    driven.add((this.#camera = camera));
  }

  /** Which way is up, in the View's world. */
  readUp(): Vec3 {
    const { x, y, z } = this.#camera.upVector;
    return [x, y, z * zSignOf(this.#camera.getScene())];
  }

  /** The pose that shows what the camera shows now. */
  readPose(scene: SceneData | null): Pose {
    const camera = this.#camera;
    const zSign = zSignOf(camera.getScene());
    camera.parent?.computeWorldMatrix(true);
    camera.getViewMatrix(true);
    const matrix = mirrorMatrix([], camera.getWorldMatrix().m, zSign);
    // The matrix may be float32, and the position is not.
    if (!camera.parent) matrix.splice(12, 3, camera.position.x, camera.position.y, camera.position.z * zSign);
    if (camera.mode !== Camera.ORTHOGRAPHIC_CAMERA) return startingPose(matrix, scene, 0);

    const halfWidth = camera.getEngine().getRenderWidth() / 2;
    const halfHeight = camera.getEngine().getRenderHeight() / 2;
    const [top, bottom] = [camera.orthoTop ?? halfHeight, camera.orthoBottom ?? -halfHeight];
    const across = (camera.orthoRight ?? halfWidth) + (camera.orthoLeft ?? -halfWidth);
    for (let i = 0; i < 3; i++) matrix[12 + i]! += (across * matrix[i]! + (top + bottom) * matrix[4 + i]!) / 2;
    return startingPose(matrix, scene, (top - bottom) * Math.hypot(...matrix.slice(4, 7)));
  }

  readLens(out: Lens): void {
    const camera = this.#camera;
    const aspect = camera.getEngine().getAspectRatio(camera);
    out.orthographic = camera.mode === Camera.ORTHOGRAPHIC_CAMERA;
    if (out.orthographic) out.top = (out.top - out.bottom) / 2;
    else out.top = Math.tan(camera.fov / 2) / (camera.fovMode === Camera.FOVMODE_VERTICAL_FIXED ? 1 : aspect);
    out.bottom = -out.top;
    out.right = out.top * aspect;
    out.left = -out.right;
    out.near = this.#near.own(camera.minZ);
    out.far = this.#far.own(camera.maxZ) || Infinity;
  }

  write(view: View): void {
    const camera = this.#camera;
    const { pose, lens, clipRange } = view;
    const { parent } = camera;
    parent?.computeWorldMatrix(true).decompose(parentScale, parentRotation);
    // A parent's scale stays in the view matrix, so the camera measures lengths in its units.
    const unit = (parent && parentScale.x) || 1;
    let setback = 0;
    if (lens.orthographic) {
      setback = setbackOf(view, this.#near.own(camera.minZ) * unit, this.#far.own(camera.maxZ) * unit);
      camera.orthoLeft = -(camera.orthoRight = (lens.right * pose.distance) / unit);
      camera.orthoBottom = -(camera.orthoTop = (lens.top * pose.distance) / unit);
    }
    const range = clipRange && (lens.orthographic || clipRange.near > 0) ? clipRange : null;
    camera.minZ = this.#near.next(camera.minZ, range ? (range.near + setback) / unit : undefined);
    camera.maxZ = this.#far.next(camera.maxZ, range ? (range.far + setback) / unit : undefined);
    this.#place(pose, setback);
  }

  /** Gives the camera back its own planes and up vector. It stays where it is. */
  release(): void {
    const camera = this.#camera;
    camera.minZ = this.#near.next(camera.minZ);
    camera.maxZ = this.#far.next(camera.maxZ);
    if (!this.#own) return;
    camera.upVector.copyFrom(this.#own.up);
    camera.updateUpVectorFromRotation = this.#own.followsRotation;
    if (this.#own.usesEuler) {
      camera.rotationQuaternion?.toEulerAnglesToRef(camera.rotation);
      camera.rotationQuaternion = null;
    }
    this.#own = null;
  }

  #place({ eye, rotation: q }: Pose, setback: number): void {
    const camera = this.#camera;
    const { parent, position } = camera;
    const zSign = zSignOf(camera.getScene());
    this.#own ??= {
      up: camera.upVector.clone(),
      followsRotation: camera.updateUpVectorFromRotation,
      usesEuler: !camera.rotationQuaternion,
    };
    // Without this, Babylon.js renews the up vector only when the quaternion's z changes.
    camera.updateUpVectorFromRotation = true;
    const rotation = (camera.rotationQuaternion ??= new Quaternion()).set(q[0] * zSign, q[1] * zSign, q[2], q[3]);
    forwardOf(forward, q);
    position.set(eye[0] - setback * forward[0], eye[1] - setback * forward[1], (eye[2] - setback * forward[2]) * zSign);
    if (!parent) return;
    parent.getWorldMatrix().invertToRef(fromWorld);
    Vector3.TransformCoordinatesToRef(position, fromWorld, position);
    parentRotation.conjugateInPlace().multiplyToRef(rotation, rotation).normalize();
  }
}
