import type { Camera, PerspectiveCamera } from 'three';
import { panBy, turnBy, zoomBy } from '../../../controls/commands.js';
import { clamp, wrapAngle } from '../../../math/algebra.js';
import { check, checkFinite, checkPositive } from '../../../model/checks.js';
import type { SceneData } from '../../../model/scene.js';
import { relayInput } from '../../relayInput.js';
import type { ThreeView } from '../index.js';
import { ZOOM_STEP } from './actions.js';
import { ControlsView, type OrbitControlsOptions } from './ControlsView.js';
import { POLE_GAP } from './limits.js';
import { OrbitPreset } from './OrbitPreset.js';
import { OrbitSettings } from './OrbitSettings.js';
import { Pacer } from './Pacer.js';
import { PageInput } from './PageInput.js';
import { Waker } from './Waker.js';

/** Stands in for three.js's OrbitControls, and for three-stdlib's. It is a front on a View, which is `view`. */
export class OrbitControls<TCamera extends Camera = Camera> extends OrbitSettings<TCamera> {
  /** @internal */
  protected readonly preset: OrbitPreset;
  /** @internal */
  readonly pacer: Pacer;

  readonly #view: ControlsView;
  readonly #waker: Waker;
  #input: PageInput | null = null;
  #detach: (() => void) | null = null;
  #stopKeys: (() => void) | null = null;
  #cursorStyle: '' | 'grab' = '';
  /** The scene that `dispose` let go of, for `connect` to take again. */
  #parkedScene: SceneData | null = null;

