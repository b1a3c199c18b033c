import { AnimationPathManipulator, type PathRecorder, recordPath, writePath } from 'plumbcam';
import type { Viewer } from '../Viewer.js';
import { byId, download, onPress } from './dom.js';
import { setIcon } from './icons.js';
import { announce } from './notices.js';

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

function mountRecorder(viewer: Viewer): void {
  const button = byId('record');
  let recorder: PathRecorder | undefined;
  onPress(button, () => {
    if (recorder) viewer.setPath(recorder.stop());
    recorder = recorder ? undefined : recordPath(viewer.view);
    button.ariaPressed = String(!!recorder);
    announce(recorder ? 'Recording. Move the camera, then press again to stop.' : 'The path is ready to play or save.');
  });
}

function mountPlayer(viewer: Viewer): void {
  const [button, scrubber] = [byId('play-path'), byId<HTMLInputElement>('scrubber')];
  const present = () => (viewer.manipulator instanceof AnimationPathManipulator ? viewer.manipulator : undefined);
  const player = () => {
    viewer.change({ manipulator: 'AnimationPath' });
    return present()!;
  };
  const playing = () => present()?.paused === false;

  onPress(button, () => {
    const paused = playing();
    player().paused = paused;
  });
  scrubber.addEventListener('input', () => {
    const share = scrubber.valueAsNumber / Number(scrubber.max);
    const manipulator = player();
    const { startTime, endTime } = manipulator.path!;
    // The very end of a loop is its start again.
    Object.assign(manipulator, { paused: true, time: startTime + Math.min(share, 1 - 1e-9) * (endTime - startTime) });
  });
  onPress(byId('save-path'), () => download('camera.path', new Blob([writePath(viewer.path)])));

  let shownPlaying = false;
  function show(): void {
    const path = present()?.path ?? viewer.ownPath;
    byId('path-bar').hidden = !path;
    if (!path) return;
    const [time, duration] = [(present()?.pathTime ?? path.startTime) - path.startTime, path.endTime - path.startTime];
    scrubber.valueAsNumber = duration && (Number(scrubber.max) * time) / duration;
    byId('path-time').textContent = scrubber.ariaValueText = `${clock(time)} / ${clock(duration)}`;
    if (shownPlaying === playing()) return;
    shownPlaying = playing();
    setIcon(button, shownPlaying ? 'pause' : 'play', `${shownPlaying ? 'Pause' : 'Play'} the path`);
  }
  viewer.onChange(show);
  viewer.view.on('frame', show);
}

/** Recording a path, playing it with a scrubber, and saving it. */
export function mountPaths(viewer: Viewer): void {
  mountRecorder(viewer);
  mountPlayer(viewer);
}
