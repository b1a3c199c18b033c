import { copyLens } from '../math/lens.js';
import { clonePose } from '../math/pose.js';
import { check } from '../model/checks.js';
import type { Lens, Pose } from '../model/types.js';
import { DepthAnchors } from '../view/DepthAnchors.js';
import { View } from '../view/View.js';
import { checkRecording, MOST_STEPS, type RecordedStep, type Recording } from './recording.js';

/** How closely a replay followed the poses in its recording. */
export interface ReplayResult {
  /** The largest difference on any frame, in radians or as a share of the distance. 0 means bit for bit. */
  deviation: number;
  /** The time stamp of the first frame that differed by more than rounding, or null. */
  divergedAt: number | null;
}

/** Far above what JavaScript engines' sines and exponentials differ by, and far below a pixel. */
const ROUNDING = 1e-7;

/** Leaves a View at rest at a pose, in a state that does not depend on how it got there. */
function restart(view: View, pose: Pose): void {
  const manipulator = view.cameraManipulator;
  const { transition } = view;
  view.transition = null;
  try {
    view.setCameraManipulator(null);
    void view.setPose(pose);
    view.setCameraManipulator(manipulator, false);
  } finally {
    view.transition = transition;
  }
  view.requestRedraw();
}

function difference(a: Pose, b: Pose): number {
  const gap = (p: readonly number[], q: readonly number[], sign = 1): number =>
    Math.hypot(...p.map((value, i) => value - sign * q[i]!));
  const turn = 2 * Math.min(gap(a.rotation, b.rotation), gap(a.rotation, b.rotation, -1));
  const zoom = Math.abs((a.fov ?? 0) - (b.fov ?? 0));
  return Math.max(turn, zoom, gap(a.eye, b.eye) / b.distance, Math.abs(a.distance - b.distance) / b.distance);
}

const sameLens = (a: Lens, b: Lens): boolean => (Object.keys(a) as (keyof Lens)[]).every((key) => a[key] === b[key]);

function needsVersion2({ event, pose, redraw }: RecordedStep): boolean {
  return event?.type === 'carry' || event?.type === 'depth' || pose?.fov !== undefined || redraw === 'moved';
}

/** A recording in progress. */
export interface InputRecorder {
  /** Ends it, and gives what was recorded. */
  stop(): Recording;
}

/** Records a View's events and frames until `stop`. It first ends any throw or glide, where it is. */
export function recordInput(view: View): InputRecorder {
  check(view instanceof View, 'view', 'a View');
  // Through JSON, so that the live View starts from the very numbers that a replay will read.
  let pose = JSON.parse(JSON.stringify(view.pose)) as Pose;
  restart(view, pose);
  let lens = { ...view.lens };
  const { world } = view;
  let { revision, contentsRevision } = world;
  const { time, width, height, reducedMotion } = view;
  const start = { time, pose, lens, width, height, reducedMotion };
  const steps: RecordedStep[] = [];

  const off = view.on('input', (event, stamp) => {
    // A source may reuse its event.
    const step: RecordedStep = event ? { event: { ...event } } : { frame: stamp };
    if (step.event?.type === 'carry') step.event.pose = clonePose(step.event.pose);
    if (!sameLens(lens, view.lens)) step.lens = { ...view.lens };
    if (revision !== world.revision) step.redraw = contentsRevision !== world.contentsRevision || 'moved';
    if (!event && difference(view.pose, pose)) step.pose = clonePose(view.pose);
    ({ revision, contentsRevision } = world);
    lens = step.lens ?? lens;
    pose = step.pose ?? pose;
    steps.push(step);
    if (steps.length === MOST_STEPS) off();
  });
  return {
    stop() {
      off();
      const version = start.pose.fov !== undefined || steps.some(needsVersion2) ? 2 : 1;
      return { format: 'plumbcam-recording', version, start, steps };
    },
  };
}

/**
 * Plays a recording at once into a new View, which must have the manipulator, scene, coordinate frame, constraints
 * and transition that the recorded one had. The recording stands in for its camera from then on.
 */
export function replay(recording: Recording, view: View): ReplayResult {
  const { start, steps } = checkRecording(recording);
  const { time, width, height, reducedMotion } = start;
  check(view instanceof View && view.enabled, 'view', 'an enabled View');
  check(view.time <= Math.max(time, 0), 'view', 'new: its clock has passed the start of the recording');
  let { lens, pose } = start;
  view.setCamera({ readLens: (out) => copyLens(out, lens), write() {} });
  view.push({ type: 'resize', time, width, height });
  view.push({ type: 'preference', time, reducedMotion });
  view.frame(time);
  restart(view, pose);

  // The recording stands in for a depth buffer too.
  if (steps.some(({ event }) => event?.type === 'depth')) new DepthAnchors(view);

  const result: ReplayResult = { deviation: 0, divergedAt: null };
  for (const step of steps) {
    lens = step.lens ?? lens;
    if (step.redraw) view.world.changed(step.redraw === 'moved' ? 'moved' : 'contents');
    if (step.event) {
      view.push(step.event);
      continue;
    }
    view.frame(step.frame);
    pose = step.pose ?? pose;
    result.deviation = Math.max(result.deviation, difference(view.pose, pose));
    if (result.deviation > ROUNDING) result.divergedAt ??= step.frame!;
  }
  return result;
}
