import {
  type AnimationPath,
  AnimationPathManipulator,
  autoRotate,
  type CameraManipulator,
  clipToScene,
  collision,
  encodeView,
  flatFrame,
  KeySwitchManipulator,
  limits,
  matrixOf,
  parseView,
  type Pose,
  restoreView,
  saveView,
  type Sphere,
  tour,
} from 'plumbcam';
import { createView, type ThreeView } from 'plumbcam/three';
import { type Object3D, Points } from 'three';
import { Animator } from './Animator.js';
import { createManipulator } from './createManipulator.js';
import { posesRound } from './framing.js';
import { readHeld, unheld, writeHeld } from './heldSettings.js';
import { type Kind, type KindName, kindNameOf, kindOf, takesLocalPoses } from './kinds.js';
import type { NamedPath } from './pathStore.js';
import type { Content } from './scenes/content.js';
import { Stage } from './Stage.js';
import { defaultSettings, type Settings, type State } from './state.js';
import { announce } from './ui/notices.js';

/** In seconds, from each stop of a tour to the next. */
export const tourLeg = 6;

/** Whether any of these settings is other than it was. */
type Changed = (...names: (keyof Settings)[]) => boolean;

/** An app's scene may have dust in it, but all the points in a file are part of the model. */
const countsPoints = (object: Object3D): true | undefined => (object instanceof Points && object.visible) || undefined;

/** Joins the content, the settings, the View and the stage. It draws only when the View asks. */
export class Viewer {
  readonly view: ThreeView;
  /** The content and its animation are there from the first `show`. */
  content!: Content;
  animator!: Animator;
  /** A path that was recorded or opened. It takes the tour's place. */
  ownPath: NamedPath | null = null;

  readonly #stage: Stage;
  readonly #listeners: (() => void)[] = [];
  /** As they were last applied. */
  #settings = defaultSettings;
  /** What the tour circles: the model before it has been cut or has moved. */
  #subject: Sphere = { center: [0, 0, 0], radius: 1 };
  #stopRotating: (() => void) | undefined;

  constructor(canvas: HTMLCanvasElement) {
    const stage = new Stage(canvas);
    const view = createView(stage.perspective, canvas, { renderer: stage.renderer, filter: countsPoints });
    this.#stage = stage;
    this.view = view;
    // A model may be of any size, so no fixed near plane would leave the depth buffer enough precision.
    view.clipping = clipToScene;
    view.on('redraw', () => requestAnimationFrame((time) => this.#frame(time)));

    // Resizing wipes the canvas, so it is drawn again before the browser paints.
    new ResizeObserver(() => {
      if (!stage.resize(view.pose)) return;
      view.refresh();
      this.draw();
    }).observe(canvas);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
      stage.matchTheme();
      view.requestFrame();
    });
  }

