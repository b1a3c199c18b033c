import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createMatrix } from '../../math/matrix.js';
import type { Mat4 } from '../../model/types.js';
import { createBox, cutBox, fingerprint, includeBox, includeTransformed, isEmpty, type Cuts } from '../parts/boxes.js';
import { Shape } from '../parts/Cluster.js';
import { MOVED, Part, POLL, REPLACED, RESHAPED, type Finish } from '../parts/Part.js';
import { DECOR, roleOf, SEEN, SOLID, type Verdict } from '../parts/policy.js';
import { driven } from './BabylonCamera.js';
import { bodyOf, cornersOf, costOf, dataOf, fillModeOf, shapeOf, sourceOf, stampOf } from './bodies.js';
import { zSignOf } from './handedness.js';

/** What the defaults cannot know of a Babylon.js scene. */
export interface SceneOptions {
  /** Overrules what a node counts as, for bounds and rays alike. It is asked often, so keep it cheap. */
  filter?: (node: Node) => Verdict;
}

type Paint = Material & Partial<Pick<StandardMaterial, 'disableLighting' | 'reflectionTexture'>> & { unlit?: boolean };

/** The numbers of a buffer that a poll may read, on average. */
const NUMBERS_PER_POLL = 8192;
const PLANES = ['clipPlane', 'clipPlane2', 'clipPlane3', 'clipPlane4', 'clipPlane5', 'clipPlane6'] as const;
/** `Texture.SKYBOX_MODE`, and the mirrored equirectangular mode of a PhotoDome. */
const SKY_MAPPINGS = [5, 9];
/** `Constants.ALWAYS`. */
const NO_DEPTH_TEST = 519;
const NONE: readonly never[] = [];

export const isScene = (root: Scene | Node): root is Scene => 'meshes' in root;

/** Whether a material leaves a mark in the picture. Without one, the default material draws. */
function isDrawn(paint: Paint | null): boolean {
  return !paint || (paint.alpha > 0 && !paint.disableColorWrite && paint.getClassName() !== 'ShadowOnlyMaterial');
}

/** Whether a mesh that is not flat is a sky. Glass writes no depth either, but is lit, or lets the light through. */
function isSky(paint: Paint): boolean {
  const unlit = paint.disableLighting ?? paint.unlit ?? true;
  if (!isDrawn(paint) || paint.alpha < 1 || !unlit) return false;
  const isPanorama = SKY_MAPPINGS.includes(paint.reflectionTexture?.coordinatesMode ?? 0);
  return paint.disableDepthWrite || isPanorama || paint.getClassName() === 'SkyMaterial';
}

/** A material's section planes, and the scene's where it has none. Babylon.js cuts away what lies in front of them. */
function cutsOf(scene: Scene, paint: Paint | null): Cuts {
  let cuts: Cuts = NONE;
  for (const name of PLANES) {
    const plane = paint?.[name] ?? scene[name];
    if (!plane) continue;
    const { x, y, z } = plane.normal;
    cuts = [...cuts, [{ normal: { x: -x, y: -y, z: -z * zSignOf(scene) }, constant: -plane.d }]];
  }
  return cuts;
}

/** Copies a matrix that leads to the engine's world, so that it leads to the View's. */
function toView(out: Mat4, matrix: ArrayLike<number>, zSign: number): Mat4 {
  for (let i = 0; i < 16; i++) out[i] = matrix[i]! * (i % 4 === 2 ? zSign : 1);
  return out;
}

/** A scene, whose children are all its meshes, or one node of a tree that a View was given. */
export class BabylonPart extends Part<Scene | Node> {
  readonly matrix: Mat4 = createMatrix();
  readonly #options: SceneOptions;
  readonly #mesh: AbstractMesh | undefined;

  /** Whether it may count. No more is read of a mesh that cannot. */
  #active = false;
  // What it was when it was last read:
  #parentNode: unknown;
  #updateFlag = NaN;
  #geometry: unknown;
  #data: unknown;
  #fillMode = 0;
  #stamp = 0;
  #polls = 0;
  #verdict: Verdict;

  constructor(object: Scene | Node, options: SceneOptions) {
    super(object);
    this.#options = options;
    this.#mesh = !isScene(object) && 'subMeshes' in object ? (object as AbstractMesh) : undefined;
  }

  get children(): readonly Node[] {
    const { object, parent } = this;
    if (isScene(object)) return object.meshes;
    // `getChildren` makes an array on each call.
    return parent && isScene(parent.object) ? NONE : ((object as unknown as { _children?: Node[] })._children ?? NONE);
  }

  getMatrix(out: Mat4): Mat4 {
    const mesh = this.#mesh!;
    return toView(out, mesh.computeWorldMatrix(true).m, zSignOf(mesh.getScene()));
  }

