import type { Lens, Pose } from './types.js';

/** The depths of the near and far planes, from the eye. */
export interface ClipRange {
  near: number;
  far: number;
}

/**
 * What an engine's camera is given. It is the View's pose with any effects, the planes that are in force, and the eye
 * of an orthographic camera moved along the line of sight to keep the scene between them. `fov`, where there is one,
 * is for a perspective camera to take, and for one that can be switched between the two projections.
 */
export interface CameraState extends Pose, ClipRange {
  /** Of an orthographic picture, in scene units. */
  height: number;
}

/** An engine's camera, as `V`, the View, sees it. It only reads and writes: the View holds all the policy. */
export interface Port<V> {
  /** The engine's own camera object, from which a scene can tell what is drawn. */
  readonly camera?: object;
  /** Whether an orthographic camera starts as far from the center as it was found, where that clips nothing. */
  readonly keepsStandoff?: boolean;
  /** Writes the camera's projection. `out` arrives holding the last one, whose height an orthographic camera keeps. */
  readLens(out: Lens): void;
  /** Gives the camera `view.rendered`. It is called on every frame, unless `isAsLeft` spares it. */
  write(view: V): void;
  /**
   * Writes the camera's `eye` and `rotation` in the world, and an orthographic one's `height`. With it, a View starts
   * where the camera is, and the app's own writes to the camera hold. If the camera looks at a target, `distance`
   * takes the target's depth, and that is where the center goes.
   */
  readPose?(out: CameraState): void;
  /** Whether nothing has changed since the last read and write. While that holds, a View at rest does neither. */
  isAsLeft?(): boolean;
  /** The View has let the camera go, after giving it back its own planes and field of view. */
  release?(): void;
}
