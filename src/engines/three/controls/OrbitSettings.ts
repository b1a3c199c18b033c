import { Controls, MOUSE, TOUCH, Vector3, type Camera } from 'three';

/** The events of OrbitControls. */
export interface OrbitControlsEventMap {
  /** The camera has moved. */
  change: object;
  /** A pointer has begun a gesture, or the wheel is about to act. */
  start: object;
  /** The last pointer has let go, or the wheel has acted. Damping may go on. */
  end: object;
}

/** The properties of OrbitControls, with three.js's names and defaults. Any of them may be set at any time. */
export class OrbitSettings<TCamera extends Camera = Camera> extends Controls<OrbitControlsEventMap> {
  /** The camera, which is perspective or orthographic. */
  declare object: TCamera;
  /** The point that the camera circles and looks at. Changing it keeps the camera's position. */
  target: Vector3 = new Vector3();
  /** The point from which `minTargetRadius` and `maxTargetRadius` are measured. */
  cursor: Vector3 = new Vector3();

  /** The least distance from the camera to `target`. */
  minDistance = 0;
  /** The greatest distance from the camera to `target`. */
  maxDistance: number = Infinity;
  /** The least `zoom` of an orthographic camera. */
  minZoom = 0;
  /** The greatest `zoom` of an orthographic camera. */
  maxZoom: number = Infinity;
  /** The least distance from `cursor` to `target`. */
  minTargetRadius = 0;
  /** The greatest distance from `cursor` to `target`. */
  maxTargetRadius: number = Infinity;
  /** In radians from straight above `target`. */
  minPolarAngle = 0;
  /** In radians from straight above `target`. */
  maxPolarAngle: number = Math.PI;
  /** In radians, within ±2π. It applies only if `maxAzimuthAngle` is finite too. */
  minAzimuthAngle: number = -Infinity;
  /** In radians, less than a turn beyond `minAzimuthAngle`. */
  maxAzimuthAngle: number = Infinity;

  /** Whether turns and pans ease in and out. It needs `update` on every frame. */
  enableDamping = false;
  /** The share of what is left of a turn or a pan that is spent in a sixtieth of a second. */
  dampingFactor = 0.05;
  /** Whether the camera circles by itself between gestures. It needs `update` on every frame. */
  autoRotate = false;
  /** In turns a minute. */
  autoRotateSpeed = 2;

  /** Whether the user can zoom. */
  enableZoom = true;
  /** 100 pixels of wheel scale the distance by 0.95 to this power. */
  zoomSpeed = 1;
  /** Whether zooming holds the point under the pointer. It is on by default if the controls were given a scene. */
  zoomToCursor = false;
  /** Whether the user can turn the camera. */
  enableRotate = true;
  /** In turns for a drag as long as the element is high. */
  rotateSpeed = 1;
  /** A key turns the camera by 2π times this, over the element's height in pixels. */
  keyRotateSpeed = 1;
  /** Reverses both directions of a turning drag, and auto-rotation. */
  reverseOrbit = false;
  /** Reverses a turning drag from side to side, and auto-rotation. */
  reverseHorizontalOrbit = false;
  /** Reverses a turning drag up and down. */
  reverseVerticalOrbit = false;
  /** Whether the user can pan. */
  enablePan = true;
  /** Multiplies a panning drag, unless that has hold of a surface or of a map's ground. */
  panSpeed = 1;
  /** In pixels for each press of a key. */
  keyPanSpeed = 7;
  /** Whether a pan goes across the screen, or along the ground. */
  screenSpacePanning = true;

  /** The `code` of the keys that pan, or with Shift, Ctrl or Meta turn. See `listenToKeyEvents`. */
  override keys: { LEFT: string; UP: string; RIGHT: string; BOTTOM: string } = {
    LEFT: 'ArrowLeft',
    UP: 'ArrowUp',
    RIGHT: 'ArrowRight',
    BOTTOM: 'ArrowDown',
  };
  /** What each button does. Shift, Ctrl and Meta swap turning and panning. */
  override mouseButtons: { LEFT?: MOUSE | null; MIDDLE?: MOUSE | null; RIGHT?: MOUSE | null } = {
    LEFT: MOUSE.ROTATE,
    MIDDLE: MOUSE.DOLLY,
    RIGHT: MOUSE.PAN,
  };
  /** What one finger does, and what two do. */
  override touches: { ONE?: TOUCH | null; TWO?: TOUCH | null } = { ONE: TOUCH.ROTATE, TWO: TOUCH.DOLLY_PAN };

  /** The target that `reset` goes back to. */
  target0: Vector3 = new Vector3();
  /** The position that `reset` goes back to. */
  position0: Vector3 = new Vector3();
  /** The zoom that `reset` goes back to. */
  zoom0 = 1;
}
