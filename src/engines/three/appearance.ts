// What a three.js object is, to judge by its kind and its material.
import { BackSide, DoubleSide } from 'three';
import type { Material, MeshBasicMaterial, MeshPhysicalMaterial, Object3D, Plane, ShaderMaterial } from 'three';
import type { WebGLRenderer } from 'three';
import type { Cuts } from '../parts/boxes.js';

/** A material of any kind. */
export type Paint = Material &
  Partial<Pick<MeshBasicMaterial, 'isMeshBasicMaterial' | 'map' | 'envMap'>> &
  Partial<Pick<MeshPhysicalMaterial, 'transmission'>> &
  Partial<Pick<ShaderMaterial, 'uniforms'>>;

/** The part of a renderer that cuts sections. Only WebGLRenderer has one. */
type Sectioning = Partial<Pick<WebGLRenderer, 'clippingPlanes' | 'localClippingEnabled'>>;

/** Whose `raycast` an object has: its stock class's, the app's, one that does nothing, or one that returns false. */
export type Raycast = 'stock' | 'own' | 'empty' | 'stops';

type Clipper = Partial<Pick<Material, 'clippingPlanes' | 'clipIntersection'>> & { enabled?: boolean };

/** In world units. A picture on the inside of a box or a ball is a sky if it is larger than this, and else a room. */
const SMALLEST_SKY = 100;
const NO_CUTS: Cuts = [];

const raycasts = /* @__PURE__ */ new WeakMap<object, Raycast>();

/** Whether an object and its descendants are tools, such as helpers and gizmos, and no part of the scene. */
export function isTool(object: Object3D): boolean {
  const isGizmo = 'isTransformControlsRoot' in object || 'isTransformControls' in object;
  // Spark draws all its splats with the one quad of a SparkRenderer.
  return isGizmo || object.type.includes('Helper') || 'maxSplats' in object;
}

/** Whether a material is that of drei's PivotControls or Grid, which have no mark of their own. */
export function isToolPaint(paint: Paint, { renderOrder }: Object3D): boolean {
  return (paint.polygonOffsetFactor === -10 && renderOrder > 0) || !!paint.uniforms?.worldCamProjPosition;
}

/** Whether a material leaves a mark in the picture. */
export function isDrawn(paint: Paint | undefined): paint is Paint {
  return (
    !!paint?.visible && paint.colorWrite && !(paint.transparent && !paint.opacity) && !('isShadowMaterial' in paint)
  );
}

/** Whether a mesh that is not flat is a sky. Glass writes no depth either, but is lit, or lets the light through. */
export function isSky(paint: Paint, geometry: object, radius: number): boolean {
  const inside = paint.side === BackSide;
  if (!isDrawn(paint) || (paint.transparent && paint.opacity < 1) || paint.transmission) return false;
  if (!paint.depthWrite) return inside || (!!paint.isMeshBasicMaterial && !paint.transparent);
  const isPicture = paint.uniforms ?? (paint.isMeshBasicMaterial && (paint.map ?? paint.envMap));
  return inside && !!isPicture && radius > SMALLEST_SKY && 'parameters' in geometry;
}

/** The winding that a material draws, as `Finish.side`, under a matrix with this determinant. */
export function sideOf({ side }: Paint, determinant: number): number {
  return side === DoubleSide ? 0 : (side === BackSide ? -1 : 1) * (determinant < 0 ? -1 : 1);
}

/** The section planes that cut an object: the renderer's, its material's, and those of the ClippingGroups round it. */
export function cutsOf(object: Object3D, paint: Paint | undefined, renderer: Sectioning | undefined): Cuts {
  let apart = renderer?.clippingPlanes;
  let together: readonly Plane[] | undefined;
  let clipper = (renderer?.localClippingEnabled !== false && paint ? paint : object) as Clipper;
  for (let next: Object3D | null = object; next; next = next.parent) {
    const { clippingPlanes: planes, clipIntersection, enabled } = clipper;
    if (planes?.length && enabled !== false) {
      if (clipIntersection) together = planes.concat(together ?? []);
      else apart = planes.concat(apart ?? []);
    }
    clipper = next.parent as Clipper;
  }
  const cuts = apart?.length ? apart.map((plane) => [plane]) : NO_CUTS;
  return together ? [...cuts, together] : cuts;
}

/** What kind of `raycast` an object has. Stock classes are not imported to compare with, as apps would pay for them. */
export function raycastOf(object: Object3D): Raycast {
  const { raycast } = object as { raycast: (...unused: unknown[]) => unknown };
  if (!raycasts.has(raycast)) {
    const inherited = new Set<unknown>();
    for (let holder = object; holder?.raycast; holder = Object.getPrototypeOf(holder) as Object3D) {
      inherited.add((holder as { raycast: unknown }).raycast);
    }
    // Object3D has one, Mesh, Points and LOD each override it, and three kinds of mesh override that again.
    const overridesOnce = 'isMesh' in object || 'isPoints' in object || 'isLOD' in object;
    const overridesTwice = 'isInstancedMesh' in object || 'isBatchedMesh' in object || 'isSkinnedMesh' in object;
    const stock = overridesTwice ? 3 : overridesOnce ? 2 : 1;
    let kind: Raycast = inherited.size > stock ? 'own' : 'stock';
    try {
      // A method that reads neither its object nor its ray can never hit anything. Any other throws here.
      if (kind === 'own' || !raycast.length) kind = raycast() === false ? 'stops' : 'empty';
    } catch {
      kind = 'own';
    }
    raycasts.set(raycast, kind);
  }
  return raycasts.get(raycast)!;
}
