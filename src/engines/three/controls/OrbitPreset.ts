import { Plane, Vector3, type Camera } from 'three';
import { ORIGIN, copy } from '../../../math/algebra.js';
import { findBinding } from '../../../model/bindings.js';
import { copyPose, depthOf } from '../../../math/pose.js';
import type { ClipRange } from '../../../model/camera.js';
import type { PointerInput, ViewEvent } from '../../../model/events.js';
import type { Pose } from '../../../model/types.js';
import { adoptLevel } from '../../../view/levelling.js';
import type { FusionDistanceMode } from '../../../view/Manipulator.js';
import { widenPlanes } from '../../../view/planes.js';
import { StandardManipulator } from '../../../view/StandardManipulator.js';
import type { View } from '../../../view/View.js';
import { aimZoom, gripGround, presetActions } from './actions.js';
import { bindingsOf } from './bindings.js';
import { Damping } from './Damping.js';
import { applyMoves, type Zoom } from './moves.js';
import { OrbitAxis } from './OrbitAxis.js';
import type { OrbitSettings } from './OrbitSettings.js';
import { TargetCamera } from './TargetCamera.js';

/** The app's own writes stay as they are until the next frame's moves, which apply the limits. */
function adopt(pose: Pose, given: Pose, preset: OrbitPreset): void {
  if (preset.view?.rig.carrying) copyPose(pose, given);
  else adoptLevel(pose, given, preset);
}

/** The manipulator with the feel of three.js's controls, as their settings have it from moment to moment. */
export class OrbitPreset extends StandardManipulator<string, OrbitPreset> {
  readonly settings: OrbitSettings;
  readonly damping: Damping;
  readonly axis: OrbitAxis = new OrbitAxis();
  readonly zoom: Zoom = { factor: 1, toward: 'target', point: [0, 0, 0] };
  readonly ground: Plane = new Plane();
  readonly grip: Vector3 = new Vector3();
  port!: TargetCamera;
  mousePan: 'pan' | 'slide' = 'pan';
  shiftsWorld = false;
  /** Set by a zoom, and by a pose from code. The controls report these however small they are, and clear them. */
  zoomed = false;
  jumped = false;

  constructor(settings: OrbitSettings) {
    const damping = new Damping(settings);
    super({
      actions: presetActions,
      motion: { name: 'damping', start: (target, preset) => damping.start(target, () => preset.pose.distance) },
      adopt,
      settle: () => {},
    });
    this.settings = settings;
    this.damping = damping;
    this.clipping = (out, view) => this.#choosePlanes(out, view);
    this.axis.set(settings.object.up);
    this.rebind();
  }

  // These two leave the camera's `focus` as the app has it.
  override get fusionDistanceMode(): FusionDistanceMode {
    return 'proportional';
  }
  override get fusionDistanceValue(): number {
    return 1;
  }

  /** Makes the port for a camera, which is the controls' `object` from then on. */
  connect(camera: Camera): TargetCamera {
    this.port = new TargetCamera(camera, this.settings, this.axis);
    this.settings.object = camera;
    return this.port;
  }

  /** Brings the bindings up to date with the settings, which ends the gestures under way. */
  rebind(): void {
    this.bindings = bindingsOf(this.settings, this.mousePan);
  }

  override handle(event: ViewEvent): boolean {
    if (event.type === 'pointer' && event.buttons && !this.engaged) this.#press(event);
    return super.handle(event);
  }

  override setPose(pose: Pose): void {
    if (!this.view?.rig.carrying) this.jumped = true;
    super.setPose(pose);
  }

  protected override tick(pose: Pose): void {
    if (applyMoves(pose, this)) this.zoomed = true;
    this.zoom.factor = 1;
    this.zoom.toward = 'target';
  }

  protected override stop(): void {
    super.stop();
    this.damping.clear();
  }

  #press(event: PointerInput): void {
    const action = findBinding(this.bindings, 'drag', event)?.action;
    if (action === 'zoom' && this.settings.zoomToCursor) aimZoom(event.x, event.y, this);
    if (action !== 'slide') return;
    // A hand on a map stops it from sliding.
    copy(this.damping.unspent.shift, ORIGIN);
    gripGround(event.x, event.y, this);
  }

  /** With no scene the planes are the app's alone. With one, they widen as far as it takes to show it. */
  #choosePlanes(out: ClipRange, { pose, lens, world }: View): boolean {
    const { subject, size } = world;
    if (!subject) return false;
    if (!lens.orthographic) return widenPlanes(out, pose, lens, world, this);
    const cameraDepth = pose.distance - this.port.targetDistance;
    const depth = depthOf(pose, subject.center) - cameraDepth;
    out.near = cameraDepth + Math.min(lens.near, depth - size);
    out.far = cameraDepth + Math.max(lens.far, depth + size);
    return depth - size < lens.near || depth + size > lens.far;
  }
}
