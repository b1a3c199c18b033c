import { copy, distance, lerp, multiply, ORIGIN, rotate, rotateZ, Z_AXIS } from '../../math/algebra.js';
import { headingOf } from '../../math/coordinateFrame.js';
import { createMatrix, readMatrix } from '../../math/matrix.js';
import { createPose, isSound } from '../../math/pose.js';
import { isEngineObject, type EngineObject } from '../../model/arguments.js';
import { check } from '../../model/checks.js';
import type { SceneNode } from '../../model/scene.js';
import type { CoordinateFrame, Quat, Vec3 } from '../../model/types.js';
import type { Sphere } from '../../scene/volume.js';
import type { View } from '../../view/View.js';

/** What the camera takes from the object: its place, its heading too, or its whole rotation. */
export type TrackerMode = 'center' | 'centerAndAzimuth' | 'centerAndRotation';

/** What a camera follows: a node or an engine's object, or a list of them. */
export type Followed = SceneNode | EngineObject | readonly (SceneNode | EngineObject)[];

const matrix = createMatrix();
const placement = createPose();
const lowest: Vec3 = [0, 0, 0];
const highest: Vec3 = [0, 0, 0];
const modelledUp: Vec3 = [0, 0, 0];
const modelledAxes: Quat = [0, 0, 0, 1];

interface Target {
  readonly node: SceneNode;
  /** Its bounding sphere in its own space. */
  readonly local: Sphere;
  /** The same in the world, as last read. */
  readonly center: Vec3;
  radius: number;
}

/** The objects that a camera follows, and where they were when last read. */
export class Targets {
  /** The middle of them all. */
  readonly center: Vec3 = [0, 0, 0];
  /** The first one's axes, which turn z to its up. They are level unless the mode takes the whole rotation. */
  readonly axes: Quat = [0, 0, 0, 1];
  readonly #targets: Target[];

  constructor(followed: Followed, name: string, view: View | null) {
    const list = [followed].flat().map((item) => {
      if (!isEngineObject(item)) return item;
      check(view?.engine, name, "a SceneNode, unless the View is from an engine's createView");
      return view.engine.nodeOf(item as never);
    });
    check(
      list.length && list.every((node) => typeof node?.getMatrix === 'function'),
      name,
      'a SceneNode, or a list of them',
    );
    this.#targets = list.map((node) => ({
      node,
      local: node.getSphere?.() ?? { center: ORIGIN, radius: 0 },
      center: [0, 0, 0],
      radius: 0,
    }));
  }

  get first(): SceneNode {
    return this.#targets[0]!.node;
  }

  get count(): number {
    return this.#targets.length;
  }

  /** Calls `listener` just before the engine draws any of them, and returns the function that stops this. */
  watch(listener: () => void): () => void {
    const stops = this.#targets.map(({ node }) => node.watch?.(listener));
    return () => stops.forEach((stop) => stop?.());
  }

  /** The radius of the sphere about a point that holds them all. */
  radiusAbout(point: Readonly<Vec3>): number {
    let most = 0;
    for (const { center, radius } of this.#targets) most = Math.max(most, distance(center, point) + radius);
    return most;
  }

  /** Reads where they are now. False if that is not finite. */
  read(frame: CoordinateFrame, mode: TrackerMode): boolean {
    lowest.fill(Infinity);
    highest.fill(-Infinity);
    // The first is read last, so that its rotation is the one that is kept.
    for (let i = this.#targets.length - 1; i >= 0; i--) {
      const target = this.#targets[i]!;
      const m = target.node.getMatrix(matrix);
      const { 0: x, 1: y, 2: z } = target.local.center;
      let scale = 0;
      for (let axis = 0; axis < 3; axis++) {
        const value = m[12 + axis]! + (m[axis]! * x + m[4 + axis]! * y + m[8 + axis]! * z);
        target.center[axis] = value;
        lowest[axis] = Math.min(lowest[axis]!, value);
        highest[axis] = Math.max(highest[axis]!, value);
        scale = Math.max(scale, Math.hypot(m[4 * axis]!, m[4 * axis + 1]!, m[4 * axis + 2]!));
      }
      target.radius = scale * target.local.radius;
      // With the scale as its distance, `isSound` also refuses a target that is scaled to nothing.
      readMatrix(placement, m);
      placement.distance = scale;
    }
    lerp(placement.eye, lowest, highest, 0.5);
    if (!isSound(placement)) return false;
    copy(this.center, placement.eye);
    this.#orient(placement.rotation, frame, mode);
    return true;
  }

  /** An object is taken to be modelled with the up that the world has at its origin: +Y in a Y-up world. */
  #orient(rotation: Quat, frame: CoordinateFrame, mode: TrackerMode): void {
    const { axes, center } = this;
    frame(modelledAxes, ORIGIN);
    if (mode === 'centerAndRotation') {
      multiply(axes, rotation, modelledAxes);
      return;
    }
    // Its heading is read from its x axis, unless that is the one that points up.
    if (Math.abs(rotate(modelledUp, Z_AXIS, modelledAxes)[0]) > 0.9) multiply(rotation, rotation, modelledAxes);
    frame(axes, center);
    rotateZ(axes, axes, headingOf(rotation, frame, center));
  }
}
