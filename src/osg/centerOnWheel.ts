import type { Motion, MotionState, MotionTarget } from '../input/motion.js';
import { scaleAndAdd, slerp, subtract } from '../math/algebra.js';
import { centerOf, clonePose, lookAt } from '../math/pose.js';
import { upOf } from '../math/rotation.js';
import { fixVerticalAxis } from '../math/verticalLock.js';
import { checkNonNegative } from '../model/checks.js';
import type { Hit } from '../model/scene.js';
import type { Gesture } from '../model/step.js';
import type { Lens, Pose, Vec3 } from '../model/types.js';
import { createHit, pick, type Prober } from '../scene/rays.js';
import type { StandardManipulator } from '../view/StandardManipulator.js';
import { fixVerticalAxisVectors } from './formulas.js';

interface Centering {
  readonly from: Pose;
  readonly to: Pose;
  /** A time stamp. */
  readonly began: number;
  progress: number;
}

/** OpenSceneGraph picks whatever lies on the line of sight, seen or not, and from either side. */
function castThrough(out: Hit, prober: Prober, pose: Pose, lens: Lens, x: number, y: number): boolean {
  const { node, bound, intersectionMask } = prober;
  const solid = node && { getBound: () => false, intersect: node.intersect?.bind(node) };
  return pick(out, { node: solid, bound, intersectionMask }, pose, lens, x, y);
}

function lookTowards(manipulator: StandardManipulator, center: Vec3): void {
  const { eye, rotation } = manipulator.pose;
  const top = upOf([0, 0, 0], rotation);
  const localUp = manipulator.getUp([0, 0, 0], center);
  const up = manipulator.verticalAxisFixed
    ? fixVerticalAxisVectors(subtract([0, 0, 0], center, eye), top, localUp)
    : top;
  manipulator.setPose(lookAt(eye, center, up));
}

function continueCentering(manipulator: StandardManipulator, centering: Centering, progress: number): void {
  const { from, to } = centering;
  const { pose } = manipulator;
  if (manipulator.turnsAbout === 'center') {
    const shift = subtract([0, 0, 0], centerOf([0, 0, 0], to), centerOf([0, 0, 0], from));
    lookTowards(manipulator, scaleAndAdd(shift, manipulator.center, shift, progress - centering.progress));
  } else {
    const rotation = slerp([0, 0, 0, 1], from.rotation, to.rotation, progress);
    if (manipulator.verticalAxisFixed) fixVerticalAxis(rotation, manipulator.getUp([0, 0, 0], pose.eye));
    manipulator.rotation = rotation;
  }
  centering.progress = progress;
}

/**
 * Adds OpenSceneGraph's "set center on wheel forward movement" to a motion: a notch that approaches also turns the
 * view to the surface under the pointer, over `animationTime` seconds.
 */
export function centerOnWheel(
  motion: Motion<StandardManipulator>,
  { animationTime = 0.2 }: { animationTime?: number } = {},
): Motion<StandardManipulator> {
  checkNonNegative(animationTime, 'animationTime');
  const start = (target: MotionTarget, manipulator: StandardManipulator): MotionState => {
    const inner = motion.start(target, manipulator);
    let centering: Centering | null = null;

    function begin({ x, y }: Gesture): void {
      const { view } = manipulator;
      const hit = createHit();
      if (!view || !castThrough(hit, manipulator, view.pose, view.lens, x, y)) return;
      const from = clonePose(manipulator.pose);
      lookTowards(manipulator, hit.point);
      if (!animationTime) return;
      centering = { from, to: clonePose(manipulator.pose), began: view.time, progress: 0 };
      manipulator.setPose(from);
    }

    return {
      get moving() {
        return centering !== null || inner.moving;
      },
      press: (time) => inner.press(time),
      drag: (gesture, dx, dy, time) => inner.drag(gesture, dx, dy, time),
      release: (gesture, time) => inner.release(gesture, time),
      stop() {
        centering = null;
        inner.stop();
      },
      nudge(gesture, dx, dy) {
        const { on, gain = [1, 1] } = gesture.binding;
        const orbits = manipulator.turnsAbout === 'center';
        const approaches = on === 'wheel' && dy * gain[1] * (orbits ? -1 : 1) > 0;
        if (approaches && !centering) begin(gesture);
        if (orbits || approaches || !centering) return inner.nudge(gesture, dx, dy);
        // An eye that backs off in mid-turn does so along the line that it is turning to.
        const { rotation } = manipulator;
        manipulator.rotation = centering.to.rotation;
        inner.nudge(gesture, dx, dy);
        manipulator.rotation = rotation;
      },
      advance(dt, isFrame) {
        inner.advance(dt, isFrame);
        if (!isFrame || !centering || !manipulator.view) return;
        const progress = Math.min(1, (manipulator.view.time - centering.began) / 1000 / animationTime);
        continueCentering(manipulator, centering, progress);
        if (progress === 1) centering = null;
      },
    };
  };
  return { name: 'centerOnWheel', start };
}
