import { type GlobeManipulator, type Hit, pick, type SceneData, toGeodetic } from 'plumbcam';
import { lockPointer } from 'plumbcam/dom';
import { sceneDataOf } from 'plumbcam/three';
import { touchStick } from 'plumbcam/widgets';
import { Box3, Vector3 } from 'three';
import type { Viewer } from '../Viewer.js';
import { byId, onPress, setOptions } from './dom.js';
import { announce } from './notices.js';
import { follow } from './picker.js';

function mountCameras(viewer: Viewer): void {
  const select = byId<HTMLSelectElement>('cameras');
  select.addEventListener('change', () => viewer.change({ camera: select.selectedIndex }));
  viewer.onChange(() => {
    byId('camera-bar').hidden = viewer.kindName !== 'CameraViewSwitch';
    setOptions(select, viewer.content.cameras);
    select.selectedIndex = viewer.settings.camera;
  });
  // The manipulator's own keys and taps change the camera too.
  viewer.view.on('change', () => {
    if (viewer.kindName === 'CameraViewSwitch') select.selectedIndex = viewer.settings.camera;
  });
}

/** The place among the moving objects of the one that shows at a screen position, or -1. */
function moverAt({ view, animator }: Viewer, x: number, y: number): number {
  const { pose, lens, bound } = view;
  const hit: Hit = { point: [0, 0, 0], normal: [0, 0, 1] };
  const pointOn = (node: SceneData) =>
    pick(hit, { node, bound, intersectionMask: -1 }, pose, lens, x, y) ? new Vector3(...hit.point) : null;
  const seen = pointOn(view.sceneData!);
  if (!seen || !bound) return -1;
  return animator.movers.findIndex((mover) => {
    // If most of the model moves, a click on it is just a click.
    const isPart = new Box3().setFromObject(mover).getSize(new Vector3()).length() < 1.5 * bound.radius;
    return isPart && (pointOn(sceneDataOf(mover))?.distanceTo(seen) ?? Infinity) < 1e-5 * bound.radius;
  });
}

function mountFollowing(viewer: Viewer): void {
  const select = byId<HTMLSelectElement>('movers');
  select.addEventListener('change', () => follow(viewer, select.selectedIndex));
  viewer.onChange(() => {
    byId('follow-bar').hidden = viewer.kindName !== 'NodeTracker';
    setOptions(select, viewer.animator.movers);
    select.selectedIndex = viewer.settings.mover;
  });

  // By the time the button comes up, a moving object may have left the pointer.
  let pressed = -1;
  const canvas = byId('canvas');
  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
    const { view, kind, kindName, animator } = viewer;
    const clicksAreFree = kind.orbits ?? kindName === 'NodeTracker';
    const [x, y] = [(2 * offsetX) / view.width - 1, 1 - (2 * offsetY) / view.height];
    pressed = clicksAreFree && animator?.movers.length ? moverAt(viewer, x, y) : -1;
  });
  canvas.addEventListener('click', () => pressed >= 0 && follow(viewer, pressed));
}

function mountOnFoot(viewer: Viewer): void {
  const eyeHeight = byId<HTMLInputElement>('eye-height');
  eyeHeight.addEventListener('change', () => {
    const value = eyeHeight.valueAsNumber;
    viewer.change(value > 1e-9 && value < 1e9 ? { eyeHeight: value } : {});
  });
  touchStick(viewer.view, byId('stick'));
  onPress(byId('mouse-look'), async () => {
    const locked = await lockPointer(viewer.view, byId('canvas'));
    announce(locked ? 'Press Escape to get the pointer back.' : 'The browser would not lock the pointer.');
  });
  viewer.onChange(() => {
    const { kindName } = viewer;
    byId('body').hidden = kindName !== 'Walk';
    byId('mouse-look').hidden = !matchMedia('(any-pointer: fine)').matches;
    byId('foot-bar').hidden = kindName !== 'Walk' && (kindName !== 'FirstPerson' || byId('mouse-look').hidden);
    eyeHeight.valueAsNumber = viewer.settings.eyeHeight;
    // OpenSceneGraph's FirstPerson takes no stick.
    byId('stick').hidden = kindName !== 'Walk' && (kindName !== 'FirstPerson' || viewer.settings.input === 'osg');
  });
}

function mountGlobe(viewer: Viewer): void {
  const globe = () => viewer.manipulator as GlobeManipulator;
  onPress(byId('to-town'), () => {
    const { longitude, latitude } = toGeodetic(viewer.view.bound!.center);
    return globe().flyTo({ longitude, latitude, height: 0, size: 100, pitch: -0.6 });
  });
  onPress(byId('north-up'), () => globe().northUp());
  viewer.onChange(() => (byId('globe-bar').hidden = viewer.kindName !== 'Globe'));
}

/** The controls that come and go with a manipulator. */
export function mountBars(viewer: Viewer): void {
  mountCameras(viewer);
  mountFollowing(viewer);
  mountOnFoot(viewer);
  mountGlobe(viewer);
}
