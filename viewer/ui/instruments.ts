import { centerOf, project, type Quat, StandardManipulator, type Vec3, type View } from 'plumbcam';
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Viewer } from '../Viewer.js';
import { byId, create, onPress } from './dom.js';

const quarter = Math.PI / 2;

/** The heading and elevation from which each face of the view cube is seen. */
const faces = {
  Front: [0, 0],
  Right: [quarter, 0],
  Back: [2 * quarter, 0],
  Left: [-quarter, 0],
  Top: [0, quarter],
  Bottom: [0, -quarter],
} as const;

const axes: Quat = [0, 0, 0, 1];
const point: Vec3 = [0, 0, 0];
const [local, world] = [new Quaternion(), new Quaternion()];
const angles = new Euler();
const matrix = new Matrix4();
/** CSS has y down. */
const flipY = new Matrix4().makeScale(1, -1, 1);
/** The camera's forward axis as y, so that a level camera that looks north has no rotation. */
const lookNorth = new Quaternion().setFromEuler(new Euler(-quarter, 0, 0));

const cssRotation = (rotation: Quaternion): string =>
  `matrix3d(${matrix.makeRotationFromQuaternion(rotation).premultiply(flipY).multiply(flipY).elements.join()})`;

function addFaces(viewer: Viewer): void {
  for (const [name, [heading, elevation]] of Object.entries(faces)) {
    const face = byId('cube').appendChild(create('button', name));
    const rotation = new Quaternion().setFromEuler(new Euler(quarter - elevation, 0, heading, 'ZXY'));
    face.style.transform = `${cssRotation(rotation)} translateZ(calc(var(--side) / 2))`;
    onPress(face, ({ detail, offsetX, offsetY }) => {
      // A click in a face's outer fifth means its edge or corner.
      const side = (offset: number) => (detail ? Math.trunc((offset / face.clientWidth - 0.5) / 0.3) : 0);
      const { x, y, z } = new Vector3(side(offsetX), -side(offsetY), 1).applyQuaternion(rotation);
      const level = Math.hypot(x, y);
      viewer.lookFrom({ heading: level > 0.5 ? Math.atan2(x, -y) : 0, elevation: Math.atan2(z, level) });
    });
  }
}

function showAttitude(view: View): void {
  const circles = view.cameraManipulator?.turnsAbout === 'center';
  view.coordinateFrame(axes, circles ? centerOf(point, view.pose) : view.pose.eye);
  local.fromArray(axes).invert().multiply(world.fromArray(view.pose.rotation));
  byId('cube').style.transform = cssRotation(world.copy(local).invert());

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

/** The view cube, the artificial horizon with its vertical-lock switch, and the marker at the pivot. */
export function mountInstruments(viewer: Viewer): void {
  const { view } = viewer;
  addFaces(viewer);
  view.on('frame', () => {
    showAttitude(view);
    showPivot(view);
  });

  const lock = byId<HTMLInputElement>('lock');
  lock.addEventListener('change', () => viewer.change({ locked: lock.checked }));
  viewer.onChange(() => {
    const { manipulator } = viewer;
    lock.disabled = !viewer.kind.lockable;
    lock.checked = manipulator instanceof StandardManipulator && manipulator.verticalAxisFixed;
  });
}
