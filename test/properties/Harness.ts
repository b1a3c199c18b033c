import assert from 'node:assert';
import {
  AnimationPathManipulator,
  axisView,
  CameraViewSwitchManipulator,
  clonePose,
  fit,
  flatFrame,
  glide,
  limits,
  lookAt,
  matrixOf,
  shake,
  View,
  WalkManipulator,
  wgs84,
  type CameraManipulator,
  type Limits,
  type Pose,
  type SceneData,
  type Vec3,
  type ViewEvent,
  type ViewSignals,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { distance, fromAxisAngle, length, scaleAndAdd, Z_AXIS } from '../../src/math/algebra.js';
import { measure } from '../../src/scene/rays.js';
import { poseGap } from '../../src/testing/measures.js';
import { manipulators, nodeAt, type Subject } from '../support/manipulators.js';
import { activeOf, assertLevel, assertSound, assertWithin } from './invariants.js';
import { optionsOf } from './options.js';
import { AXES, CODES, POINTER_IDS, type Step } from './steps.js';
import { AppCamera, followNode, linkTo, MISHAP, Scenery, SCENES } from './surroundings.js';

/** A View with one manipulator, which takes steps and checks every frame that they cause. */
export class Harness {
  readonly view: View;
  readonly driver: Driver;
  /** How many events have been pushed. */
  events = 0;

  readonly #subject: Subject;
  readonly #finiteOnly: boolean;
  readonly #cast = new Map<string, CameraManipulator>();
  readonly #node: Pose = { eye: [5, -5, 2], rotation: [0, 0, 0, 1], distance: 1 };
  readonly #listeners = new Set<() => void>();
  readonly #bound;
  readonly #camera = new AppCamera();
  readonly #scenery = new Scenery();
  #link: ReturnType<typeof linkTo> | undefined;
  #stopFollowing: (() => void) | undefined;
  #limits: Limits = {};
  /** Set while a listener's change has not been through a whole frame. */
  #unsettled = false;
  #fault: unknown;

  constructor(subject: Subject, { finiteOnly = false } = {}) {
    this.#subject = subject;
    this.#finiteOnly = finiteOnly;
    this.#bound = measure(subject.world.scene)!;
    const camera = this.#camera;
    const view = (this.view = new View({ ...subject.world, scene: this.#scene('own'), camera, transition: glide() }));
    view.setCameraManipulator(this.#manipulator('own'));
    this.driver = new Driver(view);
    view.on('input', (event) => void (event && this.events++));
    view.on('frame', () => this.#guard(() => this.#checkFrame()));
  }

  take(step: Step): void {
    this.#guard(() => this.#perform(step));
    if (this.#fault) throw this.#fault;
    const fuse = this.#scenery.fuse;
    this.#scenery.fuse = Infinity;
    assertSound(this.view);
    if (this.#link) assertSound(this.#link.driver.view);
    this.#scenery.fuse = fuse;
  }

  /** Lets go of everything as a user would. The View must come to rest, and then answer a gesture. */
  assertUsable(): void {
    const { view, driver } = this;
    this.#scenery.fuse = Infinity;
    for (const off of this.#listeners) off();
    this.#listeners.clear();
    view.enabled = true;
    for (const id of POINTER_IDS) driver.up(id);
    for (const id of POINTER_IDS) this.#link?.driver.up(id);
    for (const code of CODES) driver.keyUp(code);
    for (const code of AXES) driver.push({ type: 'axis', code, value: 0 });
    const playing = activeOf(view);
    if (playing instanceof AnimationPathManipulator) playing.paused = true;
    driver.frameRate = 15;
    this.#assertRests();
    assert(!this.#link || this.#link.driver.rest(60), 'the linked View never comes to rest');

    for (const step of RESTORE) this.take(step);
    if (!view.cameraManipulator) view.setCameraManipulator(this.#manipulator('own'), false);
    driver.resize(800, 600);
    const active = activeOf(view);
    if (active instanceof AnimationPathManipulator) Object.assign(active, { paused: true, loop: 'loop' });
    this.#assertRests();
    // One way may be barred by a pole or a wall. On a camera that lies on its side, equal yaw and pitch would cancel.
    const answers = [60, -60].some((way) => {
      const before = clonePose(view.pose);
      if (active instanceof CameraViewSwitchManipulator) driver.tap(driver.middle);
      else driver.drag([440, 250], [440 + way, 250 + 0.75 * way]);
      driver.advance(0.3);
      return poseGap(before, view.pose, before.distance) > 1e-4;
    });
    assert(answers, 'a normal gesture does nothing');
    if (this.#fault) throw this.#fault;
    driver.frameRate = 60;
  }

  #assertRests(): void {
    const { view, driver } = this;
    const start = clonePose(view.pose);
    if (driver.rest(60)) return;
    // A walker who is left in orbit has more than a minute to fall, or to slide down the edge of a region.
    const active = activeOf(view);
    const falls = active instanceof WalkManipulator && distance(start.eye, view.pose.eye) > 100 * active.body.eyeHeight;
    assert(falls, `${active?.constructor.name} never comes to rest`);
    for (const step of RESTORE) this.take(step);
    view.setCoordinateFrame(this.#subject.world.coordinateFrame);
    assert(driver.rest(60), 'the walker never comes to rest at home');
  }

  #guard(act: () => void): void {
    try {
      act();
    } catch (error) {
      if (error !== MISHAP) this.#fault ??= error;
    }
  }

  #checkFrame(): void {
    const unsettled = this.#unsettled;
    this.#unsettled = false;
    if (this.#finiteOnly || unsettled) return;
    assertLevel(this.view);
    assertWithin(this.view, this.#limits);
  }

  #manipulator(name: string): CameraManipulator {
    const subject = name === 'own' ? this.#subject : manipulators.find((other) => other.name === name)!;
    // Limits are made for the scene, so a planet is given the scene's size.
    const { radius } = this.#bound;
    const ellipsoid = { equatorialRadius: radius, polarRadius: (radius * wgs84.polarRadius) / wgs84.equatorialRadius };
    const options = { NodeTracker: { trackNode: nodeAt(this.#node) }, Globe: { ellipsoid } }[subject.name];
    if (!this.#cast.has(name)) this.#cast.set(name, subject.create(options));
    return this.#cast.get(name)!;
  }

  #contents(name: string): SceneData | null {
    return name === 'own' ? this.#subject.world.scene : SCENES[name];
  }

  #scene(name: string): SceneData | null {
    return this.#scenery.open(this.#contents(name));
  }

  #point(inSizes: Vec3): Vec3 {
    return scaleAndAdd([0, 0, 0], this.#bound.center, inSizes, this.#bound.radius);
  }

  #limitsNamed(name: string): Limits {
    const { radius } = this.#bound;
    const sets: Record<string, Limits> = {
      distance: { minDistance: 0.1 * radius, maxDistance: 2 * radius },
      elevation: { minElevation: 0.1, maxElevation: 1.2 },
      heading: { minHeading: -0.5, maxHeading: 1 },
      region: { region: { center: this.#point([0.9, 0, 0]), radius: 0.5 * radius } },
    };
    return name === 'all' ? Object.assign({}, ...Object.values(sets)) : (sets[name] ?? {});
  }

  #once(signal: string, act: () => void): void {
    let armed = false;
    const off = this.view.on(signal as keyof ViewSignals, () => {
      if (!armed || !this.#listeners.delete(off)) return;
      off();
      act();
    });
    armed = true;
    this.#listeners.add(off);
  }

  #setOption(step: Step & { do: 'option' | 'badOption' }): void {
    const active = activeOf(this.view);
    if (!active) return;
    const options = optionsOf(active, this.#bound.radius);
    const [name, values] = options[step.pick % options.length]!;
    if (step.do === 'option') return void Object.assign(active, { [name]: values[step.value % values.length] });
    // Any value serves as a flag, and an empty object as a change of nothing.
    if (typeof values[0] === 'boolean' || name === 'body') return;
    const before = clonePose(active.pose);
    assert.throws(() => Object.assign(active, { [name]: step.value }), RangeError, `${name} takes a bad value`);
    assert.deepStrictEqual(active.pose, before, `a bad ${name} moves the pose`);
  }

  #place({ how, ...step }: Step & { do: 'place' | 'write' }): void {
    const [eye, center] = [this.#point(step.eye), this.#point(step.center)];
    if (!distance(eye, center)) return;
    const pose = { ...lookAt(eye, center, length(step.up) ? step.up : Z_AXIS), fov: step.fov };
    if (how === 'move') this.#camera.place.eye = pose.eye;
    else if (how === 'aim') Object.assign(this.#camera.place, { eye, rotation: pose.rotation });
    else if (how === 'zoom') this.#camera.place.height = pose.distance;
    else if (how === 'NaN') this.#camera.place.eye = [NaN, 0, 0];
    else if (how === 'setByMatrix') this.view.cameraManipulator?.setByMatrix(matrixOf([], pose));
    else void this.view.setPose(how === 'chase' ? () => pose : pose);
  }

  #call(name: string): unknown {
    const { view } = this;
    if (name === 'fit') return view.setPose(fit(view, this.#bound));
    if (name === 'top') return view.setPose(axisView(view, 'top'));
    if (name === 'init') return view.cameraManipulator?.init();
    if (name === 'frame') return this.driver.frame();
    return view[name as 'home' | 'requestRedraw' | 'refresh' | 'interrupt']();
  }

  #perform(step: Step): unknown {
    const { view, driver } = this;
    const [x, y] = driver.middle;
    switch (step.do) {
      case 'event':
        return driver.push(step.event);
      case 'advance':
        return driver.advance(step.seconds);
      case 'drag': {
        const { to, buttons, thrown, events } = step;
        return driver.drag([x, y], [x * (1 + to[0]), y * (1 + to[1])], { buttons, thrown, events, duration: 0.05 });
      }
      case 'taps':
        for (let i = 0; i < step.count; i++) driver.tap([x + step.at[0], y + step.at[1]]);
        return;
      case 'damagedEvent': {
        const event = { ...step.event, time: driver.time };
        // Another id or code would be another pointer or key, which `assertUsable` could not let go.
        const fields = Object.keys(event).filter((field) => {
          const named = field === 'id' ? Number.isFinite(step.value) : field === 'code' && step.value === '1';
          return !named;
        });
        return view.push({ ...event, [fields[step.field % fields.length]!]: step.value } as ViewEvent);
      }
      case 'notAnEvent':
        return view.push(step.value as ViewEvent);
      case 'strayEvent':
        return view.push({ ...step.event, time: driver.time + step.offset } as ViewEvent);
      case 'strayFrame':
        return view.frame(driver.time + step.offset);
      case 'sleep':
        driver.frameRate = 1 / step.seconds;
        try {
          return driver.advance(step.seconds);
        } finally {
          driver.frameRate = 60;
        }
      case 'scene':
        return view.setSceneData(this.#scene(step.name), step.reset);
      case 'up': {
        const up = { y: flatFrame([0, 1, 0]), oblique: flatFrame([1, -2, -3]) }[step.name as 'y'];
        return view.setCoordinateFrame(up ?? this.#subject.world.coordinateFrame, step.reset);
      }
      case 'moveNode':
        this.#node.eye = this.#point(step.to);
        fromAxisAngle(this.#node.rotation, [0.6, 0, 0.8], step.angle);
        return view.requestRedraw();
      case 'lens':
        return this.#camera.setLens(step.name);
      case 'limits':
        this.#limits = this.#limitsNamed(step.name);
        return view.constraints.splice(0, Infinity, ...(step.name === 'none' ? [] : [limits(this.#limits)]));
      case 'option':
      case 'badOption':
        return this.#setOption(step);
      case 'enable':
        return (view.enabled = step.enabled);
      case 'transition':
        return (view.transition = step.duration === null ? null : glide({ duration: step.duration }));
      case 'handover':
        return view.setCameraManipulator(step.to === 'none' ? null : this.#manipulator(step.to), step.reset);
      case 'refill':
        return this.#scenery.refill(this.#contents(step.name), step.notice);
      case 'link':
        this.#link?.end();
        this.#link = undefined;
        return (this.#link = step.to === 'none' ? undefined : linkTo(view, step.to));
      case 'dragLinked':
        return this.#link?.driver.drag([400, 300], [400 * (1 + step.to[0]), 300 * (1 + step.to[1])], step);
      case 'follow':
        this.#stopFollowing?.();
        return (this.#stopFollowing = step.how === 'none' ? undefined : followNode(view, this.#node, step.how));
      case 'shake':
        return shake(view);
      case 'write':
      case 'place':
        return this.#place(step);
      case 'call':
        return this.#call(step.name);
      case 'listen':
        return this.#once(step.signal, () => {
          this.#guard(() => this.#perform(step.step));
          // A change made as a frame ends shows in the next one.
          this.#unsettled = true;
        });
      case 'throwInListener':
        return this.#once(step.signal, () => assert.fail(MISHAP));
      case 'throwInScene':
        return (this.#scenery.fuse = step.after);
    }
  }
}

/** Takes away what may rightly keep a gesture from moving the camera. None of it goes home. */
const RESTORE: Step[] = [
  { do: 'limits', name: 'none' },
  { do: 'follow', how: 'none' },
  { do: 'lens', name: 'perspective' },
  { do: 'scene', name: 'own', reset: false },
];
