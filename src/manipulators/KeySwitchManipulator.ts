import { createMatrix } from '../math/matrix.js';
import { check } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import type { SceneData } from '../model/scene.js';
import type { Transition } from '../model/transition.js';
import type { Lens, Mat4, Pose, Vec3 } from '../model/types.js';
import { offerPose, partingPose, takeOver } from '../view/handover.js';
import { CameraManipulator, type FusionDistanceMode, type HomePosition, type Length } from '../view/Manipulator.js';
import type { View } from '../view/View.js';
import { DriveManipulator } from './DriveManipulator.js';
import { FirstPersonManipulator } from './FirstPersonManipulator.js';
import { FlightManipulator } from './FlightManipulator.js';
import { OrbitManipulator } from './OrbitManipulator.js';
import { SphericalManipulator } from './SphericalManipulator.js';
import { TerrainManipulator } from './TerrainManipulator.js';
import { TrackballManipulator } from './TrackballManipulator.js';

/** One of a KeySwitch's manipulators. */
export interface KeySwitchMember {
  readonly manipulator: CameraManipulator;
  /** The physical key that picks it. By default that is the digit of its place, from 1 to 9. */
  readonly code?: string;
}

/** The options of KeySwitchManipulator. */
export interface KeySwitchOptions {
  /** The first is active. By default: Trackball, Flight, Drive, Terrain, Orbit, FirstPerson and Spherical. */
  members?: readonly KeySwitchMember[];
  /** Called when another member has become active. */
  onSwitch?: (keySwitch: KeySwitchManipulator) => void;
  /** Starts `to`, which has the View by now, where `from` left off. By default the whole picture is handed over. */
  handover?: (from: CameraManipulator, to: CameraManipulator, byKey: boolean) => void;
}

function stockMembers(): KeySwitchMember[] {
  const classes = [
    TrackballManipulator,
    FlightManipulator,
    DriveManipulator,
    TerrainManipulator,
    OrbitManipulator,
    FirstPersonManipulator,
    SphericalManipulator,
  ];
  return classes.map((Manipulator) => ({ manipulator: new Manipulator() }));
}

function handOverPicture(from: CameraManipulator, to: CameraManipulator): void {
  const pose = partingPose(from, to.view);
  from.init();
  takeOver(to, pose);
}

/** Holds several manipulators, and switches between them by key or from code. */
export class KeySwitchManipulator extends CameraManipulator {
  /** Called when another member has become active. */
  onSwitch: ((keySwitch: KeySwitchManipulator) => void) | null;

  readonly #handover: NonNullable<KeySwitchOptions['handover']>;
  #members: readonly KeySwitchMember[] = [];
  #activeIndex = 0;

  constructor({ members = stockMembers(), onSwitch, handover = handOverPicture }: KeySwitchOptions = {}) {
    super();
    check(members?.length > 0, 'members', 'a list of at least one');
    for (const member of members) this.add(member);
    this.onSwitch = onSwitch ?? null;
    this.#handover = handover;
    this.clipping = (out, view) => this.active.clipping?.(out, view) ?? false;
  }

  /** The manipulators and their keys, in the order that they were added. */
  get members(): readonly KeySwitchMember[] {
    return this.#members;
  }

  /** The member that has the camera. */
  override get active(): CameraManipulator {
    return this.#members[this.#activeIndex]!.manipulator;
  }

  /** The active member's place in `members`. */
  get activeIndex(): number {
    return this.#activeIndex;
  }

