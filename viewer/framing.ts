import { dolly, fit, centerOf, type Pose, project, type Quat, type Sphere, upAt, type Vec3, type View } from 'plumbcam';
import {
  Box3,
  Euler,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  type Object3D,
  Points,
  Quaternion,
  Vector3,
} from 'three';
import { type Clearance, measureClearance, type Padding } from './ui/clearance.js';

/** About how many vertices stand for a model's outline. What lies between them falls within the padding. */
const outlineSize = 20_000;

/** In distances of a plain fit. On a page that the cards all but cover, the model goes under them rather than vanish. */
const mostBackingOff = 2;

const instancesOf = (part: Object3D): number => (part instanceof InstancedMesh ? part.count : 1);

/**
 * A sample of a model's vertices in world space, since a round model fitted by its box would fill only half the page.
 * They are kept within the View's subject, which leaves out a vast floor and what a section plane takes away.
 */
function outlineOf(model: Object3D, { world: { subject } }: View): number[] {
  if (!subject) return [];
  const box = new Box3(new Vector3(...subject.min), new Vector3(...subject.max));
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
      if (Number.isFinite(point.applyMatrix4(part.matrixWorld).lengthSq()))
        outline.push(...box.clampPoint(point, point));
    }
  }
  return outline;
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

/** Lines across a top corner, from level to upright, as how much each leans. */
const leans = [0, 0.25, 0.5, 0.75, 1];

/** How many times too large an outline's picture is, for a straight line to part it from each card. */
function excessOver(corners: Clearance['corners'], pose: Pose, { lens }: View, outline: number[]): number {
  const [xs, ys] = [new Float64Array(outline.length / 3), new Float64Array(outline.length / 3)];
  const point: Vec3 = [0, 0, 0];
  for (let index = 0; index < xs.length; index++) {
    for (let axis = 0; axis < 3; axis++) point[axis] = outline[3 * index + axis]!;
    project(point, pose, lens, point);
    xs[index] = point[0];
    ys[index] = point[1];
  }
  function excessAt([cornerX, cornerY]: [number, number], lean: number): number {
    const [across, upward] = [lean * Math.sign(cornerX), 1 - lean];
    let reach = 0;
    for (let index = 0; index < xs.length; index++) reach = Math.max(reach, across * xs[index]! + upward * ys[index]!);
    return reach && reach / Math.max(0, across * cornerX + upward * cornerY);
  }
  return Math.max(...corners.map((corner) => Math.min(...leans.map((lean) => excessAt(corner, lean)))));
}

/** Backs a fitted pose off until its picture is clear of the cards. */
function clearCorners(pose: Pose, view: View, outline: number[], corners: Clearance['corners']): void {
  const fitted = pose.distance;
  // In perspective a picture does not shrink in step with the distance, so the right one is closed in on.
  for (let step = 0; step < 4; step++) {
    const wanted = pose.distance * excessOver(corners, pose, view, outline) ** 0.8;
    const distance = MathUtils.clamp(wanted, fitted, mostBackingOff * fitted);
    if (distance === pose.distance) return;
    dolly(pose, centerOf([0, 0, 0], pose), distance / pose.distance);
  }
}

/** The level rotation that looks at the model from the front right, a little above, or from some quarter turns further. */
export function threeQuarters(view: View, quarters = 0): Quat {
  const axes: Quat = [0, 0, 0, 1];
  view.coordinateFrame(axes, view.bound?.center ?? [0, 0, 0]);
  const turn = new Euler(Math.PI / 2 - 0.44, 0, 0.55 + (quarters * Math.PI) / 2, 'ZXY');
  return new Quaternion(...axes).multiply(new Quaternion().setFromEuler(turn)).toArray();
}

/** Four poses round a sphere, each of which shows all of it. They are the same in both projections. */
export function posesRound(view: View, { center, radius }: Sphere): Pose[] {
  const { left, right, bottom, top } = view.ownLens;
  const distance = (radius || 1) / Math.sin(Math.atan(Math.min(right - left, top - bottom) / 2));
  return [0, 1, 2, 3].map((quarters) => {
    const rotation = threeQuarters(view, quarters);
    const eye = new Vector3(0, 0, distance).applyQuaternion(new Quaternion(...rotation)).add(new Vector3(...center));
    return { eye: eye.toArray(), rotation, distance };
  });
}

/** The pose that shows a model as large as the controls allow, with a rotation or else the present one. */
export function framingPose(view: View, model: Object3D, from?: Quat): Pose {
  const outline = outlineOf(model, view);
  const { paddings, corners } = measureClearance();
  const poses = paddings.map((padding) => {
    const pose = fit(view, outline.length ? { points: outline } : model, { from, padding });
    if (!view.lens.orthographic) takeUpSlack(pose, view, outline, padding);
    clearCorners(pose, view, outline, corners);
    return pose;
  });
  return poses.sort((a, b) => a.distance - b.distance)[0]!;
}