  finishAt(corner: number): Finish | undefined {
    const mesh = this.#mesh!;
    const piece = mesh.subMeshes.find(
      ({ indexStart: from, indexCount }) => corner >= from && corner < from + indexCount,
    );
    const paint = this.#paintOf(piece?.materialIndex ?? 0);
    if (!this.#verdict && !(mesh.isPickable && isDrawn(paint))) return undefined;
    const anticlockwise = (paint?.sideOrientation ?? sourceOf(mesh).sideOrientation) === 1;
    const winding = (anticlockwise ? 1 : -1) * (paint?.cullBackFaces === false ? -1 : 1);
    const side = paint?.backFaceCulling === false ? 0 : winding * (mesh.getWorldMatrix().determinant() < 0 ? -1 : 1);
    return { side, cuts: cutsOf(mesh.getScene(), paint) };
  }

  protected track(care: number): number {
    const mesh = this.#mesh;
    if (!mesh) return 0;
    const shown = mesh.isEnabled() && (mesh.isVisible || mesh.checkCollisions) && !mesh.infiniteDistance;
    // A level of detail is listed in the scene, but is drawn only in its master's place.
    const active = (shown || !!this.#options.filter) && !mesh.isBlocked;
    let change = active === this.#active ? 0 : REPLACED | MOVED;
    this.#active = active;
    if (!active) return change;

    // Unless it is forced, the engine works out a matrix only once in a frame.
    const world = mesh.computeWorldMatrix(!mesh.isSynchronized() || mesh.parent !== this.#parentNode);
    this.#parentNode = mesh.parent;
    if (world.updateFlag !== this.#updateFlag) {
      const before = fingerprint(this.matrix);
      toView(this.matrix, world.m, zSignOf(mesh.getScene()));
      if (fingerprint(this.matrix) !== before) change |= MOVED;
    }
    this.#updateFlag = world.updateFlag;

    const { geometry } = sourceOf(mesh);
    const data = dataOf(mesh);
    const fillMode = fillModeOf(mesh);
    if (geometry !== this.#geometry || fillMode !== this.#fillMode) change |= REPLACED;
    else if (data !== this.#data) change |= RESHAPED;
    this.#geometry = geometry;
    this.#fillMode = fillMode;
    this.#data = data;
    // The larger a mesh's buffers are, the fewer polls read them.
    this.#polls++;
    if (care === POLL && this.#polls * NUMBERS_PER_POLL < costOf(mesh)) return change;
    const stamp = stampOf(mesh) || 0;
    if (stamp !== this.#stamp) change |= RESHAPED;
    this.#stamp = stamp;
    this.#polls = 0;
    return change;
  }

  protected build(): Part['body'] {
    const mesh = this.#mesh!;
    this.corners = this.#active ? cornersOf(mesh) : 0;
    return this.#active ? bodyOf(mesh, this.corners) : undefined;
  }

  protected judge(): number {
    const mesh = this.#mesh;
    if (!mesh || isEmpty(this.box)) return 0;
    let verdict: Verdict;
    let riding = false;
    for (let node: Node | null = mesh; node; node = node.parent) {
      verdict ??= this.#options.filter?.(node);
      riding ||= driven.has(node);
    }
    this.#verdict = verdict;
    this.layers = mesh.layerMask;
    const shown = mesh.isEnabled() && mesh.isVisible;
    const drawn = this.#measureSeen(mesh) && shown && mesh.visibility > 0;
    if (verdict !== undefined) return shown || verdict === 'solid' ? roleOf(verdict) : 0;

    const paint = this.#paintOf(0);
    // The engine marks its own helpers as hidden from its inspector, such as the quad that draws splats.
    const isTool = (mesh.reservedDataStore as { hidden?: boolean } | null)?.hidden;
    if (riding || isTool || mesh.infiniteDistance || !mesh.isEnabled() || !(shown || mesh.checkCollisions)) return 0;
    if (paint && this.corners > 1 && !this.flat && isSky(paint)) return 0;
    if (paint?.depthFunction === NO_DEPTH_TEST || this.isDust(!paint?.disableDepthWrite)) return drawn ? DECOR : 0;
    return (drawn ? SEEN : 0) | (this.corners ? SOLID : 0);
  }

  /** Finds `seenBox`, and says whether any of its materials is drawn. */
  #measureSeen(mesh: AbstractMesh): boolean {
    const scene = mesh.getScene();
    const paints = (mesh.material as MultiMaterial | null)?.subMaterials;
    if (!paints) {
      this.seenBox = cutBox(this.box, cutsOf(scene, mesh.material));
      return isDrawn(mesh.material);
    }
    let drawn = false;
    this.seenBox = createBox();
    for (const { materialIndex, indexStart, indexCount } of mesh.subMeshes) {
      const paint = this.#paintOf(materialIndex);
      if (!this.#verdict && !isDrawn(paint)) continue;
      const isPlain = this.corners > 1 && this.body instanceof Shape && !costOf(mesh) && !mesh.skeleton;
      const piece = isPlain && shapeOf(mesh, 3, indexStart, indexCount).box;
      const box = piece ? includeTransformed(createBox(), piece, this.matrix) : this.box;
      includeBox(this.seenBox, cutBox(box, cutsOf(scene, paint)));
      drawn = true;
    }
    return drawn;
  }

  #paintOf(materialIndex: number): Paint | null {
    const { material } = this.#mesh!;
    const paints = (material as MultiMaterial | null)?.subMaterials;
    return paints ? (paints[materialIndex] ?? null) : material;
  }
}
