import { ORIGIN, Z_AXIS } from '../math/algebra.js';
import { acceptPose, clonePose, copyPose, createPose, lookAt, samePose, sameViewpoint } from '../math/pose.js';
import { plainPose, type PoseLike } from '../model/arguments.js';
import type { ViewEvent } from '../model/events.js';
import type { Bound } from '../model/scene.js';
import type { Transition } from '../model/transition.js';
import type { Pose, Vec3 } from '../model/types.js';
import type { CameraLink } from '../rig/CameraLink.js';
import { Rig } from '../rig/Rig.js';
import { fade, journey, type Travel } from '../rig/travel.js';
import type { World } from '../scene/World.js';
import { needsFraming } from './home.js';
import type { Manipulator, ManipulatorHost } from './Manipulator.js';
import { linkTo, type ManipulatorLink } from './ManipulatorLink.js';

/** What a Director needs of its View. */
interface DirectedView extends ManipulatorHost {
  readonly world: World;
  readonly reducedMotion: boolean;
  anchor: Readonly<Vec3> | null;
}

/**
 * Keeps a View's Rig in step with its manipulator, and makes every move that does not come from input: handovers,
 * home, `setPose` and carries. The View reads the camera before each of them, and writes it afterwards.
 */
export class Director<V extends DirectedView> {
  readonly rig: Rig<V>;
  readonly initialPose: Pose | null;
  manipulator: Manipulator<V> | null = null;
  /** Until the first frame there is nothing to travel from, so every move is a jump. */
  drawn = false;

  readonly #view: V;
  readonly #camera: CameraLink<V>;
  readonly #carriedFrom = createPose();
  #link: ManipulatorLink<V> | null = null;
  /** Whether there is a pose worth handing to the next manipulator. */
  #hasPose: boolean;
  #changed = true;
  /** The Rig's revision for as long as nobody has moved the camera from home, and the subject that was framed there. */
  #homeRevision = NaN;
  #framedSubject: Bound | null = null;

  constructor(view: V, camera: CameraLink<V>, pose: Pose | null) {
    this.#view = view;
    this.#camera = camera;
    this.initialPose = pose;
    this.#hasPose = !!pose;
    this.rig = new Rig(pose ? clonePose(pose) : lookAt([0, -1, 0], ORIGIN, Z_AXIS), view);
  }

  /** Brings the shown pose up to date, and says whether it has changed since the last frame. */
  show(): boolean {
    if (this.rig.show()) this.#changed = true;
    return this.#changed;
  }

  /** Says whether the shown pose has changed since the last call. */
  takeChange(): boolean {
    const changed = this.#changed;
    this.#changed = false;
    return changed;
  }

  handle(event: ViewEvent, ambient: boolean, transition: Transition | null): boolean {
    const { rig } = this;
    if (event.type === 'carry') {
      rig.endTravel(false);
      this.carry(acceptPose(createPose(), event.pose));
      return true;
    }
    const { travel } = rig;
    const atHome = this.#atHome;
    const used = this.manipulator?.handle(event) ?? false;
    if (used && travel?.kind === 'journey' && travel === rig.travel) this.interrupt(transition);
    if (ambient && atHome) this.#homeRevision = rig.revision;
    return used;
  }

