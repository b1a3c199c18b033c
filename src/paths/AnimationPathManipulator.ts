import { clamp } from '../math/algebra.js';
import { copyPose, createPose, depthOf, isSound, sameViewpoint } from '../math/pose.js';
import { holdBindings } from '../model/bindings.js';
import { check, checkFinite, checkOneOf } from '../model/checks.js';
import type { Lens, Pose } from '../model/types.js';
import { distanceAhead } from '../scene/rays.js';
import { adoptLevel } from '../view/levelling.js';
import type { StandardOptions } from '../view/options.js';
import { StandardManipulator } from '../view/StandardManipulator.js';

/** Poses over time, as AnimationPathManipulator plays them. */
export interface CameraPath {
  /** In seconds. */
  readonly startTime: number;
  readonly endTime: number;
  /** Writes the pose at a time. Outside the path, the nearest end holds. What it does not know, it leaves alone. */
  sample(out: Pose, time: number): void;
}

/** What happens at the end of a path: start again, play it backwards, or stay. */
export type LoopMode = 'loop' | 'swing' | 'once';

/** `pause` toggles, `seek` moves by dx path lengths, and `pace` scales the speed by e to the dy. */
export type AnimationPathAction = 'pause' | 'seek' | 'pace';

/** The options of AnimationPathManipulator. */
export interface AnimationPathOptions extends StandardOptions<AnimationPathAction, AnimationPathManipulator> {
  /** With none, the camera stays where it is put. */
  path?: CameraPath | null;
  /** `loop` by default. */
  loop?: LoopMode;
  /** Seconds of the path per second: 1 by default, and backwards if negative. */
  timeScale?: number;
  /** Whether it starts paused. */
  paused?: boolean;
  /** Called when a lap ends. */
  onLap?: (player: AnimationPathManipulator) => void;
  /** Says, on each frame, whether a lap has ended since the time was `previous`. By default, when an end was passed. */
  lapEnded?: (player: AnimationPathManipulator, path: CameraPath, previous: number) => boolean;
}

const LOOP_MODES: readonly LoopMode[] = ['loop', 'swing', 'once'];
const sampled = createPose();

/** Where on a path the playing time falls. */
function foldTime({ startTime, endTime }: CameraPath, loop: LoopMode, time: number): number {
  const period = endTime - startTime;
  if (loop === 'once' || !period) return clamp(time, startTime, endTime);
  const cycle = loop === 'swing' ? 2 * period : period;
  const phase = time - startTime - cycle * Math.floor((time - startTime) / cycle);
  return startTime + (loop === 'swing' ? Math.min(phase, cycle - phase) : phase);
}

function passedAnEnd(
  { time, loop }: AnimationPathManipulator,
  { startTime, endTime }: CameraPath,
  previous: number,
): boolean {
  if (loop === 'once')
    return time > previous ? previous < endTime && time >= endTime : previous > startTime && time <= startTime;
  // Measured in the direction of play, so that leaving an end is not passing it.
  const period = (endTime - startTime) * Math.sign(time - previous);
  return period !== 0 && Math.floor((time - startTime) / period) > Math.floor((previous - startTime) / period);
}

/** Plays a path. */
export class AnimationPathManipulator extends StandardManipulator<AnimationPathAction, AnimationPathManipulator> {
  /** Called when a lap ends. */
  onLap: ((player: AnimationPathManipulator) => void) | null;

  /** For `checkManipulator`: a path decides where it is, and may never end. */
  readonly inapplicableChecks: readonly string[] = ['home', 'roundTrip', 'rest'];

  readonly #lapEnded: NonNullable<AnimationPathOptions['lapEnded']>;
  #path: CameraPath | null = null;
  #loop: LoopMode = 'loop';
  #timeScale = 1;
  #paused: boolean;
  #time = 0;
  #timeAtLastFrame = 0;
  /** The time that was last set from outside. */
  #soughtTime = NaN;

  constructor(options: AnimationPathOptions = {}) {
    super(
      {
        turnsAbout: 'eye',
        verticalAxisFixed: false,
        bindings: [
          { on: 'tap', buttons: 1, action: 'pause' },
          { on: 'drag', buttons: 1, action: 'seek', gain: [0.25, 0] },
          { on: 'press', code: 'KeyP', action: 'pause' },
          ...holdBindings('seek', { ArrowLeft: [-0.2, 0], ArrowRight: [0.2, 0] }),
          ...holdBindings('pace', { Equal: [0, 2], Minus: [0, -2] }),
          { on: 'press', code: 'Home', action: 'home' },
        ],
        actions: {
          pause(_, __, self) {
            self.paused = !self.paused;
          },
          seek(_, { dx }, self) {
            const path = self.#path;
            if (path) self.time = self.#playhead + dx * (path.endTime - path.startTime);
          },
          pace(_, { dy }, self) {
            self.#timeScale = Math.sign(self.#timeScale) * clamp(Math.abs(self.#timeScale) * Math.exp(dy), 1e-3, 1e3);
          },
        },
        adopt(pose, given, self) {
          copyPose(pose, given);
          self.#sample(pose, true);
        },
      },
      options,
    );
    this.onLap = options.onLap ?? null;
    this.#lapEnded = options.lapEnded ?? passedAnEnd;
    this.#paused = options.paused ?? false;
    this.loop = options.loop ?? 'loop';
    this.timeScale = options.timeScale ?? 1;
    this.path = options.path ?? null;
  }

