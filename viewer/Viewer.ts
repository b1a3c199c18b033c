import {
  type AnimationPath,
  AnimationPathManipulator,
  autoRotate,
  CameraViewSwitchManipulator,
  type CameraManipulator,
  clipToScene,
  collision,
  flatFrame,
  GlobeManipulator,
  KeySwitchManipulator,
  limits,
  StandardManipulator,
  tour,
} from 'plumbcam';
import { createView, type ThreeView } from 'plumbcam/three';
import type { OrthographicCamera, PerspectiveCamera } from 'three';
import { Animator } from './Animator.js';
import { createManipulator } from './createManipulator.js';
import { type Direction, framingPose, outlineOf, rotationFrom, threeQuarters } from './framing.js';
import { type Kind, type KindName, kinds, numbered } from './kinds.js';
import type { Content } from './scenes/content.js';
import { defaultSettings, type Settings } from './settings.js';
import { Stage } from './Stage.js';

/** What belongs to one scene, and is not carried to the next. */
const { locked, eyeHeight, camera, mover } = defaultSettings;

/** Joins the content, the settings, the View and the stage. It draws only when the View asks. */
export class Viewer {
  readonly view: ThreeView;
  settings: Readonly<Settings> = defaultSettings;
  /** The content and its animation are there from the first `show`. */
  content!: Content;
  animator!: Animator;
  /** A path that was recorded or opened. It takes the tour's place. */
  ownPath: AnimationPath | null = null;

  readonly #stage: Stage;
  readonly #listeners: (() => void)[] = [];
  #stopRotating: (() => void) | undefined;

  constructor(canvas: HTMLCanvasElement) {
    const stage = (this.#stage = new Stage(canvas));
    stage.resize();
    stage.matchTheme();
    const view = (this.view = createView(stage.perspective, canvas));
    view.clipping = clipToScene;
    view.on('redraw', () => requestAnimationFrame((time) => this.#frame(time)));

    // Resizing wipes the canvas, so it is drawn again before the browser paints.
    new ResizeObserver(() => {
      if (!stage.resize()) return;
      view.refresh();
      this.draw();
    }).observe(canvas);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
      stage.matchTheme();
      view.requestFrame();
    });
    canvas.addEventListener('webglcontextrestored', () => view.requestFrame());
  }

  /** The manipulator that has the camera: within a KeySwitch, the active member. */
  get manipulator(): CameraManipulator | null {
    return this.view.cameraManipulator?.active ?? null;
  }

  /** The name of `manipulator`'s kind. */
  get kindName(): KindName {
    const outer = this.view.cameraManipulator;
    return outer instanceof KeySwitchManipulator ? numbered[outer.activeIndex]! : this.settings.manipulator;
  }

  get kind(): Kind {
    return kinds[this.kindName];
  }

  /** Those that keep to the ground have their own collision, and those that are carried cannot give way. */
  get canCollide(): boolean {
    return !!this.kind.free || this.kindName === 'NodeTracker';
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.settings.orthographic ? this.#stage.orthographic : this.#stage.perspective;
  }

  /** What AnimationPath plays. */
  get path(): AnimationPath {
    if (this.ownPath) return this.ownPath;
    const outline = outlineOf(this.content.model);
    const circle = () =>
      [0, 1, 2, 3].map((quarter) => {
        const heading = threeQuarters.heading + (quarter * Math.PI) / 2;
        return framingPose(this.view, outline, { ...threeQuarters, heading });
      });
    const poses = this.content.tour ?? circle();
    return tour(this.view, poses, { closed: true, duration: 6 * poses.length });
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
    if (name === 'Globe' && !this.content.coordinateFrame) return 'This scene is not a planet.';
  }

  /** Replaces the content, and jumps home. A path, if given, plays. */
  show(content: Content, settings: Partial<Settings> = {}, path: AnimationPath | null = null): void {
    const { view } = this;
    const previous = this.content as Content | undefined;
    view.setCameraManipulator(null);
    this.content = content;
    this.animator = new Animator(content.model, content.clips);
    this.ownPath = path;
    this.#stage.show(content);
    if (previous !== content) previous?.dispose?.();

    const usual = (settings.input ?? this.settings.input) === 'osg' ? 'Trackball' : 'Orbit';
    const before = this.settings;
    this.settings = {
      ...before,
      manipulator: usual,
      locked,
      eyeHeight,
      camera,
      mover,
      ...content.settings,
      ...(path && { manipulator: 'AnimationPath' }),
      ...settings,
    };
    if (this.obstacleTo(this.settings.manipulator)) this.settings = { ...this.settings, manipulator: usual };
    view.setSceneData(content.scene, false);
    this.#apply(() => true, true);
    void view.home(null);
  }

  /** Changes some settings. A new manipulator takes the picture over, unless told to go home. */
  change(changes: Partial<Settings>, goHome = false): void {
    const before = this.settings;
    const switched = (changes.manipulator ?? before.manipulator) !== before.manipulator;
    this.settings = { ...before, ...(switched && { locked: null }), ...changes };
    const changed = (...names: (keyof Settings)[]) => names.some((name) => before[name] !== this.settings[name]);
    this.#apply(changed, goHome || changed('up') || (switched && this.#mightLandOnARoof));
  }

  /** Frames the model, from a direction or else from the present one. */
  fit(direction?: Direction): void {
    // The others keep to the ground, a path or an object, and could not stay where the model is framed.
    if (!this.kind.free && this.kindName !== 'Globe') this.change({ manipulator: 'Orbit' });
    void this.view.setPose(framingPose(this.view, outlineOf(this.content.model), direction));
  }

  /** Frames the model from a direction. On a planet, it turns about the place in view instead. */
  lookFrom(direction: Direction): void {
    const { view, manipulator } = this;
    if (!(manipulator instanceof GlobeManipulator)) return this.fit(direction);
    void view.move(() => (manipulator.rotation = rotationFrom(view, manipulator.center, direction)));
  }

  /** Takes a recorded or opened path. */
  setPath(path: AnimationPath): void {
    this.ownPath = path;
    if (this.manipulator instanceof AnimationPathManipulator) this.manipulator.path = path;
    this.notify();
  }

  /** Plays or pauses the scene's animation. */
  animate(playing: boolean): void {
    this.animator.playing = playing;
    this.sceneMoved();
    this.notify();
  }

  /** Says that something in the scene has moved. */
  sceneMoved(): void {
    this.#stage.recastShadows();
    this.view.requestRedraw();
  }

  /** Draws the present pose at once. */
  draw(): void {
    this.#stage.draw(this.camera, this.settings.stereo);
  }

  /** From far outside the town nobody has aimed at a place to land, so Walk and Drive start from their homes. */
  get #mightLandOnARoof(): boolean {
    const { bound, pose } = this.view;
    if (!bound || this.content.coordinateFrame || !this.content.homes?.[this.settings.manipulator]) return false;
    return Math.hypot(...pose.eye.map((value, axis) => value - bound.center[axis]!)) > bound.radius;
  }