  /** For `checkManipulator`: what does not apply to one member does not apply to the switch. */
  get inapplicableChecks(): readonly string[] {
    return this.#members.flatMap(
      ({ manipulator }) => (manipulator as { inapplicableChecks?: string[] }).inapplicableChecks ?? [],
    );
  }

  /** Adds a member, and gives it the scene. */
  add(member: KeySwitchMember): void {
    const manipulator = member?.manipulator;
    check(
      manipulator instanceof CameraManipulator && !manipulator.view,
      'member.manipulator',
      'an unused CameraManipulator',
    );
    const place = this.#members.length + 1;
    this.#members = [
      ...this.#members,
      { manipulator, code: member.code ?? (place < 10 ? `Digit${place}` : undefined) },
    ];
    if (this.view) this.#introduce(manipulator);
  }

  /** Makes a member active, by its place in `members`. */
  select(index: number): void {
    check(Number.isInteger(index) && this.#members[index], 'index', 'that of a member');
    this.#switchTo(index, false);
  }

  override get pose(): Pose {
    return this.active.pose;
  }

  override get distance(): number {
    return this.active.distance;
  }
  override set distance(distance: number) {
    this.active.distance = distance;
  }

  override get autoComputeHomePosition(): boolean {
    return this.active.autoComputeHomePosition;
  }
  override set autoComputeHomePosition(automatic: boolean) {
    for (const { manipulator } of this.#members) manipulator.autoComputeHomePosition = automatic;
  }

  override get intersectionMask(): number {
    return this.active.intersectionMask;
  }
  override set intersectionMask(mask: number) {
    for (const { manipulator } of this.#members) manipulator.intersectionMask = mask;
  }

  override get minimumDistance(): number {
    return this.active.minimumDistance;
  }
  override set minimumDistance(length: Length) {
    for (const { manipulator } of this.#members) manipulator.minimumDistance = length;
  }

  override get turnsAbout(): 'center' | 'eye' {
    return this.active.turnsAbout;
  }

  override get fusionDistanceMode(): FusionDistanceMode {
    return this.active.fusionDistanceMode;
  }

  override get fusionDistanceValue(): number {
    return this.active.fusionDistanceValue;
  }

  override get moving(): boolean {
    return this.active.moving;
  }

  override get engaged(): boolean {
    return this.active.engaged;
  }

  override attach(view: View | null): void {
    super.attach(view);
    this.active.attach(view);
  }

  override setNode(node: SceneData | null): void {
    super.setNode(node);
    for (const { manipulator } of this.#members) this.#introduce(manipulator);
  }

  override computeHomePosition(lens?: Lens): void {
    super.computeHomePosition(lens);
    this.active.computeHomePosition(lens);
  }

  override getHomePosition(): HomePosition {
    return this.active.getHomePosition();
  }

  override setHomePosition(
    eye: Readonly<Vec3>,
    center: Readonly<Vec3>,
    up: Readonly<Vec3>,
    autoCompute?: boolean,
  ): void {
    for (const { manipulator } of this.#members) manipulator.setHomePosition(eye, center, up, autoCompute);
  }

  override home(lens?: Lens): void {
    for (const { manipulator } of this.#members) manipulator.home(lens);
  }

  override init(): void {
    this.active.init();
  }

  override handle(event: ViewEvent): boolean {
    if (event.type === 'key' && event.down && !(event.shiftKey || event.ctrlKey || event.altKey || event.metaKey)) {
      const index = this.#members.findIndex(({ code }) => code === event.code);
      if (index >= 0 && index !== this.#activeIndex) {
        this.#switchTo(index, true);
        return true;
      }
    }
    return this.active.handle(event);
  }

  override advance(dt: number, isFrame: boolean): void {
    this.active.advance(dt, isFrame);
  }

  override route(transition: Transition, from: Pose, to: Pose): Transition {
    return this.active.route(transition, from, to);
  }

  override setPose(pose: Pose): void {
    offerPose(this.active, pose);
  }

  override getMatrix(out?: Mat4): Mat4 {
    return this.active.getMatrix(out ?? createMatrix());
  }

  override getInverseMatrix(out?: Mat4): Mat4 {
    return this.active.getInverseMatrix(out ?? createMatrix());
  }

  override setByMatrix(matrix: ArrayLike<number>): void {
    this.active.setByMatrix(matrix);
  }

  #introduce(manipulator: CameraManipulator): void {
    manipulator.coordinateFrame = this.coordinateFrame;
    manipulator.setNode(this.node);
  }

  #activate(index: number): void {
    this.active.attach(null);
    this.#activeIndex = index;
    this.active.attach(this.view);
  }

  #switchTo(index: number, byKey: boolean): void {
    if (index === this.#activeIndex) return;
    const { view } = this;
    const change = (): void => {
      const { active: from, activeIndex } = this;
      this.#activate(index);
      if (view) view.anchor = null;
      try {
        this.#handover(from, this.active, byKey);
      } catch (error) {
        this.#activate(activeIndex);
        throw error;
      }
    };
    view?.interrupt();
    if (view) view.smooth(change);
    else change();
    this.onSwitch?.(this);
  }
}