  /** The path. A new one plays from its start. */
  get path(): CameraPath | null {
    return this.#path;
  }
  set path(path: CameraPath | null) {
    check(
      path === null || (typeof path?.sample === 'function' && path.endTime >= path.startTime),
      'path',
      'a CameraPath or null',
    );
    this.smoothly(() => {
      this.#path = path;
      this.time = path?.startTime ?? 0;
    });
  }

  /** What happens at the end of the path. */
  get loop(): LoopMode {
    return this.#loop;
  }
  set loop(loop: LoopMode) {
    checkOneOf(loop, LOOP_MODES, 'loop');
    this.#time = this.#timeAtLastFrame = this.pathTime;
    this.#loop = loop;
    this.view?.requestFrame();
  }

  /** Seconds of the path per second, and backwards if negative. */
  get timeScale(): number {
    return this.#timeScale;
  }
  set timeScale(timeScale: number) {
    this.#timeScale = checkFinite(timeScale, 'timeScale');
    this.view?.requestFrame();
  }

  /** Whether time stands still. */
  get paused(): boolean {
    return this.#paused;
  }
  set paused(paused: boolean) {
    this.#paused = paused;
    this.view?.requestFrame();
  }

  /** The playing time in seconds, which runs on from lap to lap. Set it to seek. */
  get time(): number {
    return this.#time;
  }
  set time(time: number) {
    this.#time = this.#timeAtLastFrame = this.#soughtTime = checkFinite(time, 'time');
    this.place(this.pose, 'property');
  }

  /** Where on the path the playing time falls, between its start and end. */
  get pathTime(): number {
    const path = this.#path;
    if (!path) return this.#time;
    // A loop's end is also its next start, but whoever seeks to the end means the end.
    const atEnd = Math.abs(this.#time - path.endTime) <= 1e-9 * (path.endTime - path.startTime);
    return atEnd && this.#time === this.#soughtTime ? path.endTime : foldTime(path, this.#loop, this.#time);
  }

  override get moving(): boolean {
    const path = this.#path;
    if (super.moving) return true;
    if (!path || this.#paused || !this.#timeScale || path.endTime === path.startTime) return false;
    return this.#loop !== 'once' || (this.#timeScale > 0 ? this.#time < path.endTime : this.#time > path.startTime);
  }

  /** Rewinds. A pause stays. */
  override home(lens?: Lens): void {
    if (!this.#path) return super.home(lens);
    this.init();
    this.time = this.#path.startTime;
  }

  override advance(dt: number, isFrame: boolean): void {
    const scaleBefore = this.#timeScale;
    super.advance(dt, isFrame);
    const path = this.#path;
    if (!path) return;
    if (!this.#paused && !this.engaged) this.#time += (dt * (scaleBefore + this.#timeScale)) / 2;
    if (!isFrame) return;
    this.edit('carry', this.#play);
    const previous = this.#timeAtLastFrame;
    this.#timeAtLastFrame = this.#time;
    if (this.#lapEnded(this, path, previous)) this.onLap?.(this);
  }

  /** The time that seeking starts from: a path played once has waited at its end. */
  get #playhead(): number {
    return this.#loop === 'once' ? this.pathTime : this.#time;
  }

  readonly #play = (pose: Pose): void => this.#sample(pose, false);

  #sample(pose: Pose, placed: boolean): void {
    if (!this.#path) return;
    // A path that has no distances leaves this one alone. Its last digits are marked, so that this can be told.
    const marked = pose.distance * (1 + 2 ** -45);
    copyPose(sampled, pose);
    sampled.distance = marked;
    this.#path.sample(sampled, this.pathTime);
    if (!isSound(sampled)) return;
    if (sampled.distance === marked) {
      const depth = placed || !sameViewpoint(sampled, pose) ? this.#depthLookedAt(sampled) : 0;
      sampled.distance = depth > 0 ? depth : pose.distance;
    }
    adoptLevel(pose, sampled, this);
  }

  /** The distance sets the size of an orthographic picture, which must not jump from one surface to the next. */
  #depthLookedAt(pose: Pose): number {
    const { subject } = this.world;
    const ahead = this.view?.lens.orthographic ? 0 : distanceAhead(this, pose);
    return ahead || (subject ? Math.max(depthOf(pose, subject.center), subject.radius / 4) : 0);
  }
}
