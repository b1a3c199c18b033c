import { type AnimationPath, type PathRecorder, recordPath } from 'plumbcam';
import { setLinkAside, writeAddress } from './addressBar.js';
import { type NamedPath, storePath } from './pathStore.js';
import { complain } from './ui/notices.js';
import type { Viewer } from './Viewer.js';

let recorder: PathRecorder | undefined;

export const isRecording = (): boolean => !!recorder;

/** Stores a path for the address to name. If it cannot be stored, it adds a warning. */
export function keepPath(path: AnimationPath, warnings: unknown[]): NamedPath {
  const { key, stored } = storePath(path);
  if (!stored)
    warnings.push('This browser has no room for the camera path, so a reload will lose it unless it is saved.');
  return { key, path };
}

export function startRecording(viewer: Viewer): void {
  setLinkAside(viewer);
  recorder = recordPath(viewer.view);
  viewer.notify();
}

/** Makes the recording, if one is under way, the viewer's path. It holds its last pose until `time`, on the frames' clock. */
export function stopRecording(viewer: Viewer, time?: number): void {
  if (!recorder) return;
  const warnings: string[] = [];
  const recorded = keepPath(recorder.stop(time), warnings);
  recorder = undefined;
  viewer.setPath(recorded);
  writeAddress(viewer);
  if (warnings.length) complain(...warnings);
}
