import { check, checkFinite, checkPose, checkPositive } from '../model/checks.js';
import { isPlausible, isTimeStamp, type ViewEvent } from '../model/events.js';
import type { Lens, Pose } from '../model/types.js';

/** One event or one frame, with whatever had changed before it. */
export interface RecordedStep {
  /** The camera's projection from here on. */
  lens?: Lens;
  /** Whether the scene had changed: true for its contents, as after `requestRedraw`. */
  redraw?: boolean | 'moved';
  event?: ViewEvent;
  /** A frame's time stamp, in milliseconds. */
  frame?: number;
  /** What that frame showed, if the pose had changed. */
  pose?: Pose;
}

/** A View's input and frames, as plain data. `JSON.stringify` writes it, and `readRecording` reads it. */
export interface Recording {
  format: 'plumbcam-recording';
  /** 2 if it holds a `fov`, a `carry` or `depth` event, or a scene that has only moved, else 1. */
  version: 1 | 2;
  start: { time: number; pose: Pose; lens: Lens; width: number; height: number; reducedMotion: boolean };
  steps: RecordedStep[];
}

/** About half an hour of dragging at 60 Hz. */
export const MOST_STEPS = 200_000;
const MOST_CHARACTERS = 100_000_000;

function checkLens(lens: Lens, name: string): void {
  check(typeof lens?.orthographic === 'boolean', name, 'a lens');
  for (const edge of ['left', 'right', 'bottom', 'top'] as const) checkFinite(lens[edge], `${name}.${edge}`);
  checkPositive(lens.right - lens.left, `${name}'s width`);
  checkPositive(lens.top - lens.bottom, `${name}'s height`);
}

function checkRecordedPose(pose: Pose, name: string): void {
  try {
    checkPose(pose, 'pose');
  } catch (error) {
    check(false, name, `a pose (${(error as Error).message})`);
  }
}

function checkStep(step: RecordedStep, name: string): void {
  check((step?.event === undefined) !== (step?.frame === undefined), name, 'either an event or a frame');
  if (step.frame !== undefined) check(isTimeStamp(step.frame), `${name}.frame`, 'a time stamp');
  else check(isPlausible(step.event!) && typeof step.event!.type === 'string', `${name}.event`, 'a plausible event');
  if (step.lens !== undefined) checkLens(step.lens, `${name}.lens`);
  if (step.pose !== undefined) checkRecordedPose(step.pose, `${name}.pose`);
}

export function checkRecording(recording: Recording): Recording {
  check(recording?.format === 'plumbcam-recording', 'recording.format', '"plumbcam-recording"');
  const { version, start, steps } = recording;
  check(version === 1 || version === 2, 'recording.version', `1 or 2, not ${JSON.stringify(version)}`);
  check(isTimeStamp(start?.time), 'recording.start.time', 'a time stamp');
  check(isPlausible({ ...start, type: 'resize' }), 'recording.start.width and height', 'a size in pixels');
  check(typeof start.reducedMotion === 'boolean', 'recording.start.reducedMotion', 'true or false');
  checkRecordedPose(start.pose, 'recording.start.pose');
  checkLens(start.lens, 'recording.start.lens');
  check(Array.isArray(steps) && steps.length <= MOST_STEPS, 'recording.steps', `a list of at most ${MOST_STEPS}`);
  steps.forEach((step, i) => checkStep(step, `recording.steps[${i}]`));
  return recording;
}

/** Reads a recording from its JSON. A bad one throws a RangeError that says what is wrong, and where. */
export function readRecording(text: string): Recording {
  check(typeof text === 'string', 'recording', 'text');
  check(text.length <= MOST_CHARACTERS, 'recording', `at most ${MOST_CHARACTERS} characters long`);
  let data: unknown;
  try {
    // Trimming also drops a byte order mark.
    data = JSON.parse(text.trim());
  } catch (error) {
    check(false, 'recording', `JSON (${(error as Error).message})`);
  }
  return checkRecording(data as Recording);
}
