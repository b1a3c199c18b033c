import { centerOf, project, type Quat, StandardManipulator, type Vec3, type View } from 'plumbcam';
import { Euler, MathUtils, Quaternion } from 'three';
import type { Viewer } from '../Viewer.js';
import { byId } from './dom.js';

const quarter = Math.PI / 2;

const axes: Quat = [0, 0, 0, 1];
const point: Vec3 = [0, 0, 0];
const [local, world] = [new Quaternion(), new Quaternion()];
const angles = new Euler();
/** The camera's forward axis as y, so that a level camera that looks north has no rotation. */
const lookNorth = new Quaternion().setFromEuler(new Euler(-quarter, 0, 0));

function showAttitude(view: View): void {
  const circles = view.cameraManipulator?.turnsAbout === 'center';
  view.coordinateFrame(axes, circles ? centerOf(point, view.pose) : view.pose.eye);
  local.fromArray(axes).invert().multiply(world.fromArray(view.pose.rotation));
  angles.setFromQuaternion(local.multiply(lookNorth), 'ZXY');
  const degrees = (angle: number) => Math.round(MathUtils.radToDeg(angle));
  byId('heading-angle').textContent = `${(360 - degrees(angles.z)) % 360}°`;
  byId('pitch-angle').textContent = `${degrees(angles.x)}°`;
  byId('roll-angle').textContent = `${degrees(angles.y)}°`;
  byId('horizon-ball').style.transform = `rotate(${-angles.y}rad) translateY(${(22 * angles.x) / quarter}%)`;
}

function showPivot({ anchor, pose, lens, width, height }: View): void {
  const marker = byId('pivot');
  const [x, y, depth] = anchor ? project(point, pose, lens, anchor) : point;
  marker.hidden = !anchor || !(depth > 0 || lens.orthographic);
  if (!marker.hidden) marker.style.translate = `${((1 + x) * width) / 2}px ${((1 - y) * height) / 2}px`;
}

/** The artificial horizon with its vertical-lock switch, and the marker at the pivot. */
export function mountInstruments(viewer: Viewer): void {
  const lock = byId<HTMLInputElement>('lock');
  const { view } = viewer;
  function showLock(): void {
    const { manipulator } = viewer;
    lock.disabled = !viewer.kind.lockable;
    lock.checked = manipulator instanceof StandardManipulator && manipulator.verticalAxisFixed;
  }
  view.on('frame', () => {
    showAttitude(view);
    showPivot(view);
    // A rolled viewpoint lifts the lock, and the next turn puts it back.
    showLock();
  });

  lock.addEventListener('change', () => viewer.change({ locked: lock.checked }));
  viewer.onChange(showLock);
}
