/** A point or a direction. */
export type Vec3 = [x: number, y: number, z: number];
/** A rotation, as a unit quaternion. */
export type Quat = [x: number, y: number, z: number, w: number];
/** Sixteen numbers, column-major. */
export type Mat4 = number[];

/** Where a camera is and what it looks at, in world space. It looks down its own -Z, with +Y up. */
export interface Pose {
  /** The camera's position. */
  eye: Vec3;
  /** From the camera's own axes to the world's. */
  rotation: Quat;
  /** How far ahead of the eye the center lies. It also sets the size of an orthographic picture. */
  distance: number;
  /** The vertical field of view, in radians. A pose without one leaves the lens to the app. */
  fov?: number;
}

/**
 * What a camera sees: the edges of its picture on the plane at unit depth. An orthographic picture has those edges
 * times the pose's distance, so both projections agree on the size of things at the center.
 */
export interface Lens {
  orthographic: boolean;
  left: number;
  right: number;
  bottom: number;
  top: number;
  near: number;
  far: number;
}

/** Says which way is up at a position, as the rotation that turns x, y and z to east, north and up. */
export type CoordinateFrame = (out: Quat, position: Readonly<Vec3>) => void;
