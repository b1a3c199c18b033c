import { distance, ORIGIN } from '../math/algebra.js';
import { createMatrix, readMatrix } from '../math/matrix.js';
import { createPose, isSound } from '../math/pose.js';
import { check } from '../model/checks.js';
import type { SceneData, SceneNode } from '../model/scene.js';
import type { Lens, Mat4 } from '../model/types.js';
import { distanceAhead } from '../view/handover.js';
import { adoptLevel } from '../view/levelling.js';
import { StandardManipulator, type StandardOptions } from '../view/StandardManipulator.js';

/** Steps through the viewpoints, wrapping round. */
export type CameraViewSwitchAction = 'next' | 'previous';

/** The options of CameraViewSwitchManipulator. */
export interface CameraViewSwitchOptions extends StandardOptions<CameraViewSwitchAction, CameraViewSwitchManipulator> {
  /** Objects to look through, down their -Z. By default they are the scene's own cameras. */
  viewpoints?: readonly SceneNode[];
}

const matrix = createMatrix();
const seen = createPose();

/** Looks through one of the scene's cameras at a time, and rides with it if it moves. */
export class CameraViewSwitchManipulator extends StandardManipulator<
  CameraViewSwitchAction,
  CameraViewSwitchManipulator
> {
  /** For `checkManipulator`: its viewpoints decide where it is. */
  readonly inapplicableChecks: readonly string[] = ['home', 'roundTrip'];

  #given: readonly SceneNode[] | null = null;
  #found: readonly SceneNode[] = [];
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
          self.#follow();
        },
      },
      options,
    );
    if (options.viewpoints) this.viewpoints = options.viewpoints;
  }

  /** The objects to look through. With none, the camera stays where it is put. */
  get viewpoints(): readonly SceneNode[] {
    return this.#given ?? this.#found;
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
      this.#follow();
    });
  }

  override setNode(node: SceneData | null): void {
    const isNew = node !== this.node;
    super.setNode(node);
    this.#found = node?.getViewpoints?.() ?? [];
    if ((isNew && !this.#given) || this.#index >= this.viewpoints.length) this.#index = 0;
  }

  /** Stays with the present viewpoint, if there is one. */
  override home(lens?: Lens): void {
    if (!this.viewpoints.length) return super.home(lens);
    this.#follow();
    // A viewpoint has no center, but an orthographic picture and a handover need one.
    const { pose } = this;
    pose.distance = distanceAhead(this, pose) || distance(pose.eye, this.bound?.center ?? ORIGIN) || pose.distance;
  }

  override getMatrix(out?: Mat4): Mat4 {
    this.#follow();
    return super.getMatrix(out);
  }

  override getInverseMatrix(out?: Mat4): Mat4 {
    this.#follow();
    return super.getInverseMatrix(out);
  }

  #skip(by: number): void {
    const count = this.viewpoints.length;
    if (count) this.index = (this.#index + by + count) % count;
  }

  #follow(): void {
    const viewpoint = this.viewpoints[this.#index];
    seen.distance = this.pose.distance;
    if (viewpoint && isSound(readMatrix(seen, viewpoint.getMatrix(matrix)))) adoptLevel(this.pose, seen, this);
  }
}
