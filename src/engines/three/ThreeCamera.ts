import { Matrix4, type Camera, type OrthographicCamera, type PerspectiveCamera, type Scene } from 'three';
import { matrixOf, viewMatrixOf } from '../../math/matrix.js';
import { copyPose, translate } from '../../math/pose.js';
import { forwardOf, rightOf, upOf } from '../../math/rotation.js';
import { check } from '../../model/checks.js';
import type { SceneData } from '../../model/scene.js';
import type { Lens, Pose, Vec3 } from '../../model/types.js';
import type { View } from '../../view/View.js';
import { Borrowed } from '../Borrowed.js';
import type { EnginePort } from '../EngineView.js';
import { setbackOf, startingPose } from '../placement.js';
import { freshMatrix } from './parts.js';

const IDENTITY = /* @__PURE__ */ new Matrix4();
const WHOLE_PICTURE = { fullWidth: 1, fullHeight: 1, offsetX: 0, offsetY: 0, width: 1, height: 1 };
const axis: Vec3 = [0, 0, 0];
const rendered: Pose = { eye: [0, 0, 0], rotation: [0, 0, 0, 1], distance: 1 };

/** The cameras that Views move, which are no viewpoints of their scenes. */
export const driven: WeakSet<object> = /* @__PURE__ */ new WeakSet();

const tileOf = ({ view }: OrthographicCamera): typeof WHOLE_PICTURE => (view?.enabled ? view : WHOLE_PICTURE);

/** The height of an orthographic picture at a zoom of 1. */
function heightOf(camera: OrthographicCamera): number {
  const tile = tileOf(camera);
  return ((camera.top - camera.bottom) * tile.height) / tile.fullHeight;
}

/** three.js zooms an off-centre frustum about its middle, so that is where the pose's eye is. */
function shiftToMiddle(pose: Pose, camera: OrthographicCamera, sign: number): void {
  translate(pose, rightOf(axis, pose.rotation), (sign * (camera.left + camera.right)) / 2);
  translate(pose, upOf(axis, pose.rotation), (sign * (camera.bottom + camera.top)) / 2);
}

/** A three.js camera as a View sees it. */
export class ThreeCamera implements EnginePort {
  readonly #camera: PerspectiveCamera | OrthographicCamera;
  readonly #orthographic: OrthographicCamera | null;
  readonly #near = new Borrowed();
  readonly #far = new Borrowed();
  readonly #focus = new Borrowed();
  /** That of the lens which an orthographic camera took over. */
  #lensHeight = 0;
  #placed = false;
  /** The camera's own update flags, while its world matrix is held against a parent. */
  #flags: Pick<Camera, 'matrixAutoUpdate' | 'matrixWorldAutoUpdate'> | null = null;

