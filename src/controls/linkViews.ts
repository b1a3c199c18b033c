import { fovOfHeight } from '../math/lens.js';
import { centerOf, clonePose, copyPose, createPose, dolly, samePose, setFov } from '../math/pose.js';
import { check } from '../model/checks.js';
import type { Pose } from '../model/types.js';
import { View } from '../view/View.js';

/** The pose that makes `to` show what `from` does. */
function poseFor(to: View, from: View): Pose {
  const pose = clonePose(from.pose);
  const height = from.lens.top - from.lens.bottom;
  // An orthographic lens has no angle of its own, so it takes the other's, and things at the center are as large.
  if (to.lens.orthographic && !from.lens.orthographic) setFov(pose, fovOfHeight(height));
  if (from.lens.orthographic && !to.lens.orthographic) {
    setFov(pose, to.pose.fov);
    const factor = height / (to.lens.top - to.lens.bottom);
    if (Math.abs(factor - 1) > 1e-9) dolly(pose, centerOf([0, 0, 0], pose), factor);
  }
  if (from.lens.orthographic && to.lens.orthographic && Math.abs(height - (to.lens.top - to.lens.bottom)) > 1e-9) {
    setFov(pose, fovOfHeight(height));
  }
  return pose;
}

/**
 * Makes two or more Views, of any size and either projection, move as one. They start from the first one's pose, and
 * input in any of them moves them all. Returns the function that unlinks them. A View that is disposed of leaves.
 */
export function linkViews(...views: View[]): () => void {
  views.forEach((view, i) =>
    check(view instanceof View && views.indexOf(view) === i, `views[${i}]`, 'a View, given once'),
  );
  check(views.length > 1, 'views', 'two or more');
  /** What each View showed when it was last in step. Until it moves on from there, it has no news for the others. */
  const inStep = new Map(views.map((view) => [view, createPose()]));

  function lead(leader: View): void {
    copyPose(inStep.get(leader)!, leader.pose);
    for (const [view, shown] of inStep) {
      if (view === leader) continue;
      view.push({ type: 'carry', time: view.time, pose: poseFor(view, leader) });
      copyPose(shown, view.pose);
    }
  }

  /** In one View, a new gesture or move would end the last one's throw. It does so across the link too. */
  function stopOthers(leader: View): void {
    for (const view of views) {
      if (view === leader || !view.busy || view.cameraManipulator?.engaged) continue;
      view.interrupt();
      view.push({ type: 'cancel', time: view.time });
    }
  }

  for (const view of views) view.refresh();
  lead(views[0]!);
  const stops = views.flatMap((view) => [
    view.on('start', () => stopOthers(view)),
    view.on('change', () => {
      if (!samePose(view.pose, inStep.get(view)!)) lead(view);
    }),
    view.on('dispose', () => inStep.delete(view)),
  ]);
  return () => stops.forEach((stop) => stop());
}
