import { zoomBy } from 'plumbcam';
import { inputPresets } from '../inputPresets.js';
import type { Viewer } from '../Viewer.js';
import { byId, onPress, setOptions } from './dom.js';
import { setIcon } from './icons.js';

const ZOOM_STEP = 1.5;

function mountAnimation(viewer: Viewer): void {
  const [button, clips] = [byId('animate'), byId<HTMLSelectElement>('clips')];
  onPress(button, () => viewer.change({ animating: !viewer.settings.animating }));
  clips.addEventListener('change', () => viewer.change({ clip: clips.selectedIndex, clipTime: 0, animating: true }));
  viewer.onChange(() => {
    const { choices } = viewer.animator;
    const { clip, animating } = viewer.settings;
    button.hidden = !choices.length;
    setIcon(button, animating ? 'pause' : 'play', `${animating ? 'Pause' : 'Play'} the animation`);
    byId('clip-choice').hidden = choices.length < 2;
    setOptions(clips, choices);
    clips.selectedIndex = clip;
  });
}

function mountSettings(viewer: Viewer): void {
  const preset = byId<HTMLSelectElement>('input-preset');
  preset.append(...Object.entries(inputPresets).map(([key, { label }]) => new Option(label, key)));
  preset.addEventListener('change', () => viewer.change({ input: preset.value }));
  viewer.onChange(() => (preset.value = viewer.settings.input));

  const applies = {
    turnAboutPointer: () => viewer.kind.orbits,
    stayAbove: () => viewer.kind.orbits,
    collide: () => viewer.kind.collides,
    autoRotate: () => viewer.kind.orbits,
    stereo: () => !viewer.settings.orthographic,
    edges: () => true,
  };
  for (const name of Object.keys(applies) as (keyof typeof applies)[]) {
    const input = byId<HTMLInputElement>(name);
    input.addEventListener('change', () => viewer.change({ [name]: input.checked }));
    viewer.onChange(() => Object.assign(input, { checked: viewer.settings[name], disabled: !applies[name]() }));
  }
}

/** Zoom, the projection, the scene's animation and the settings. */
export function mountToolbar(viewer: Viewer): void {
  onPress(byId('zoom-in'), () => zoomBy(viewer.view, ZOOM_STEP));
  onPress(byId('zoom-out'), () => zoomBy(viewer.view, 1 / ZOOM_STEP));
  onPress(byId('orthographic'), () => viewer.change({ orthographic: !viewer.settings.orthographic }));
  viewer.onChange(() => {
    const { carried = false, needsPerspective = false } = viewer.kind;
    byId('zoom-in').disabled = byId('zoom-out').disabled = carried;
    byId('orthographic').disabled = needsPerspective;
    byId('orthographic').ariaPressed = String(viewer.settings.orthographic);
  });
  mountAnimation(viewer);
  mountSettings(viewer);
}