  /** Lets the manipulator answer a change in the scene, and frames a model that has come since the camera went home. */
  handleSceneChange(transition: Transition | null): void {
    const { manipulator } = this;
    const { world } = this.#view;
    const change = world.poll();
    if (!change || !manipulator) return;
    const atHome = this.#atHome;
    const { active } = manipulator;
    const framesLateModels = manipulator.framesLateModels && active.framesLateModels && active.autoComputeHomePosition;
    const reframes = change === 'contents' && atHome && framesLateModels && !active.engaged;
    if (reframes && needsFraming(world.subject, this.#framedSubject)) {
      this.shareWorld(true, this.#framedSubject && transition);
    } else {
      manipulator.sceneChanged(change);
      if (atHome) this.#homeRevision = this.rig.revision;
    }
  }

  /** Follows the moving target of a journey. One that fails ends the journey where it is. */
  chase(transition: Transition | null): void {
    const target = this.rig.travel?.target;
    try {
      if (target) this.rig.jump(() => this.give(plainPose(target(), 'pose')));
    } catch (error) {
      this.interrupt(transition);
      throw error;
    }
  }

  /** Lets the manipulator ride with what it follows, and reads the pose of one that keeps a state of its own. */
  follow(dt: number): void {
    this.manipulator?.follow(dt);
    this.#relink();
    const link = this.#link;
    if (!link?.read) return;
    this.rig.edit('step', link.read);
    link.offerCorrection();
  }

  /** Asks the constraints about the goal as it stands, since they may come, go or change with no notice. */
  constrain(): void {
    const { rig } = this;
    if (!rig.constraints.length || this.#link?.read) return;
    const atHome = this.#atHome;
    rig.edit('step');
    if (atHome) this.#homeRevision = rig.revision;
  }

  /** Moves the pose from outside, and leaves any gesture or throw alive. */
  carry(pose: Pose): void {
    const link = this.#link;
    const from = copyPose(this.#carriedFrom, this.rig.goal);
    this.#hasPose = true;
    this.rig.edit('carry', (goal) => {
      this.give(pose);
      link?.read?.(goal, from);
    });
    this.manipulator?.carried(from);
  }

  /** Gives a pose to the manipulator or, while there is none, to the Rig. */
  give(pose: Pose): void {
    if (this.manipulator) linkTo(this.manipulator).give(pose);
    else this.rig.edit('jump', (goal) => acceptPose(goal, pose));
  }

  goTo(pose: Pose, transition: Transition | null, target?: () => PoseLike): Promise<boolean> {
    if (this.manipulator && !linkTo(this.manipulator).takesPoses) return Promise.resolve(false);
    const change = (): void => {
      this.#hasPose = true;
      this.#homeRevision = NaN;
      this.manipulator?.init();
      this.give(pose);
    };
    return this.travel('journey', change, transition, target);
  }

  goHome(transition: Transition | null, manipulator: Manipulator<V> | null = this.manipulator): Promise<boolean> {
    this.#view.world.remeasure();
    const arrival = this.travel('journey', () => manipulator?.home(this.#camera.ownLens), transition);
    this.#arriveHome();
    return arrival;
  }

  /** Gives the manipulator the coordinate frame and the scene, after either has been replaced. */
  shareWorld(goesHome: boolean, transition: Transition | null): void {
    if (this.manipulator) this.#giveWorld(this.manipulator);
    if (goesHome) void this.goHome(transition);
    else this.#homeRevision = NaN;
  }

  /** Changes the manipulator, wholly or, if that throws, not at all. */
  handOver(next: Manipulator<V> | null, goesHome: boolean, transition: Transition | null): void {
    const view = this.#view;
    const change = (): void => {
      const old = this.manipulator;
      const { shown } = this.rig;
      const pose = old ? linkTo(old).handoverPose(shown, this.#camera.lens.orthographic) : clonePose(shown);
      old?.init();
      old?.attach(null);
      this.manipulator = next;
      view.anchor = null;
      try {
        next?.attach(view);
        if (next) this.#giveWorld(next);
        if (goesHome) next?.home(this.#camera.ownLens);
        else if (next && this.#hasPose) linkTo(next).takeOver(pose, this.#camera.ownLens);
      } catch (error) {
        next?.attach(null);
        this.manipulator = old;
        old?.attach(view);
        throw error;
      }
      if (!next) this.rig.switchTo(pose);
    };
    void this.travel(goesHome ? 'journey' : 'fade', change, transition);
    this.#hasPose ||= !!next;
    if (goesHome) this.#arriveHome();
  }

  /** Runs `change`, which makes the goal jump, and sets out for the new goal from what is shown. */
  travel(
    kind: Travel['kind'],
    change: () => void,
    transition: Transition | null,
    target?: () => PoseLike,
  ): Promise<boolean> {
    this.#jump(change);
    return this.rig.setOut(this.#plan(kind, transition, target));
  }

  /** As a `fade`, but a journey under way sets out again from here, and keeps its promise. */
  smooth(change: () => void, transition: Transition | null): void {
    const { travel } = this.rig;
    this.#jump(change);
    if (travel?.kind === 'journey' && this.rig.travel)
      this.rig.reroute(this.#plan('journey', travel.transition, travel.target));
    else void this.rig.setOut(this.#plan('fade', transition));
  }

  /** Ends a journey where it is. If the manipulator cannot hold that pose, the difference fades out. */
  interrupt(transition: Transition | null): void {
    void this.travel('fade', () => this.give(this.rig.shown), transition);
  }

  dispose(): void {
    this.rig.endTravel(false);
    this.manipulator?.init();
    this.manipulator?.attach(null);
    this.manipulator = this.#link = null;
    this.rig.switchTo(clonePose(this.rig.shown));
  }

  get #atHome(): boolean {
    return this.rig.revision === this.#homeRevision;
  }

  #arriveHome(): void {
    this.#homeRevision = this.rig.revision;
    this.#framedSubject = this.#view.world.subject;
  }

  #giveWorld(manipulator: Manipulator<V>): void {
    const { world } = this.#view;
    manipulator.world = world;
    manipulator.coordinateFrame = world.coordinateFrame;
    manipulator.setNode(world.node);
  }

  /** Brings the shown pose up to date, so that a travel can start from it, and then makes the goal jump. */
  #jump(change: () => void): void {
    this.follow(0);
    this.constrain();
    this.show();
    this.rig.jump(change);
    this.manipulator?.follow(0);
    const read = this.#link?.read;
    if (!this.#relink() && read) this.rig.edit('jump', read);
    if (this.#link?.read) this.#link.offerCorrection();
  }

  /** Points the Rig at the pose of whichever manipulator is active now, and says whether that was news. */
  #relink(): boolean {
    const { manipulator } = this;
    if (manipulator?.active === this.#link?.manipulator) return false;
    const link = manipulator && linkTo(manipulator);
    this.#link = link;
    if (link) this.rig.switchTo(link.read ? copyPose(link.goal, this.rig.goal) : link.goal);
    this.#homeRevision = NaN;
    this.rig.edit('jump', link?.read);
    return true;
  }

  /** The travel from the shown pose to the goal, or null if the camera should jump. */
  #plan(kind: Travel['kind'], transition: Transition | null, target?: () => PoseLike): Travel | null {
    const { rig, manipulator } = this;
    const { shown, goal } = rig;
    const { lens, ownFov } = this.#camera;
    if (!transition || !this.drawn || this.#view.reducedMotion) return null;
    // A perspective picture does not show where its center is, so a fade has nothing to hide if only that differs.
    const looksSame = kind === 'fade' && !lens.orthographic && shown.fov === goal.fov ? sameViewpoint : samePose;
    if (!target && looksSame(shown, goal)) return null;
    if (kind === 'fade') return fade(shown, goal, transition, ownFov);
    const route = manipulator?.route(transition, shown, goal) ?? transition;
    const { coordinateFrame } = manipulator?.active ?? this.#view.world;
    return { ...journey(shown, goal, route, ownFov, coordinateFrame, (pose) => rig.constrain(pose, 'probe')), target };
  }
}
