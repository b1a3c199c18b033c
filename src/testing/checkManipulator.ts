import { length, Y_AXIS } from '../math/algebra.js';
import { flatFrame } from '../math/coordinateFrame.js';
import { createMatrix } from '../math/matrix.js';
import { clonePose, copyPose } from '../math/pose.js';
import { check, checkOneOf } from '../model/checks.js';
import type { Mat4, Pose } from '../model/types.js';
import { linkTo } from '../view/ManipulatorLink.js';
import { CameraManipulator, type ViewOptions } from '../view/View.js';
import { box } from './box.js';
import { Driver } from './Driver.js';
import { framingFault, isRigid, matrixGap, poseGap, product, TOLERANCE } from './measures.js';
import { badInput, ordinaryInput, type Trials } from './trials.js';

const CHECKS = ['inverse', 'rigid', 'finite', 'throws', 'home', 'roundTrip', 'frameRate', 'rest'] as const;

/**
 * The parts of the contract:
 *
 * - `inverse`: `getInverseMatrix` undoes `getMatrix`.
 * - `rigid`: both only turn and move.
 * - `finite`: they and the distance stay finite, whatever the input.
 * - `throws`: no input or scene makes it throw.
 * - `home`: home shows the scene, whatever its place, size and up axis.
 * - `roundTrip`: a matrix that it gave brings it back to the same place.
 * - `frameRate`: the same input moves it alike, within 2%, from 30 to 240 frames a second.
 * - `rest`: it stops after input ends, and `moving` is true until then.
 */
export type Check = 'inverse' | 'rigid' | 'finite' | 'throws' | 'home' | 'roundTrip' | 'frameRate' | 'rest';

/** One way in which a manipulator breaks the contract. */
export interface Problem {
  check: Check;
  /** In plain words, with the input that showed it. */
  message: string;
}

/** A scene and its up, for a manipulator that needs a particular one. */
export type World = Pick<ViewOptions, 'scene' | 'coordinateFrame'>;

const FRAME_RATES = [30, 60, 144];
const REFERENCE_RATE = 240;
/** In seconds. */
const LONGEST_COAST = 30;

function standardWorlds(): [string, World][] {
  return [
    ['a Z-up scene 60 wide', { scene: box([-30, -30, -10], [30, 30, 0]) }],
    ['a Y-up scene 20 wide', { scene: box([900, 296, -520], [920, 300, -500]), coordinateFrame: flatFrame(Y_AXIS) }],
    ['a Z-up scene 8,000 wide', { scene: box([-58000, 20000, 0], [-50000, 28000, 900]) }],
  ];
}

const matricesOf = (manipulator: CameraManipulator): [Mat4, Mat4] => [
  Array.from(manipulator.getMatrix(createMatrix())),
  Array.from(manipulator.getInverseMatrix(createMatrix())),
];

/** One new manipulator in a View, whose matrices are checked on every frame. */
class Run {
  readonly driver: Driver;
  readonly manipulator: CameraManipulator;
  readonly report: (check: Check, fault: string) => void;
  /** The sum of `poseGap` over the frames so far. */
  travel = 0;

  constructor(manipulator: CameraManipulator, world: World, report: Run['report']) {
    this.manipulator = manipulator;
    this.report = report;
    this.driver = new Driver(manipulator, world);
    const { view } = this.driver;
    const last = clonePose(view.pose);
    view.on('frame', () => {
      this.#checkMatrices();
      this.travel += poseGap(last, view.pose, this.size);
      copyPose(last, view.pose);
    });
    this.#checkMatrices();
  }

  /** The length that errors are measured in. It grows with the eye's distance from the origin, as rounding does. */
  get size(): number {
    const { bound, pose } = this.driver.view;
    return (bound?.radius || 1) + 0.01 * length(pose.eye);
  }

  checkRest(): void {
    const { driver } = this;
    if (!driver.rest(LONGEST_COAST)) {
      return this.report('rest', `it never comes to rest: it is still moving or engaged ${LONGEST_COAST} s later`);
    }
    const before = this.travel;
    driver.advance(0.5);
    if (this.travel - before > TOLERANCE) {
      this.report('rest', 'it goes on moving while `moving` is false, so an app that renders on demand would freeze');
    }
  }

  checkRoundTrip(): void {
    const { manipulator, size } = this;
    const given = matricesOf(manipulator);
    // One that keeps its own state and has no setter makes no promise here.
    if (!linkTo(manipulator).takesPoses) return;
    (['setByMatrix', 'setByInverseMatrix'] as const).forEach((setter, i) => {
      void this.driver.view.home();
      manipulator[setter]([...given[i]!]);
      if (matrixGap(matricesOf(manipulator)[i]!, given[i]!, size) > TOLERANCE) {
        this.report('roundTrip', `${setter} does not bring it back to a matrix that it gave`);
      }
    });
  }

