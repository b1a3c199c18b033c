import { Quaternion, Vector3, type Camera } from 'three';
import { copyQuat, distance, length, ORIGIN, subtract } from '../../math/algebra.js';
import { centerOf, depthOf } from '../../math/pose.js';
import { look, upOf } from '../../math/rotation.js';
import type { CameraState } from '../../model/camera.js';
import type { Pose, Quat, Vec3 } from '../../model/types.js';
import type { View } from '../../view/View.js';
import { freshMatrix } from '../three/freshMatrix.js';
import { ThreeCamera } from '../three/ThreeCamera.js';

/** As a share of the distance. */
const ROUNDING = 1e-10;
/** In radians: how far past the target a gizmo may point the camera that it carries round it. */
const ROUGHLY_AIMED = 0.25;

const toTarget = /* @__PURE__ */ new Vector3();
const forward = /* @__PURE__ */ new Vector3();
const point: Vec3 = [0, 0, 0];
const top: Vec3 = [0, 0, 0];
const ownRotation: Quat = [0, 0, 0, 1];

/**
 * A camera that is shared with helpers written for three.js's controls. It keeps a live target, and tells a shake from
 * a turn that should hold.
 *
 * A shake notes the camera's rotation on each `change`, and writes that plus noise in each frame, so taking its writes
 * into the pose would add the noise up. So a rotation written within Fiber's frame is first only an overlay, which
 * stays on the camera and out of the pose. It joins the pose when a frame passes in which nobody writes it again.
 */
export class FiberCamera extends ThreeCamera {
  /** Helpers work out their moves from the camera's position. */
  readonly keepsStandoff = true;
  /** Whether a helper listens to `change`, as shakes and gizmos do. */
  isListenedTo = false;

  /** Whether a rotation that is written now may be a shake's. */
  #defersTurns = false;
  readonly #target: Vector3;
  /** The target, the position, the zoom and the rotation as they were left, and that rotation without the overlay. */
  readonly #lastTarget = new Vector3();
  readonly #lastPosition = new Vector3(NaN);
  #lastZoom = NaN;
  readonly #lastRotation = new Quaternion();
  readonly #plainRotation = new Quaternion();
  readonly #overlay = new Quaternion();
  /** Whether there is an overlay, and whether it has been written again since the View's frame. */
  #overlaid = false;
  #overlayRenewed = false;
  #hidesOverlay = false;
  /** Whether the next read turns the camera to the target. */
  #aimsAtTarget = false;
  /**
   * The center that the View began with, for as long as it stays there and the camera looks at the origin. Meanwhile
   * the target is the origin, as helpers expect, though the View turns about the surface in front of that.
   */
  #firstCenter: Vec3 | null | undefined;

  constructor(camera: Camera, target: Vector3) {
    super(camera);
    this.#target = target;
    this.#lastTarget.copy(target);
  }

