import {
  Matrix4,
  Quaternion,
  Vector3,
  Vector4,
  type Camera,
  type OrthographicCamera,
  type PerspectiveCamera,
  type Scene,
} from 'three';
import { fovOfHeight, heightOfFov } from '../../math/lens.js';
import { matrixOf, readMatrix, viewMatrixOf } from '../../math/matrix.js';
import { copyPose, createPose, translate } from '../../math/pose.js';
import { rightOf, upOf } from '../../math/rotation.js';
import type { CameraState } from '../../model/camera.js';
import { check } from '../../model/checks.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import { Borrowed } from '../../rig/Borrowed.js';
import type { CameraPort, View } from '../../view/View.js';
import { freshMatrix } from './freshMatrix.js';
import { Headset } from './Headset.js';
import { watchRender } from './watchRender.js';

const IDENTITY = /* @__PURE__ */ new Matrix4();
const WHOLE_PICTURE = { fullWidth: 1, fullHeight: 1, offsetX: 0, offsetY: 0, width: 1, height: 1 };
const localMatrix = /* @__PURE__ */ new Matrix4();
const axis: Vec3 = [0, 0, 0];
const offCenter = /* @__PURE__ */ createPose();

/** The cameras that Views move, which are no viewpoints of their scenes. */
export const driven: WeakSet<object> = /* @__PURE__ */ new WeakSet();

const tileOf = ({ view }: OrthographicCamera | PerspectiveCamera): typeof WHOLE_PICTURE =>
  view?.enabled ? view : WHOLE_PICTURE;

/** The height of an orthographic picture at a zoom of 1. */
export function heightOf(camera: OrthographicCamera): number {
  const tile = tileOf(camera);
  return ((camera.top - camera.bottom) * tile.height) / tile.fullHeight;
}

/** three.js zooms an off-centre frustum about its middle, so that is where the pose's eye is. */
export function shiftToMiddle(pose: Pose, camera: OrthographicCamera, sign: number): Pose {
  translate(pose, rightOf(axis, pose.rotation), (sign * (camera.left + camera.right)) / 2);
  translate(pose, upOf(axis, pose.rotation), (sign * (camera.bottom + camera.top)) / 2);
  return pose;
}

/** A three.js camera as a View sees it. */
export class ThreeCamera implements CameraPort {
  readonly camera: PerspectiveCamera | OrthographicCamera;

  readonly #orthographic: OrthographicCamera | null;
  readonly #focus = new Borrowed();
  /** The camera's place in its parent as last written. Only a change in that is the app's: it does not ride with a parent. */
  readonly #position = new Vector3(NaN);
  readonly #quaternion = new Quaternion();
  readonly #matrix = new Matrix4().makeScale(NaN, 1, 1);
  #zoom = NaN;
  /** The four numbers of a perspective projection that give its edges, and the planes, as last read. */
  readonly #projection = new Vector4(NaN);
  #near = NaN;
  #far = NaN;
  /** Whether the camera's matrices are those of that place, with no parent. */
  #matricesHold = false;
  #underParent = false;
  /** Ends the watch for renders, which a parent or a headset makes necessary. */
  #unwatch: (() => void) | null = null;
  /** Null in a browser with no WebXR. */
  #headset: Headset | null = null;
  /** The latest field of view that a pose has asked for while a headset had the camera. */
  #fovDue: number | undefined;

  constructor(camera: Camera) {
    const either = camera as PerspectiveCamera & Pick<OrthographicCamera, 'isOrthographicCamera'>;
    check(either?.isPerspectiveCamera || either?.isOrthographicCamera, 'camera', 'perspective or orthographic');
    driven.add(either);
    this.camera = either;
    this.#orthographic = either.isOrthographicCamera ? (camera as OrthographicCamera) : null;
  }