  #checkMatrices(): void {
    const [matrix, inverse] = matricesOf(this.manipulator);
    const { distance } = this.manipulator;
    if (![...matrix, ...inverse].every(Number.isFinite)) return this.report('finite', 'a matrix holds NaN or Infinity');
    if (!(distance > 0 && distance < Infinity)) this.report('finite', `its distance is ${distance}`);
    if (!isRigid(matrix) || !isRigid(inverse))
      this.report('rigid', 'a matrix is not rigid: it scales, shears or mirrors');
    const size = this.size + 0.01 * Math.hypot(...matrix.slice(12, 15));
    if (matrixGap(product(matrix, inverse), createMatrix(), size) > TOLERANCE) {
      this.report('inverse', 'getInverseMatrix is not the inverse of getMatrix');
    }
  }
}

/** The pose, and how far it has travelled, at a few times after some input. */
function course(run: Run, act: Trials[string], frameRate: number): { pose: Pose; travel: number }[] {
  run.driver.frameRate = frameRate;
  act(run.driver);
  return [1 / 6, 1 / 3, 1].map((seconds) => {
    run.driver.advance(seconds);
    return { pose: clonePose(run.driver.view.pose), travel: run.travel };
  });
}

function checkFrameRates(start: () => Run, act: Trials[string]): void {
  const run = start();
  const reference = course(run, act, REFERENCE_RATE);
  for (const frameRate of FRAME_RATES) {
    course(start(), act, frameRate).forEach(({ pose, travel }, i) => {
      const gap = poseGap(pose, reference[i]!.pose, run.size);
      const share = gap / Math.max(travel, reference[i]!.travel);
      if (gap < TOLERANCE || !(share > 0.02)) return;
      const rates = `${frameRate} and ${REFERENCE_RATE} frames a second`;
      run.report('frameRate', `its motion differs by ${(100 * share).toFixed(1)}% between ${rates}; scale it by dt`);
    });
  }
}

/**
 * Drives new manipulators from `create` through good and bad input, and gives the first problem that each check finds:
 * none if it keeps the contract. It uses three scenes of its own unless given one. A manipulator leaves out checks
 * by naming them in a property, as in `readonly inapplicableChecks = ['rest']`.
 */
export function checkManipulator(create: () => CameraManipulator, world?: World): Problem[] {
  const sample: unknown = typeof create === 'function' && create();
  check(
    sample instanceof CameraManipulator && sample !== create(),
    'create',
    'a function that makes a new manipulator',
  );
  const { inapplicableChecks = [] } = sample as { inapplicableChecks?: readonly Check[] };
  check(Array.isArray(inapplicableChecks), 'inapplicableChecks', 'an array');
  /** The checks that do not apply, and those that have already found a problem. */
  const skipped = new Set(inapplicableChecks.map((name: Check) => checkOneOf(name, CHECKS, 'inapplicableChecks')));
  const problems: Problem[] = [];

  function attempt(when: string, where: World, body: (start: () => Run) => void): void {
    const report = (name: Check, fault: string): void => {
      if (!skipped.has(name)) problems.push({ check: name, message: `${when}, ${fault}.` });
      skipped.add(name);
    };
    const runs: Run[] = [];
    try {
      body(() => {
        const run = new Run(create(), where, report);
        runs.push(run);
        return run;
      });
      for (const { driver } of runs) driver.view.dispose();
    } catch (error) {
      report('throws', `it throws ${String(error)}`);
    }
  }

  const worlds: [string, World][] = world ? [['the given scene', world]] : standardWorlds();
  for (const [name, where] of worlds) {
    attempt(`At home in ${name}`, where, (start) => {
      const { driver, report } = start();
      const fault = framingFault(driver.view);
      if (fault) report('home', fault);
    });
  }

  const [, stage] = worlds[0]!;
  for (const [name, act] of Object.entries(ordinaryInput(sample))) {
    attempt(`After ${name}`, stage, (start) => {
      if (!skipped.has('frameRate')) checkFrameRates(start, act);
      const run = start();
      act(run.driver);
      if (skipped.has('rest')) run.driver.advance(0.5);
      else run.checkRest();
      if (!skipped.has('roundTrip')) run.checkRoundTrip();
    });
  }
  for (const [name, act] of Object.entries(badInput)) {
    attempt(`After ${name}`, stage, (start) => {
      const { driver } = start();
      act(driver);
      driver.advance(0.25);
      driver.wheel(-1);
      driver.drag([400, 300], [450, 330]);
    });
  }
  return problems;
}
