import { Quaternion, Vector3 } from 'three';
import { copyQuat, rotateX } from '../../../math/algebra.js';
import type { CoordinateFrame, Quat } from '../../../model/types.js';

const Y_UP = /* @__PURE__ */ new Vector3(0, 1, 0);
const offset = /* @__PURE__ */ new Vector3();

/** The axis that a camera circles. Angles are those of a Y-up world, into which the shortest turn takes the axis. */
export class OrbitAxis {
  readonly #up = new Vector3(NaN);
  readonly #toYUp = new Quaternion();
  readonly #axes: Quat = [0, 0, 0, 1];

  /** The frame in which a heading is the azimuthal angle. */
  readonly frame: CoordinateFrame = (out) => {
    copyQuat(out, this.#axes);
  };

  /** Takes another axis, unless it is no direction. */
  set(up: Vector3): void {
    if (up.equals(this.#up) || !(up.lengthSq() > 0)) return;
    this.#up.copy(up);
    const { x, y, z, w } = this.#toYUp.setFromUnitVectors(up, Y_UP);
    rotateX(this.#axes, [-x, -y, -z, w], -Math.PI / 2);
  }

  /** In radians, -π..π. */
  azimuthOf(position: Vector3, target: Vector3): number {
    const { x, z } = this.#offsetOf(position, target);
    return Math.atan2(x, z);
  }

  /** In radians from straight above the target, 0..π. */
  polarAngleOf(position: Vector3, target: Vector3): number {
    const { x, y, z } = this.#offsetOf(position, target);
    return Math.atan2(Math.hypot(x, z), y);
  }

  #offsetOf(position: Vector3, target: Vector3): Vector3 {
    return offset.subVectors(position, target).applyQuaternion(this.#toYUp);
  }
}