  #apply(changed: (...names: (keyof Settings)[]) => boolean, goHome: boolean): void {
    const { view, settings, content } = this;
    if (changed('orthographic')) view.setCamera(this.camera);
    if (changed('up')) {
      this.#stage.setUp(settings.up);
      view.setCameraManipulator(null);
      view.setCoordinateFrame(content.coordinateFrame ?? flatFrame(settings.up === 'y' ? [0, 1, 0] : [0, 0, 1]), false);
    }
    view.constraints.length = 0;
    if (changed('manipulator', 'up', 'input', 'turnAboutPointer', 'eyeHeight', 'mover')) {
      view.setCameraManipulator(createManipulator(this), goHome);
    }
    const { manipulator } = this;
    if (manipulator instanceof StandardManipulator && this.kind.lockable && settings.locked !== null) {
      manipulator.verticalAxisFixed = settings.locked;
    }
    if (manipulator instanceof CameraViewSwitchManipulator && manipulator.viewpoints[settings.camera]) {
      manipulator.index = settings.camera;
    }
    // Stereo converges at this distance for manipulators with no center of their own.
    this.#stage.perspective.focus = this.kindName === 'Walk' ? 2 * settings.eyeHeight : (view.bound?.radius || 1) / 8;
    if (settings.stayAbove && this.kind.orbits) view.constraints.push(limits({ minElevation: 0 }));
    if (settings.collide && this.canCollide) view.constraints.push(collision());

    this.#stopRotating?.();
    this.#stopRotating = settings.autoRotate && this.kind.orbits ? autoRotate(view) : undefined;
    view.requestFrame();
    this.notify();
  }

  #frame(time: number): void {
    const animator = this.animator as Animator | undefined;
    if (animator?.playing) {
      animator.advance(time);
      this.sceneMoved();
    }
    this.view.frame(time);
    this.draw();
    if (animator?.playing) this.view.requestFrame();
  }
}
