import type { Mat4, Vec3 } from '../math/algebra.js';
import type { Pose } from '../math/pose.js';

/** An object in a scene, as NodeTracker follows it and CameraViewSwitch looks through it. Adapters make these. */
export interface SceneNode {
  /** A name to show. */
  readonly name?: string;
  /** Writes its local-to-world matrix as of now, whether or not the engine has updated it yet. */
  getMatrix(out: Mat4): Mat4;
  /** Its bounding sphere in its own space. Without one it is a point at its origin. */
  getSphere?(): { center: Vec3; radius: number };
  /** Calls `listener` just before the engine draws it, and returns the function that stops this. */
  watch?(listener: () => void): () => void;
}

/** Poses over time, as AnimationPathManipulator plays them. */
export interface CameraPath {
  /** In seconds. */
  readonly startTime: number;
  readonly endTime: number;
  /** Writes the pose at a time. Outside the path, the nearest end holds. What it does not know, it leaves alone. */
  sample(out: Pose, time: number): void;
}