  /** Has the next read put the center on the target, if the app has moved the camera or the two are still apart. */
  aimAtTarget(): void {
    const { position, quaternion } = this.camera;
    const apart = !!this.#firstCenter && !this.#overlaid && quaternion.equals(this.#lastRotation);
    if (apart || !position.equals(this.#lastPosition)) this.#aimsAtTarget = true;
  }

  /** Begins the View's frame, in which the camera goes without the overlay, so that `change` listeners do not see it. */
  beginFrame(): void {
    this.#hidesOverlay = true;
  }

  endFrame(): void {
    this.#noteTurn();
    this.#hidesOverlay = this.#overlayRenewed = false;
    if (this.#overlaid) this.#showOverlay();
    // Only a listener can feed the rotation that it finds back into what it writes.
    this.#defersTurns = this.isListenedTo;
  }

  /** Ends Fiber's frame. Says whether an overlay has just come or has just joined the pose, so that another is needed. */
  endRender(): boolean {
    if (!this.#defersTurns) return false;
    const wasOverlaid = this.#overlaid;
    this.#noteTurn();
    this.#defersTurns = false;
    this.#overlaid &&= this.#overlayRenewed;
    return this.#overlaid !== wasOverlaid;
  }

  /** Keeps a rotation that has been written so far from joining the pose, which is about to be replaced. */
  discardOverlay(): void {
    this.#noteTurn();
    this.#overlay.identity();
  }

  /** The target may change while the camera does not. */
  override isAsLeft(): boolean {
    return false;
  }

  override readPose(out: CameraState): void {
    if (this.presenting) return;
    const { position, zoom } = this.camera;
    this.#noteTurn();
    if (this.isListenedTo && this.#hasCircled()) this.#aimsAtTarget = true;
    if (!this.#overlaid || this.#aimsAtTarget) {
      super.readPose(out);
    } else if (!position.equals(this.#lastPosition) || zoom !== this.#lastZoom) {
      copyQuat(ownRotation, out.rotation);
      super.readPose(out);
      copyQuat(out.rotation, ownRotation);
    }
    if (!this.#aimsAtTarget && this.#target.equals(this.#lastTarget)) return;
    const range = length(subtract(point, this.#target.toArray(point), out.eye));
    if (!(range > 0 && range < Infinity)) return;
    look(out.rotation, point, upOf(top, out.rotation));
    out.distance = range;
    this.#overlay.identity();
    this.#firstCenter = null;
  }

  override write(view: View): void {
    const { camera } = this;
    super.write(view);
    this.#aimsAtTarget = false;
    this.#writeTarget(view.pose);
    this.#lastPosition.copy(camera.position);
    this.#lastZoom = camera.zoom;
    this.#lastRotation.copy(camera.quaternion);
    this.#plainRotation.copy(camera.quaternion);
    if (this.#overlaid && !this.#hidesOverlay) this.#showOverlay();
  }

  #writeTarget(pose: Pose): void {
    centerOf(point, pose);
    if (this.#firstCenter === undefined) this.#firstCenter = [...point];
    const stays = this.#firstCenter && distance(this.#firstCenter, point) < ROUNDING * pose.distance;
    const beyond = depthOf(pose, ORIGIN) - pose.distance;
    if (!stays || !(Math.abs(length(point) - beyond) < ROUNDING * pose.distance)) this.#firstCenter = null;
    this.#target.fromArray(this.#firstCenter ? ORIGIN : point);
    this.#lastTarget.copy(this.#target);
  }

  /** Whether the camera has been carried round the target by a gizmo that leaves it to the controls to aim it. */
  #hasCircled(): boolean {
    const { position, quaternion } = this.camera;
    if (position.equals(this.#lastPosition)) return false;
    const range = toTarget.subVectors(this.#target, position).length();
    const keepsRange = Math.abs(range - this.#lastPosition.distanceTo(this.#target)) < ROUNDING * range;
    return keepsRange && forward.set(0, 0, -1).applyQuaternion(quaternion).angleTo(toTarget) < ROUGHLY_AIMED;
  }

  #noteTurn(): void {
    const { quaternion } = this.camera;
    if (this.presenting) this.#overlaid = false;
    if (this.presenting || quaternion.equals(this.#lastRotation)) return;
    this.#lastRotation.copy(quaternion);
    this.#overlaid = this.#overlayRenewed = this.#defersTurns && quaternion.lengthSq() > 0;
    if (this.#overlaid) this.#overlay.copy(this.#plainRotation).invert().multiply(quaternion);
  }

  #showOverlay(): void {
    const { x, y, z, w } = this.#lastRotation.multiplyQuaternions(this.#plainRotation, this.#overlay);
    // The opposite quaternion is the same rotation, but differs from it, so a write of that rotation is noticed.
    this.camera.quaternion.copy(this.#lastRotation.set(-x, -y, -z, -w));
    freshMatrix(this.camera);
  }
}