  constructor(camera: Camera) {
    const either = camera as PerspectiveCamera & Pick<OrthographicCamera, 'isOrthographicCamera'>;
    check(either?.isPerspectiveCamera || either?.isOrthographicCamera, 'camera', 'perspective or orthographic');
    driven.add((this.#camera = either));
    this.#orthographic = either.isOrthographicCamera ? (camera as OrthographicCamera) : null;
  }

  readUp(): Vec3 {
    return this.#camera.up.toArray();
  }

  /** The pose that shows what the camera shows now. */
  readPose(scene: SceneData | null): Pose {
    const camera = this.#orthographic;
    const matrix = freshMatrix(this.#camera).clone();
    if (!camera) return startingPose(matrix.elements, scene, 0);
    const pose = startingPose(matrix.elements, null, 0);
    shiftToMiddle(pose, camera, 1);
    return startingPose(matrixOf(matrix.elements, pose), scene, heightOf(camera) / camera.zoom);
  }

  readLens(out: Lens): void {
    const camera = this.#orthographic;
    out.orthographic = !!camera;
    out.near = this.#near.own(this.#camera.near);
    out.far = this.#far.own(this.#camera.far);
    if (camera) {
      const tile = tileOf(camera);
      const height = (this.#lensHeight ||= out.top - out.bottom);
      const fullWidth = ((camera.right - camera.left) / heightOf(camera)) * height;
      out.left = (tile.offsetX / tile.fullWidth - 0.5) * fullWidth;
      out.right = out.left + (tile.width / tile.fullWidth) * fullWidth;
      out.top = ((tile.fullHeight / 2 - tile.offsetY) / tile.height) * height;
      out.bottom = out.top - height;
    } else {
      // The matrix is what gets drawn, with zoom, view offset and film offset all in it.
      const m = this.#camera.projectionMatrix.elements;
      out.left = (m[8] - 1) / m[0];
      out.right = (m[8] + 1) / m[0];
      out.bottom = (m[9] - 1) / m[5];
      out.top = (m[9] + 1) / m[5];
    }
  }

  write(view: View): void {
    const { pose, clipRange, lens } = view;
    const orthographic = this.#orthographic;
    if (orthographic) {
      const setback = setbackOf(view, this.#near.own(orthographic.near), this.#far.own(orthographic.far));
      const zoom = heightOf(orthographic) / ((lens.top - lens.bottom) * pose.distance);
      translate(copyPose(rendered, pose), forwardOf(axis, pose.rotation), -setback);
      shiftToMiddle(rendered, orthographic, -1);
      this.#place(rendered);
      if (zoom !== orthographic.zoom && zoom > 0 && zoom < Infinity) {
        orthographic.zoom = zoom;
        orthographic.updateProjectionMatrix();
      }
      this.#clip(clipRange, setback);
    } else {
      const camera = this.#camera as PerspectiveCamera;
      const unit = view.fusionDistanceMode === 'absolute' ? 1 : this.#focus.own(camera.focus);
      camera.focus = this.#focus.next(camera.focus, unit * view.fusionDistanceValue);
      this.#place(pose);
      this.#clip(clipRange && clipRange.near > 0 ? clipRange : null, 0);
    }
  }

  /** Gives the camera back its own planes and update flags. It stays where it is. */
  release(): void {
    this.#clip(null, 0);
    this.#unpin();
  }

  #clip(range: View['clipRange'], setback: number): void {
    const camera = this.#camera;
    const near = this.#near.next(camera.near, range ? range.near + setback : undefined);
    const far = this.#far.next(camera.far, range ? range.far + setback : undefined);
    if (near === camera.near && far === camera.far) return;
    camera.near = near;
    camera.far = far;
    camera.updateProjectionMatrix();
  }

  #place(pose: Pose): void {
    const camera = this.#camera;
    const { parent, position, quaternion, matrix, matrixWorld } = camera;
    const { eye, rotation: q } = pose;
    if (parent && !(freshMatrix(parent).equals(IDENTITY) && (parent as Scene).isScene)) {
      // Position, quaternion and scale cannot undo a shear, and the parent may move again before the render.
      this.#flags ??= {
        matrixAutoUpdate: camera.matrixAutoUpdate,
        matrixWorldAutoUpdate: camera.matrixWorldAutoUpdate,
      };
      camera.matrixAutoUpdate = camera.matrixWorldAutoUpdate = this.#placed = false;
      matrixOf(matrixWorld.elements, pose);
      matrix.copy(parent.matrixWorld).invert().multiply(matrixWorld).decompose(position, quaternion, camera.scale);
    } else {
      this.#unpin();
      const turned = quaternion.x !== q[0] || quaternion.y !== q[1] || quaternion.z !== q[2] || quaternion.w !== q[3];
      const moved = position.x !== eye[0] || position.y !== eye[1] || position.z !== eye[2];
      if (!turned && !moved && this.#placed) return;
      // Setting the quaternion works out Euler angles, which is most of a frame's cost.
      if (turned) quaternion.fromArray(q);
      if (!this.#placed) camera.scale.setScalar(1);
      position.fromArray(eye);
      matrixOf(matrix.elements, pose);
      matrixWorld.copy(matrix);
      this.#placed = camera.matrixAutoUpdate;
    }
    viewMatrixOf(camera.matrixWorldInverse.elements, pose);
    camera.matrixWorldNeedsUpdate = true;
  }

  #unpin(): void {
    if (this.#flags) Object.assign(this.#camera, this.#flags);
    this.#flags = null;
  }
}