  constructor(object: TCamera, domElement: HTMLElement | SVGElement | null = null, options: OrbitControlsOptions = {}) {
    super(object, domElement);
    check(object?.isCamera, 'camera', 'perspective or orthographic');
    this.zoomToCursor = !!options.scene;
    this.saveState();
    this.preset = new OrbitPreset(this);
    this.#view = new ControlsView(this.preset, options);
    this.pacer = new Pacer(this.#view, this.preset);
    this.#waker = new Waker(this, this.pacer);
    this.#view.setCameraManipulator(this.preset, false);
    this.pacer.update();
    this.pacer.onNeed = () => this.#waker.wake();
    this.#view.onHandover = () => {
      if (this.#detach) this.#attach();
    };
    this.#view.on('dispose', () => this.disconnect());
    if (domElement) this.connect(domElement);
  }

  /** The View, for fitting, transitions, saved views and other manipulators. `update` runs its frames. */
  get view(): ThreeView {
    return this.#view;
  }

  /** With `grab`, the element shows a hand, which closes during a drag. */
  get cursorStyle(): '' | 'grab' {
    return this.#cursorStyle;
  }
  set cursorStyle(style: '' | 'grab') {
    this.#cursorStyle = style;
    if (this.domElement) this.domElement.style.cursor = style === 'grab' ? 'grab' : '';
  }

  /**
   * Takes in the app's writes to `target` and the camera's position, and lets time pass: `deltaTime` seconds, or else
   * the time since the last call. Says whether the camera moved.
   */
  override update(deltaTime: number | null = null): boolean {
    this.#waker.noteUpdate(Number.isFinite(deltaTime));
    return this.pacer.update(deltaTime);
  }

  /** Takes input from an element, in place of any other. */
  override connect(element: HTMLElement | SVGElement): void {
    check(typeof element?.addEventListener === 'function', 'element', 'an element');
    this.#release();
    this.domElement = element;
    this.#setScene(this.#view.sceneData ?? this.#parkedScene);
    this.#attach();
    if (this.#cursorStyle) this.cursorStyle = this.#cursorStyle;
  }

  /** Stops taking input, from the keys too. */
  override disconnect(): void {
    this.#release();
    this.stopListenToKeyEvents();
  }

  /** Disconnects, ends any transition and lets go of the scene. `connect` brings the controls back. */
  override dispose(): void {
    this.disconnect();
    if (this.#view.rig.travel) this.#view.interrupt();
    this.#parkedScene = this.#view.sceneData ?? this.#parkedScene;
    this.#setScene(null);
    this.#waker.stop();
    this.preset.port.release();
  }

  /** Lets `keys` pan and turn while an element, or with `window` the page, has the focus. */
  listenToKeyEvents(source: HTMLElement | Window): void {
    const listener = (event: Event): void => this.#pressKey(event as KeyboardEvent);
    source.addEventListener('keydown', listener);
    this.stopListenToKeyEvents();
    this.#stopKeys = () => source.removeEventListener('keydown', listener);
  }

  /** Undoes `listenToKeyEvents`. */
  stopListenToKeyEvents(): void {
    this.#stopKeys?.();
    this.#stopKeys = null;
  }

  /** Keeps the target, the position and the zoom for `reset`. */
  saveState(): void {
    this.target0.copy(this.target);
    this.position0.copy(this.object.position);
    this.zoom0 = this.#camera.zoom;
  }

  /** Ends all motion, and goes back to the last `saveState`, or to the start. */
  reset(): void {
    const camera = this.#camera;
    this.target.copy(this.target0);
    camera.position.copy(this.position0);
    camera.zoom = this.zoom0;
    camera.updateProjectionMatrix();
    this.preset.damping.clear();
    this.dispatchEvent({ type: 'change' });
    this.rotateLeft(0);
    this.#input?.halt();
  }

  /** From the camera to the target. */
  getDistance(): number {
    return this.object.position.distanceTo(this.target);
  }

  /** In radians from straight above the target. */
  getPolarAngle(): number {
    return clamp(this.preset.axis.polarAngleOf(this.object.position, this.target), POLE_GAP, Math.PI - POLE_GAP);
  }

  /** In radians, -π..π. With Y up it is 0 on the target's +Z side, and π/2 on its +X side. */
  getAzimuthalAngle(): number {
    return this.preset.axis.azimuthOf(this.object.position, this.target);
  }

  /** Turns to a polar angle, with any damping. */
  setPolarAngle(angle: number): void {
    checkFinite(angle, 'angle');
    this.rotateUp(this.getPolarAngle() - angle - this.preset.damping.unspent.elevation);
  }

  /** Turns to an azimuthal angle by the shorter way, with any damping. */
  setAzimuthalAngle(angle: number): void {
    checkFinite(angle, 'angle');
    this.rotateLeft(wrapAngle(this.getAzimuthalAngle() - angle) + this.preset.damping.unspent.heading);
  }

  /** Takes radians from the azimuthal angle. */
  rotateLeft(angle: number): void {
    checkFinite(angle, 'angle');
    this.#command(() => turnBy(this.#view, -angle));
  }

  /** Takes radians from the polar angle. */
  rotateUp(angle: number): void {
    checkFinite(angle, 'angle');
    this.#command(() => turnBy(this.#view, 0, angle));
  }

  /** Moves the picture right and down, in pixels. */
  pan(deltaX: number, deltaY: number): void {
    checkFinite(deltaX, 'deltaX');
    checkFinite(deltaY, 'deltaY');
    this.#command(() => panBy(this.#view, -deltaX, -deltaY));
  }

  /** Multiplies the distance, or an orthographic picture's height: by one notch's worth unless told. */
  dollyIn(dollyScale: number = this.getZoomScale()): void {
    this.dollyOut(1 / checkPositive(dollyScale, 'dollyScale'));
  }

  /** Divides the distance, or an orthographic picture's height: by one notch's worth unless told. */
  dollyOut(dollyScale: number = this.getZoomScale()): void {
    checkPositive(dollyScale, 'dollyScale');
    this.#command(() => zoomBy(this.#view, dollyScale));
  }

  /** What one notch of the wheel scales the distance by. */
  getZoomScale(): number {
    return ZOOM_STEP ** this.zoomSpeed;
  }

  /** The zoom that waits for the next `update`: 1, unless `zoomBy` has just asked for one. */
  getScale(): number {
    return this.preset.zoom.factor;
  }

  /** As `dollyIn`. */
  setScale(scale: number): void {
    this.dollyIn(checkPositive(scale, 'scale'));
  }

  get #camera(): PerspectiveCamera {
    return this.object as Camera as PerspectiveCamera;
  }

  #command(push: () => void): void {
    this.pacer.give(push);
    this.pacer.spend();
  }

  #setScene(scene: SceneData | null): void {
    if (scene !== this.#view.sceneData) this.pacer.give(() => this.#view.setSceneData(scene, false));
  }

  /** The preset takes input as three.js does, and any other manipulator as it would under `createView`. */
  #attach(): void {
    const view = this.#view;
    const element = this.domElement as HTMLElement;
    this.#detach?.();
    this.#input = null;
    if (view.orbiting) {
      const input = new PageInput(element, view, this.preset, this.pacer);
      input.onPressed = () => {
        if (this.#cursorStyle === 'grab') element.style.cursor = input.pressed ? 'grabbing' : 'grab';
      };
      this.#input = input;
      this.#detach = () => input.detach();
    } else {
      this.#detach = relayInput(view, element, { now: () => this.pacer.now, isEnabled: () => this.enabled });
    }
  }

  #release(): void {
    if (this.#detach && this.#cursorStyle && this.domElement) this.domElement.style.cursor = '';
    this.#detach?.();
    this.#detach = this.#input = null;
  }

  #pressKey(event: KeyboardEvent): void {
    const { keys } = this;
    const left = Number(event.code === keys.LEFT) - Number(event.code === keys.RIGHT);
    const up = Number(event.code === keys.UP) - Number(event.code === keys.BOTTOM);
    if (!this.enabled || !this.#view.enabled || !this.#view.orbiting || !(left || up)) return;
    event.preventDefault();
    const turns = event.shiftKey || event.ctrlKey || event.metaKey;
    const perPress = (2 * Math.PI * this.keyRotateSpeed) / (this.domElement?.clientHeight || this.#view.height);
    const angle = (turns && this.enableRotate && perPress) || 0;
    const pixels = (!turns && this.enablePan && this.keyPanSpeed) || 0;
    if (pixels) this.pan(left * pixels, up * pixels);
    else this.#command(() => turnBy(this.#view, -left * angle, up * angle));
  }
}
