import { AnimationPathManipulator, writePath } from 'plumbcam';
import { isRecording, startRecording, stopRecording } from '../recording.js';
import type { Viewer } from '../Viewer.js';
import { byId, download, onPress } from './dom.js';
import { setIcon } from './icons.js';
import { announce } from './notices.js';

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

function mountRecorder(viewer: Viewer): void {
  const button = byId('record');
  onPress(button, ({ timeStamp }) => {
    if (isRecording()) stopRecording(viewer, timeStamp);
    else startRecording(viewer);
    announce(
      isRecording() ? 'Recording. Move the camera, then press again to stop.' : 'The path is ready to play or save.',
    );
  });
  addEventListener('pagehide', ({ timeStamp }) => stopRecording(viewer, timeStamp));
  viewer.onChange(() => (button.ariaPressed = String(isRecording())));
}

function mountPlayer(viewer: Viewer): void {
  const [button, scrubber] = [byId('play-path'), byId<HTMLInputElement>('scrubber')];
  const present = () => (viewer.manipulator instanceof AnimationPathManipulator ? viewer.manipulator : undefined);
  const playing = () => present()?.paused === false;

  onPress(button, () => viewer.change({ manipulator: 'AnimationPath', pathPaused: playing() }));
  scrubber.addEventListener('input', () => {
    const { startTime, endTime } = present()?.path ?? viewer.path;
    const pathTime = (scrubber.valueAsNumber / Number(scrubber.max)) * (endTime - startTime);
    viewer.change({ manipulator: 'AnimationPath', pathPaused: true, pathTime });
  });
  onPress(byId('save-path'), () => download('camera.path', new Blob([writePath(viewer.path)])));

  let shownPlaying = false;
  function show(): void {
    const path = present()?.path ?? viewer.ownPath?.path;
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
