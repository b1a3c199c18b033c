import { distance, ORIGIN } from '../math/algebra.js';
import { createMatrix, readMatrix } from '../math/matrix.js';
import { copyPose, createPose, isSound, setFov } from '../math/pose.js';
import { check } from '../model/checks.js';
import type { SceneChange, SceneData, SceneNode } from '../model/scene.js';
import type { Lens, Pose } from '../model/types.js';
import { distanceAhead } from '../scene/rays.js';
import { adoptLevel } from '../view/levelling.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';

/** Steps through the viewpoints, wrapping round. */
export type CameraViewSwitchAction = 'next' | 'previous';

/** The options of CameraViewSwitchManipulator. */
export interface CameraViewSwitchOptions extends StandardOptions<CameraViewSwitchAction, CameraViewSwitchManipulator> {
  /** Objects to look through, down their -Z. By default they are the scene's own cameras. */
  viewpoints?: readonly SceneNode[];
}

const matrix = createMatrix();
const viewpointPose = createPose();
const present = createPose();

/** Looks through one of the scene's cameras at a time, with its field of view, and rides with it if it moves. */
export class CameraViewSwitchManipulator extends StandardManipulator<
  CameraViewSwitchAction,
  CameraViewSwitchManipulator
> {
  /** For `checkManipulator`: its viewpoints decide where it is. */
  readonly inapplicableChecks: readonly string[] = ['home', 'roundTrip'];

  #given: readonly SceneNode[] | null = null;
  /** The present scene's own cameras. Held weakly, they do not keep a scene alive that its View has let go. */
  #found = new WeakMap<object, readonly SceneNode[]>();
  #index = 0;

  constructor(options: CameraViewSwitchOptions = {}) {
    super(
      {
        turnsAbout: 'eye',
        verticalAxisFixed: false,
        bindings: [
          { on: 'tap', buttons: 1, action: 'next' },
          ...['BracketRight', 'ArrowRight'].map((code) => ({ on: 'press', code, action: 'next' }) as const),
          ...['BracketLeft', 'ArrowLeft'].map((code) => ({ on: 'press', code, action: 'previous' }) as const),
        ],
        actions: { next: (_, __, self) => self.#skip(1), previous: (_, __, self) => self.#skip(-1) },
        adopt(pose, given, self) {
          adoptLevel(pose, given, self);
          self.#lookThrough(pose);
        },
      },
      options,
    );
    if (options.viewpoints) this.viewpoints = options.viewpoints;
  }

  /** The objects to look through. With none, the camera stays where it is put. */
  get viewpoints(): readonly SceneNode[] {
    return this.#given ?? this.#found.get(this.node!) ?? [];
  }
  set viewpoints(viewpoints: readonly SceneNode[]) {
    const valid =
      Array.isArray(viewpoints) && viewpoints.every((node: SceneNode) => typeof node?.getMatrix === 'function');
    check(valid, 'viewpoints', 'an array of SceneNode');
    this.smoothly(() => {
      this.#given = [...(viewpoints as readonly SceneNode[])];
      this.#index = 0;
    });
  }

  /** Which viewpoint is shown. */
  get index(): number {
    return this.#index;
  }
  set index(index: number) {
    check(index === 0 || (Number.isInteger(index) && this.viewpoints[index]), 'index', 'that of a viewpoint');
    this.smoothly(() => {
      this.#index = index;
      this.follow();
    });
  }

  override setNode(node: SceneData | null): void {
    super.setNode(node);
    if (!this.#found.has(node!) && !this.#given) this.#index = 0;
    this.#findViewpoints();
  }

  override sceneChanged(change: SceneChange): void {
    if (change === 'contents') this.#findViewpoints();
    super.sceneChanged(change);
  }

  /** Stays with the present viewpoint, if there is one. */
  override home(lens?: Lens): void {
    if (!this.viewpoints.length) return super.home(lens);
    this.edit('jump', (pose) => {
      this.#lookThrough(pose);
      // A viewpoint has no center, but an orthographic picture and a handover need one.
      const middle = this.world.subject?.center ?? ORIGIN;
      pose.distance = distanceAhead(this, pose) || distance(pose.eye, middle) || pose.distance;
    });
  }

  override follow(): void {
    if (this.viewpoints.length) this.edit('carry', this.#lookThrough);
  }

  protected override presentPose(): Pose {
    this.#lookThrough(copyPose(present, this.pose));
    return present;
  }

  #findViewpoints(): void {
    const { node } = this;
    this.#found = new WeakMap(node ? [[node, node.getViewpoints?.() ?? []]] : []);
    if (this.#index >= this.viewpoints.length) this.#index = 0;
  }

  #skip(by: number): void {
    const count = this.viewpoints.length;
    if (count) this.index = (this.#index + by + count) % count;
  }

  readonly #lookThrough = (pose: Pose): void => {
    const viewpoint = this.viewpoints[this.#index];
    if (!viewpoint) return;
    readMatrix(copyPose(viewpointPose, pose), viewpoint.getMatrix(matrix));
    if (isSound(setFov(viewpointPose, viewpoint.getFov?.()))) adoptLevel(pose, viewpointPose, this);
  };
}