  readLens(out: Lens): void {
    const camera = this.#orthographic;
    this.#headset?.look();
    out.orthographic = !!camera;
    out.near = this.#near = this.camera.near;
    out.far = this.#far = this.camera.far;
    if (this.#headset?.presenting) return;
    if (camera) {
      const tile = tileOf(camera);
      const height = out.top - out.bottom;
      const fullWidth = ((camera.right - camera.left) / heightOf(camera)) * height;
      out.left = (tile.offsetX / tile.fullWidth - 0.5) * fullWidth;
      out.right = out.left + (tile.width / tile.fullWidth) * fullWidth;
      out.top = ((tile.fullHeight / 2 - tile.offsetY) / tile.height) * height;
      out.bottom = out.top - height;
    } else {
      // The matrix is what gets drawn, with zoom, view offset and film offset all in it.
      const m = this.camera.projectionMatrix.elements;
      out.left = (m[8] - 1) / m[0];
      out.right = (m[8] + 1) / m[0];
      out.bottom = (m[9] - 1) / m[5];
      out.top = (m[9] + 1) / m[5];
      this.#projection.set(m[0], m[5], m[8], m[9]);
    }
  }

  /** Only a perspective camera with no parent can be vouched for so cheaply. */
  isAsLeft(): boolean {
    const { camera } = this;
    const m = camera.projectionMatrix.elements;
    const { x, y, z, w } = this.#projection;
    const sameLens = m[0] === x && m[5] === y && m[8] === z && m[9] === w;
    const samePlanes = camera.near === this.#near && camera.far === this.#far;
    const standsAlone = !camera.parent && this.#matricesHold && camera.matrixAutoUpdate && !this.presenting;
    return sameLens && samePlanes && standsAlone && this.#isWhereLeft();
  }

  readPose(out: CameraState): void {
    if (this.#headset?.presenting) return;
    const { camera } = this;
    const { position, quaternion, parent } = camera;
    const orthographic = this.#orthographic;
    if (orthographic && camera.zoom !== this.#zoom) out.height = heightOf(orthographic) / camera.zoom;
    // An app that has turned the automatic update off places its camera by the matrix.
    const byMatrix = !camera.matrixAutoUpdate;
    if (byMatrix ? camera.matrix.equals(this.#matrix) : this.#isWhereLeft()) return;
    if (byMatrix) localMatrix.copy(camera.matrix);
    else localMatrix.compose(position, quaternion, camera.scale);
    if (parent) localMatrix.premultiply(freshMatrix(parent));
    readMatrix(out, localMatrix.elements);
    if (orthographic) shiftToMiddle(out, orthographic, 1);
  }

  write(view: View): void {
    const { camera } = this;
    const { rendered } = view;
    const orthographic = this.#orthographic;
    if (this.#headset?.presenting) {
      this.#fovDue = rendered.fov ?? this.#fovDue;
      return;
    }
    const planeShift = this.place(view);
    this.#watch(view);
    if (!orthographic) this.#writeFocus(view);
    const reframed = orthographic ? this.#writeZoom(orthographic, rendered) : this.#writeFov(rendered.fov);
    const near = rendered.near + planeShift;
    const far = rendered.far + planeShift;
    if (!reframed && near === camera.near && far === camera.far) return;
    camera.near = near;
    camera.far = far;
    camera.updateProjectionMatrix();
  }

  release(): void {
    this.#unwatch?.();
    this.#unwatch = null;
    this.#headset?.release();
  }

  /** Whether a headset has the camera, which is then neither read nor written. */
  protected get presenting(): boolean {
    return !!this.#headset?.presenting;
  }

  /** Gives the camera its position and rotation. Returns how much farther off than `view.rendered` says its planes lie. */
  protected place(view: View): number {
    const { rendered } = view;
    const orthographic = this.#orthographic;
    this.#place(orthographic ? shiftToMiddle(copyPose(offCenter, rendered), orthographic, -1) : rendered);
    return 0;
  }

  /** A parent may move between the frame and the render, and a session may come and go with no frame at all. */
  #watch(view: View): void {
    if (!this.#headset && 'xr' in Object(globalThis.navigator)) this.#headset = this.#createHeadset(view);
    this.#headset?.noteDesktopPlace();
    if (this.#underParent || this.#headset) this.#unwatch ??= this.#watchRenders(view);
    else this.release();
  }

  #watchRenders(view: View): () => void {
    return watchRender(this.camera, () => {
      this.#headset?.look();
      // A session's first write comes here before its lens does, so a camera that has moved waits for the next frame.
      if (this.#underParent && this.#isWhereLeft()) view.refresh();
    });
  }

  #createHeadset(view: View): Headset {
    const { camera } = this;
    return new Headset(camera, (presenting) => {
      if (presenting) {
        // Planes that were chosen for the desktop's pose would cut what the head sees.
        if (camera.near === view.rendered.near) camera.near = view.lens.near;
        if (camera.far === view.rendered.far) camera.far = view.lens.far;
        return;
      }
      if (this.#writeFov(this.#fovDue)) camera.updateProjectionMatrix();
      this.#fovDue = undefined;
      this.#matricesHold = false;
      view.refresh();
      view.requestFrame();
    });
  }

  #isWhereLeft(): boolean {
    return this.camera.position.equals(this.#position) && this.camera.quaternion.equals(this.#quaternion);
  }

  /** Says whether the zoom changed. */
  #writeZoom(camera: OrthographicCamera, { height }: CameraState): boolean {
    const before = camera.zoom;
    const zoom = heightOf(camera) / height;
    // A zoom that the app has set comes back from the View's pose with rounding, and must not be replaced by that.
    if (zoom > 0 && zoom < Infinity && !(Math.abs(zoom - before) < 1e-14 * zoom)) camera.zoom = zoom;
    this.#zoom = camera.zoom;
    return camera.zoom !== before;
  }

  #writeFocus({ fusionDistanceMode, fusionDistanceValue }: View): void {
    const camera = this.camera as PerspectiveCamera;
    const focus = this.#focus;
    focus.read(camera.focus);
    focus.left = camera.focus = (fusionDistanceMode === 'absolute' ? 1 : focus.own) * fusionDistanceValue;
  }

  /** Writes any field of view, and says whether that changed. */
  #writeFov(wanted: number | undefined): boolean {
    if (wanted === undefined) return false;
    const camera = this.camera as PerspectiveCamera;
    const before = camera.fov;
    const tile = tileOf(camera);
    const fov = fovOfHeight((heightOfFov(wanted) * camera.zoom * tile.fullHeight) / tile.height);
    // Rounding gives an app that had 50 degrees exactly 50 back.
    camera.fov = Math.round((fov * 180e11) / Math.PI) / 1e11;
    return camera.fov !== before;
  }

  #place(pose: Pose): void {
    const { camera } = this;
    const { parent, position, quaternion, matrix, matrixWorld } = camera;
    const { eye, rotation: q } = pose;
    this.#underParent = !!parent && !(freshMatrix(parent).equals(IDENTITY) && (parent as Scene).isScene);
    if (parent && this.#underParent) {
      // Position, quaternion and scale cannot undo a shear, so the world matrix is written too.
      this.#matricesHold = false;
      matrixOf(matrixWorld.elements, pose);
      matrix.copy(parent.matrixWorld).invert().multiply(matrixWorld).decompose(position, quaternion, camera.scale);
    } else {
      const turned = quaternion.x !== q[0] || quaternion.y !== q[1] || quaternion.z !== q[2] || quaternion.w !== q[3];
      const moved = position.x !== eye[0] || position.y !== eye[1] || position.z !== eye[2];
      if (!turned && !moved && this.#matricesHold && this.#isWhereLeft()) return;
      // Setting the quaternion works out Euler angles, which is much of a frame's cost.
      if (turned) quaternion.fromArray(q);
      if (!this.#matricesHold) camera.scale.setScalar(1);
      position.fromArray(eye);
      matrixOf(matrix.elements, pose);
      matrixWorld.copy(matrix);
      this.#matricesHold = camera.matrixAutoUpdate;
    }
    this.#position.copy(position);
    this.#quaternion.copy(quaternion);
    if (!camera.matrixAutoUpdate) this.#matrix.copy(matrix);
    viewMatrixOf(camera.matrixWorldInverse.elements, pose);
    camera.matrixWorldNeedsUpdate = true;
  }
}
