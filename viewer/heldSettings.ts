// Some settings live in the manipulator, whose own keys change them. They are read from there, and never copied.
import {
  AnimationPathManipulator,
  type CameraManipulator,
  CameraViewSwitchManipulator,
  KeySwitchManipulator,
  StandardManipulator,
} from 'plumbcam';
import { kindOf } from './kinds.js';
import { defaultSettings, type Settings } from './state.js';

const { locked, member, pathTime, pathSpeed, pathPaused } = defaultSettings;

/** What a newly chosen manipulator starts with. */
export const unheld: Partial<Settings> = { locked, member, pathTime, pathSpeed, pathPaused };

/** `settings`, brought up to date with what the manipulator that was made for them holds now. */
export function readHeld(manipulator: CameraManipulator | null, settings: Settings): Settings {
  const read = { ...settings };
  const active = manipulator?.active;
  if (manipulator instanceof KeySwitchManipulator) read.member = manipulator.activeIndex;
  if (active instanceof StandardManipulator) read.locked = kindOf(read).lockable ? active.verticalAxisFixed : null;
  if (active instanceof CameraViewSwitchManipulator) read.camera = active.index;
  if (active instanceof AnimationPathManipulator) {
    read.pathTime = active.pathTime - active.path!.startTime;
    read.pathSpeed = active.timeScale;
    read.pathPaused = active.paused;
  }
  return read;
}

/** Gives a manipulator those of the settings that it holds, and has otherwise. */
export function writeHeld({ active }: CameraManipulator, settings: Settings): void {
  const { locked, camera, pathTime, pathSpeed, pathPaused } = settings;
  if (active instanceof StandardManipulator && kindOf(settings).lockable && locked !== null) {
    active.verticalAxisFixed = locked;
  }
  if (active instanceof CameraViewSwitchManipulator && camera !== active.index) active.index = camera;
  if (active instanceof AnimationPathManipulator) {
    const { startTime } = active.path!;
    if (pathTime !== active.pathTime - startTime) active.time = startTime + pathTime;
    active.timeScale = pathSpeed;
    active.paused = pathPaused;
  }
}
