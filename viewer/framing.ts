import { fit, type Pose, type Quat, upAt, type Vec3, type View } from 'plumbcam';
import { Euler, InstancedMesh, MathUtils, Matrix4, Mesh, type Object3D, Points, Quaternion, Vector3 } from 'three';

/** Where a model is seen from, in radians: anticlockwise from its front, and up from level. */
export interface Direction {
  heading: number;
  elevation: number;
}

/** The first view: from the front right, a little above. */
export const threeQuarters: Direction = { heading: 0.55, elevation: 0.44 };

/** About how many vertices stand for a model's outline. What lies between them falls within the padding. */
const outlineSize = 50_000;

const instancesOf = (part: Object3D): number => (part instanceof InstancedMesh ? part.count : 1);

/** A sample of a model's vertices in world space. A round model fitted by its box would fill only half the page. */
export function outlineOf(model: Object3D): number[] {
  const parts: (Mesh | Points)[] = [];
  model.updateWorldMatrix(true, false);
  model.updateMatrixWorld(true);
  model.traverseVisible((part) => 'geometry' in part && parts.push(part as Mesh));
  const countOf = (part: Mesh | Points) => part.geometry.attributes.position?.count ?? 0;
  const total = parts.reduce((sum, part) => sum + countOf(part) * instancesOf(part), 0);

  const outline: number[] = [];
  const [point, instance] = [new Vector3(), new Matrix4()];
  for (const part of parts) {
    const count = countOf(part);
    const all = count * instancesOf(part);
    // A small part, such as a floor of four corners, may reach furthest.
    const stride = Math.max(1, Math.min(total / outlineSize, all / 24));
    for (let sample = 0; sample < all; sample += stride) {
      const vertex = Math.floor(sample) % count;
      if (part instanceof Mesh) part.getVertexPosition(vertex, point);
      else point.fromBufferAttribute(part.geometry.attributes.position!, vertex);
      if (part instanceof InstancedMesh) point.applyMatrix4(part.getMatrixAt(Math.floor(sample / count), instance));
      if (Number.isFinite(point.applyMatrix4(part.matrixWorld).lengthSq())) outline.push(point.x, point.y, point.z);
    }
  }
  return outline;
}

type Padding = Record<'left' | 'right' | 'top' | 'bottom', number>;

/** Clear of the heading and the toolbar, with a margin that grows with the page. */
function paddingFor({ width, height }: View): Padding {
  const margin = 0.04 * Math.min(width, height);
  const bar = Math.min(58, height / 8);
  return { left: margin, right: margin, top: margin + bar / 2, bottom: margin + bar };
}

/**
 * `fit` keeps a model's middle in the middle, so a flat one seen from above touches only the bottom of the picture.
 * This slides the eye along that bottom edge, halfway to where another edge would touch. Going all the way would take
 * the center well below the model.
 */
function takeUpSlack(
  pose: Pose,
  { lens, width, height, coordinateFrame }: View,
  outline: number[],
  padding: Padding,
): void {
  const right = lens.right - (padding.right / width) * (lens.right - lens.left);
  const top = lens.top - (padding.top / height) * (lens.top - lens.bottom);
  const bottom = lens.bottom + (padding.bottom / height) * (lens.top - lens.bottom);
  const [eye, rotation] = [new Vector3(...pose.eye), new Quaternion(...pose.rotation)];
  const [point, toCamera] = [new Vector3(), rotation.clone().invert()];
  let slide = outline.length ? pose.distance : 0;
  for (let index = 0; index < outline.length; index += 3) {
    const { x, y, z } = point.fromArray(outline, index).sub(eye).applyQuaternion(toCamera);
    slide = Math.min(slide, (-z * top - y) / (top - bottom), -z - Math.abs(x) / right);
  }
  slide /= 2;
  pose.eye = eye.addScaledVector(point.set(0, bottom, -1).applyQuaternion(rotation), slide).toArray();

  // The center goes back to the vertical that it was on, so that turning does not swing the model about.
  const up = point.fromArray(upAt([0, 0, 0], coordinateFrame, pose.eye)).applyQuaternion(toCamera);
  pose.distance -= slide * (1 + bottom * Math.tan(MathUtils.clamp(Math.asin(up.z) || 0, -0.8, 0.8)));
}

/** The level camera rotation that looks at a point from a direction. */
export function rotationFrom(view: View, point: Readonly<Vec3>, { heading, elevation }: Direction): Quat {
  const axes: Quat = [0, 0, 0, 1];
  view.coordinateFrame(axes, point);
  const turn = new Quaternion().setFromEuler(new Euler(Math.PI / 2 - elevation, 0, heading, 'ZXY'));
  return new Quaternion(...axes).multiply(turn).toArray();
}

/** The pose that shows an outline as large as the controls allow, from a direction or else from the present one. */
export function framingPose(view: View, outline: number[], direction?: Direction): Pose {
  const from = direction && rotationFrom(view, view.bound?.center ?? [0, 0, 0], direction);
  const padding = paddingFor(view);
  const pose = fit(view, { points: outline.length ? outline : [0, 0, 0] }, { from, padding });
  if (!view.lens.orthographic) takeUpSlack(pose, view, outline, padding);
  return pose;
}
