import type { Motion } from '../input/motion.js';
import type { PoseLike } from '../model/arguments.js';
import type { Binding } from '../model/bindings.js';
import { check } from '../model/checks.js';
import type { Action, Step } from '../model/step.js';
import type { Lens, Pose } from '../model/types.js';
import type { HomePosition } from './home.js';
import type { Length } from './Manipulator.js';
import type { CameraManipulator } from './View.js';

/** Works out a home for a manipulator's scene, such as a pose from `fit`. Returning null keeps the present one. */
export type AutomaticHome<M = CameraManipulator> = (manipulator: M, lens?: Lens) => HomePosition | Pose | null;

/** How a pose arrived: whole, as a matrix (which carries no distance), or by setting one property such as `center`. */
export type PoseSource = 'pose' | 'matrix' | 'property';

/** Writes into `pose` as much of `given` as the manipulator can hold. */
export type Adopt<M> = (pose: Pose, given: Pose, manipulator: M, source: PoseSource) => void;

/** Corrects `pose` after a step from `previous`, and after the scene has changed. Constraints come next. */
export type Settle<M> = (pose: Pose, manipulator: M, step: Step, previous: Pose) => void;

/** The options that all manipulators with bindings share. `A` names their actions, and `M` is their class. */
export interface StandardOptions<A extends string, M> {
  /** Which input runs which action. */
  bindings?: readonly Binding<A | (string & {})>[];
  /** Adds actions or replaces them, by name. */
  actions?: { readonly [Name in A | (string & {})]?: Action<M> };
  /** How input becomes steps. Null turns smoothing and inertia off. */
  motion?: Motion<M> | null;
  /** Whether the horizon is kept level. */
  verticalAxisFixed?: boolean;
  /** How near zooming comes: 0.001 of the size of what is looked at by default. */
  minimumDistance?: Length;
  /** Whether zooming goes on through a surface (the default), or stops short of it. */
  pushThrough?: boolean;
  /** The radius of the virtual ball, in half viewports: 0.8 by default. */
  trackballSize?: number;
  /** Rays see only the objects that share one of these bits. */
  intersectionMask?: number;
  /** The pose before the first home or handover. */
  pose?: PoseLike;
  /** Works out the automatic home. */
  automaticHome?: AutomaticHome<M>;
  /** Takes a pose from outside. By default it is rolled level if the vertical axis is fixed. */
  adopt?: Adopt<M>;
  /** Runs after every step. By default it applies the vertical lock. */
  settle?: Settle<M>;
  /** Runs after `init` has dropped all motion. */
  reset?: (manipulator: M) => void;
  /** Whether a camera that nobody has moved from home goes home again when a model arrives, as it does by default. */
  framesLateModels?: boolean;
  /** Whether a resize calls `init`. */
  resetOnResize?: boolean;
}

/** What a subclass gives to StandardManipulator: its default options, and its kind. */
export interface StandardDefaults<A extends string, M> extends StandardOptions<A, M> {
  /** With `center`, the default, it has the actions of `orbitActions` besides its own. */
  turnsAbout?: 'center' | 'eye';
}

/** Lays options over defaults. One that is undefined counts as not given. */
export function withDefaults<T extends object>(defaults: T, options: Partial<T>): T {
  check(typeof options === 'object' && options, 'options', 'an object');
  return { ...defaults, ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) };
}
