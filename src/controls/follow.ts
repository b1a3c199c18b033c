import { Follower, ride, type FollowOptions } from '../manipulators/following/Follower.js';
import { Targets, type Followed } from '../manipulators/following/Targets.js';
import { clonePose, copyPose, createPose, placeCenter } from '../math/pose.js';
import { check } from '../model/checks.js';
import type { Pose } from '../model/types.js';
import { frameOf } from '../view/frameOf.js';
import { View } from '../view/View.js';

/**
 * Makes a View's camera follow an object, or keep several in the picture, whatever its manipulator. The user's own
 * drags work on top of that. A camera with a center first glides to look at them. Returns the function that ends it.
 */
export function follow(view: View, target: Followed, options: FollowOptions = {}): () => void {
  check(view instanceof View, 'view', 'a View');
  const targets = new Targets(target, 'target', view);
  const follower = new Follower(options);
  const ridden = createPose();
  let hasRidden = false;

  const read = (dt: number): boolean => follower.read(targets, frameOf(view), dt, view.goal.distance);

  function carry(pose: Pose, dt: number): void {
    if (!read(dt)) return;
    const manipulator = view.cameraManipulator;
    if (hasRidden) ride(pose, ridden, follower.frame);
    hasRidden = true;
    copyPose(ridden, follower.frame);
    follower.recenter(pose, dt, !!manipulator && (manipulator.engaged || manipulator.moving));
    // An eye that the user steers may refuse to back off, and its center would then move away instead.
    if (manipulator?.turnsAbout !== 'eye') follower.showAll(pose, targets, view.lens);
    if (follower.moving) view.keepAnimating();
  }

  view.refresh();
  if (read(0) && view.cameraManipulator?.turnsAbout !== 'eye') {
    const pose = clonePose(view.goal);
    placeCenter(pose, follower.frame.eye);
    carry(pose, 0);
    void view.setPose(pose);
  }
  const stops = [view.on('follow', carry), targets.watch(() => view.refresh()), view.on('dispose', stop)];
  function stop(): void {
    for (const stopOne of stops.splice(0)) stopOne();
  }
  view.requestFrame();
  return stop;
}
