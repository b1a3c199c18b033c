import { clonePose, samePose } from '../math/pose.js';
import { check } from '../model/checks.js';
import { isTimeStamp } from '../model/events.js';
import type { Pose } from '../model/types.js';
import type { View } from '../view/View.js';
import { AnimationPath, MOST_KEYS } from './AnimationPath.js';

/** A path that is being recorded. */
export interface PathRecorder {
  /**
   * Ends the recording. Under render on demand a View does not know how long it has been resting: to keep a last
   * rest, give the present time on the frames' clock, in milliseconds.
   */
  stop(time?: number): AnimationPath;
}

/** In seconds. If nothing was moving, a longer wait for a frame was a rest. */
const LONGEST_FRAME = 0.1;

/** Records the poses that a View shows, from its next frame on, which is time 0. A rest takes two keys. */
export function recordPath(view: View): PathRecorder {
  const keys: (Pose & { time: number })[] = [];
  let path: AnimationPath | undefined;
  let stamp = NaN;
  let now = 0;
  let wasMoving = false;

  const addKey = (pose: Pose, time: number): void => {
    if (keys.length < MOST_KEYS && keys.at(-1)?.time !== time) keys.push({ ...clonePose(pose), time });
  };
  const advanceTo = (time: number): void => {
    if (time > stamp) now += (time - stamp) / 1000;
    stamp = time;
  };
  const stopListening = view.on('frame', () => {
    const before = now;
    advanceTo(view.time);
    const last = keys.at(-1);
    if (!last || !samePose(last, view.pose)) {
      // Without a key where the rest ends, the move that follows would be spread over all of it.
      if (last) addKey(last, !wasMoving && now - before > LONGEST_FRAME ? now - 1 / 60 : before);
      if (keys.at(-1)?.time === now) keys.pop();
      addKey(view.pose, now);
    }
    const manipulator = view.cameraManipulator;
    wasMoving = !!manipulator?.moving || (view.busy && !manipulator?.engaged);
  });
  view.requestFrame();

  return {
    stop(time = view.time) {
      check(isTimeStamp(time), 'time', 'a time stamp');
      stopListening();
      advanceTo(time);
      addKey(keys.at(-1) ?? view.pose, keys.length ? now : 0);
      path ??= new AnimationPath(keys.splice(0));
      return path;
    },
  };
}
