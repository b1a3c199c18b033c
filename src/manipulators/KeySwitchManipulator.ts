import { createMatrix } from '../math/matrix.js';
import { plainPose, type PoseLike, type Vec3Like } from '../model/arguments.js';
import { check } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import type { SceneData } from '../model/scene.js';
import type { Lens, Mat4 } from '../model/types.js';
import { World } from '../scene/World.js';
import { Manipulator } from '../view/Manipulator.js';
import { linkTo } from '../view/ManipulatorLink.js';
import { CameraManipulator } from '../view/View.js';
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
  /** Starts `to`, which has the View by now, where `from` left off. By default the whole pose is handed over. */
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
  return classes.map((Class) => ({ manipulator: new Class() }));
}

function handOverPose(from: CameraManipulator, to: CameraManipulator): void {
  const { view } = to;
  const pose = linkTo(from).handoverPose((view ?? from).pose, !!view?.lens.orthographic);
  from.init();
  linkTo(to).takeOver(pose, view?.lens);
}

/** Setting one of these on the switch sets it on every member. Any other property is the active member's alone. */
const SHARED_SETTINGS = ['autoComputeHomePosition', 'intersectionMask', 'minimumDistance'];

/** Forwards to the active member every accessor and method of a manipulator that the switch does not define itself. */
function forwardContract(prototype: KeySwitchManipulator): void {
  for (const [name, stock] of Object.entries(Object.getOwnPropertyDescriptors(Manipulator.prototype))) {
    if (Object.hasOwn(prototype, name)) continue;
    const accessor: PropertyDescriptor & ThisType<KeySwitchManipulator> = {
      get(): unknown {
        return Reflect.get(this.active, name);
      },
      set(value: unknown) {
        const all = this.members.map(({ manipulator }) => manipulator);
        for (const member of SHARED_SETTINGS.includes(name) ? all : [this.active])
          Object.assign(member, { [name]: value });
      },
    };
    function value(this: KeySwitchManipulator, ...parameters: unknown[]): unknown {
      return Reflect.apply(Reflect.get(this.active, name) as () => unknown, this.active, parameters);
    }
    Object.defineProperty(prototype, name, { ...stock, ...('value' in stock ? { value } : accessor) });
  }
}

/** Holds several manipulators, and switches between them by key or from code. */
export class KeySwitchManipulator extends CameraManipulator {
  static {
    forwardContract(this.prototype);
  }

  /** Called when another member has become active. */
  onSwitch: ((keySwitch: KeySwitchManipulator) => void) | null;

  readonly #handover: NonNullable<KeySwitchOptions['handover']>;
  #members: readonly KeySwitchMember[] = [];
  #activeIndex = 0;

  constructor({ members = stockMembers(), onSwitch, handover = handOverPose }: KeySwitchOptions = {}) {
    super();
    check(members?.length > 0, 'members', 'a list of at least one');
    for (const member of members) this.add(member);
    this.onSwitch = onSwitch ?? null;
    this.#handover = handover;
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
    if (this.#members.length > 1 && this.view) this.#giveWorld(manipulator);
  }

  /** Makes a member active, by its place in `members`. */
  select(index: number): void {
    check(Number.isInteger(index) && this.#members[index], 'index', 'that of a member');
    this.#switchTo(index, false);
  }

  override setNode(node: SceneData | null): void {
    if (node !== this.world.node) this.world = new World(node);
    for (const { manipulator } of this.#members) this.#giveWorld(manipulator);
  }

  override setHomePosition(eye: Vec3Like, center: Vec3Like, up: Vec3Like, autoCompute?: boolean): void {
    for (const { manipulator } of this.#members) manipulator.setHomePosition(eye, center, up, autoCompute);
  }

  override home(lens?: Lens): void {
    for (const { manipulator } of this.#members) manipulator.home(lens);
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

  override setPose(pose: PoseLike): void {
    linkTo(this.active).give(plainPose(pose, 'pose'));
  }

  override getMatrix(out: Mat4 = createMatrix()): Mat4 {
    return this.active.getMatrix(out);
  }

  override getInverseMatrix(out: Mat4 = createMatrix()): Mat4 {
    return this.active.getInverseMatrix(out);
  }

  #giveWorld(manipulator: CameraManipulator): void {
    manipulator.world = this.world;
    manipulator.coordinateFrame = this.coordinateFrame;
    manipulator.setNode(this.world.node);
  }

  #activate(index: number): void {
    const { view } = this;
    this.active.attach(null);
    this.#activeIndex = index;
    this.active.attach(view);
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