  /** The settings as of now. */
  get settings(): Settings {
    const playback = (this.animator as Animator | undefined)?.playback;
    return readHeld(this.view.cameraManipulator, { ...this.#settings, ...playback });
  }

  /** The state as of now. While the camera glides, the view is the one that it is going to. */
  get state(): State {
    const { view } = this;
    const { top, bottom } = view.ownLens;
    const goal = { ...saveView(view), ...view.goal, fov: view.goal.fov, lensHeight: top - bottom };
    return { ...this.settings, scene: this.content.source, path: this.ownPath?.key ?? 'tour', view: encodeView(goal) };
  }

  /** The manipulator that has the camera: within a KeySwitch, the active member. */
  get manipulator(): CameraManipulator | null {
    return this.view.cameraManipulator?.active ?? null;
  }

  /** The name of `manipulator`'s kind. */
  get kindName(): KindName {
    return kindNameOf(this.#settings);
  }

  get kind(): Kind {
    return kindOf(this.#settings);
  }

  /** The stops of the scene's tour. */
  get tourStops(): readonly Pose[] {
    return this.content.tour ?? posesRound(this.view, this.#subject);
  }

  /** What AnimationPath plays. */
  get path(): AnimationPath {
    const stops = this.tourStops;
    return this.ownPath?.path ?? tour(this.view, stops, { closed: true, duration: tourLeg * stops.length });
  }

  /** Calls `listener` whenever the content, the settings or the manipulator have changed. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Tells the listeners that something has changed. */
  notify(): void {
    for (const listener of this.#listeners) listener();
  }

  /** Why a manipulator has nothing to do in this scene, if so. */
  obstacleTo(name: KindName): string | undefined {
    if (name === 'NodeTracker' && !this.animator.movers.length) return 'Nothing in this model moves.';
    if (name === 'CameraViewSwitch' && !this.content.cameras.length) return 'This model has no cameras.';
    if (name === 'Globe' && !this.content.planet) return 'This model is no planet. Open the Earth to try it.';
  }

  /** Replaces the content, and jumps to as much of a state as is given. A view that is damaged adds a warning. */
  show(content: Content, state: Partial<State>, path: NamedPath | null, warnings: unknown[]): void {
    const { view } = this;
    view.setCameraManipulator(null);
    (this.animator as Animator | undefined)?.stop();
    this.content = content;
    this.animator = new Animator(content.model, content.clips);
    this.ownPath = path;
    this.#stage.show(content);
    this.#stage.cut([]);
    view.setSceneData(content.planet?.scene ?? content.model, false);
    this.#subject = view.world.subject ?? this.#subject;

    const settings = this.#withinScene({ ...content.settings, ...state });
    this.#apply(settings, () => true, true);
    void view.home(null);
    try {
      if (state.view) void restoreView(view, state.view, null);
      if (state.view && takesLocalPoses(settings)) this.manipulator!.setByMatrix(matrixOf([], parseView(state.view)));
    } catch (error) {
      warnings.push(`The view in this address cannot be shown: ${(error as Error).message}.`);
    }
    // Going home rewinds a path, and with OpenSceneGraph's feel so does taking a pose.
    writeHeld(view.cameraManipulator!, settings);
    // A move of no length ends the fade that this has begun.
    void view.move(() => {}, null);
    this.notify();
  }

  /** Changes some settings. A new manipulator takes the picture over, unless told to go home. */
  change(changes: Partial<Settings>, goHome = false): void {
    const before = this.settings;
    const switched = (changes.manipulator ?? before.manipulator) !== before.manipulator;
    const settings = { ...before, ...(switched && unheld), ...changes };
    const changed: Changed = (...names) => names.some((name) => before[name] !== settings[name]);
    this.#apply(settings, changed, goHome || changed('up') || (switched && this.#mightLandOnARoof(settings)));
  }

  /** Takes a recorded or opened path. */
  setPath(path: NamedPath): void {
    this.ownPath = path;
    if (this.manipulator instanceof AnimationPathManipulator) this.manipulator.path = path.path;
    this.notify();
  }

  /** Draws the present pose at once. */
  draw(): void {
    this.#stage.draw(this.#settings);
  }

  /** Whole settings, without any that name what the scene does not have. */
  #withinScene(given: Partial<Settings>): Settings {
    const usual = given.input === 'osg' ? 'Trackball' : 'Orbit';
    const settings: Settings = { ...defaultSettings, manipulator: usual, ...given };
    if (this.obstacleTo(settings.manipulator)) settings.manipulator = usual;
    if (!this.content.cameras[settings.camera]) settings.camera = 0;
    if (!this.animator.movers[settings.mover]) settings.mover = 0;
    if (!this.animator.choices[settings.clip]) Object.assign(settings, { clip: 0, clipTime: 0, animating: false });
    if (this.content.planet) settings.section = [];
    return settings;
  }

  /** From far outside the town nobody has aimed at a place to land, so Walk and Drive start from their homes. */
  #mightLandOnARoof({ manipulator }: Settings): boolean {
    const { bound, pose } = this.view;
    if (!bound || this.content.planet || !this.content.homes?.[manipulator]) return false;
    return Math.hypot(...pose.eye.map((value, axis) => value - bound.center[axis]!)) > bound.radius;
  }

  #apply(settings: Settings, changed: Changed, goHome: boolean): void {
    const { view } = this;
    const stage = this.#stage;
    const kind = kindOf(settings);
    if (settings.orthographic && kind.needsPerspective) {
      settings.orthographic = false;
      announce(
        `${kindNameOf(settings)} has switched to perspective, since going forward does not show in orthographic.`,
      );
    }
    this.#settings = settings;
    view.constraints.length = 0;
    if (changed('orthographic')) view.setCamera(stage.cameraFor(settings));
    if (changed('clip', 'clipTime', 'animating')) {
      this.animator.playback = settings;
      this.#noteMovement();
    }
    if (changed('section')) {
      stage.cut(settings.section);
      view.requestRedraw();
    }
    if (changed('up')) {
      stage.setUp(settings.up);
      view.setCameraManipulator(null);
      view.setCoordinateFrame(
        this.content.planet?.frame ?? flatFrame(settings.up === 'y' ? [0, 1, 0] : [0, 0, 1]),
        false,
      );
    }
    if (changed('manipulator', 'member', 'up', 'input', 'turnAboutPointer', 'eyeHeight', 'mover')) {
      const manipulator = createManipulator(this, settings);
      // The lock must be as it was before the pose is handed over, or a rolled picture would be levelled.
      if (kind.lockable) writeHeld(manipulator, settings);
      if (manipulator instanceof KeySwitchManipulator) manipulator.onSwitch = () => this.change({});
      view.setCameraManipulator(manipulator, goHome);
    }
    writeHeld(view.cameraManipulator!, settings);

    // Stereo converges at this distance for manipulators with no center of their own.
    stage.perspective.focus = this.kindName === 'Walk' ? 2 * settings.eyeHeight : (this.#subject.radius || 1) / 8;
    if (settings.stayAbove && kind.orbits) view.constraints.push(limits({ minElevation: 0 }));
    if (settings.collide && kind.collides) view.constraints.push(collision());
    this.#stopRotating?.();
    this.#stopRotating = settings.autoRotate && kind.orbits ? autoRotate(view) : undefined;
    view.requestFrame();
    this.notify();
  }

  #noteMovement(): void {
    this.#stage.recastShadows();
    this.view.world.changed('moved');
  }

  #frame(time: number): void {
    const { animating } = this.#settings;
    // A change of pixel density comes with no change of size.
    this.#stage.resize(this.view.pose);
    if (animating) {
      this.animator.advance(time);
      this.#noteMovement();
    }
    this.view.frame(time);
    this.draw();
    if (animating) this.view.requestFrame();
  }
}
