import { Matrix4, Raycaster, Vector3, type Camera, type Intersection, type Object3D, type WebGLRenderer } from 'three';
import type { Mat4 } from '../../model/types.js';
import {
  createBox,
  cutBox,
  fingerprint,
  includeBox,
  includeTransformed,
  isEmpty,
  radiusOf,
  type Box,
} from '../parts/boxes.js';
import { Shape } from '../parts/Cluster.js';
import { MOVED, Part, POLL, REPLACED, RESHAPED, type Finish, type Sight } from '../parts/Part.js';
import { DECOR, roleOf, SEEN, SOLID, type Verdict } from '../parts/policy.js';
import { cutsOf, isDrawn, isSky, isTool, isToolPaint, raycastOf, sideOf, type Paint } from './appearance.js';
import {
  bodyOf,
  isPosed,
  isReadable,
  outlineOf,
  postureOf,
  rosterOf,
  sampleOf,
  shapeOf,
  versionOf,
  type Drawn,
} from './bodies.js';
import { freshMatrix } from './freshMatrix.js';
import { driven } from './ThreeCamera.js';

/** What the defaults cannot know of a three.js scene. */
export interface SceneOptions {
  /** Overrules what an object counts as, for bounds and rays alike. It is asked often, so keep it cheap. */
  filter?: (object: Object3D) => Verdict;
  /** The renderer, if its `clippingPlanes` cut the scene. */
  renderer?: Partial<Pick<WebGLRenderer, 'clippingPlanes' | 'localClippingEnabled'>>;
}

/** The instances of a batch that a poll may read, on average. */
const INSTANCES_PER_POLL = 1024;

const hasPlanes = (paint: Paint): boolean => !!paint.clippingPlanes?.length;

/** A number that changes when an object moves within its parent. The weights are arbitrary. */
function placementOf(object: Object3D): number {
  if (!object.matrixWorldAutoUpdate) return fingerprint(object.matrixWorld.elements);
  if (object.matrixAutoUpdate && !object.pivot) {
    const { position: p, quaternion: q, scale: s } = object;
    const turn = 0.5772 * q.x + 0.6931 * q.y + 0.8346 * q.z + 0.9159 * q.w;
    return p.x + 1.2021 * p.y + 1.4142 * p.z + turn + 1.618 * s.x + 1.9021 * s.y + 2.2956 * s.z || 0;
  }
  if (object.matrixAutoUpdate) object.updateMatrix();
  return fingerprint(object.matrix.elements);
}

/** One object of a three.js scene. */
export class ThreePart extends Part<Object3D> {
  readonly #world = new Matrix4();
  readonly matrix: Mat4 = this.#world.elements;
  readonly #options: SceneOptions;

  // What it inherits from its ancestors:
  #visible = true;
  #tool = false;
  #unpickable = false;
  #verdict: Verdict;
  /** Whether it may count. No more is read of an object that cannot. */
  #active = false;

  // What it was when it was last read:
  #placement = NaN;
  #placedUnder: ThreePart | undefined;
  #parentRevision = 0;
  #geometry: unknown;
  #array: unknown;
  #index: unknown;
  #raycast: unknown;
  #version = 0;
  #sample = 0;
  #roster = 0;
  #polls = 0;
  /** The box round its geometry, which outlasts vertices that the app frees. */
  #measured: Box | undefined;
  /** Whether it may have bones, morph targets or instances. */
  #posed = false;

  constructor(object: Object3D, options: SceneOptions) {
    super(object);
    this.#options = options;
  }

  get children(): readonly Object3D[] {
    return this.object.children;
  }

  getMatrix(out: Mat4): Mat4 {
    return freshMatrix(this.object).toArray(out);
  }

  finishAt(corner: number): Finish | undefined {
    const { material, geometry } = this.object as Partial<Drawn>;
    const holds = ({ start, count, materialIndex }: Drawn['geometry']['groups'][0]): boolean =>
      corner >= start && corner < start + count && isDrawn((material as Paint[])[materialIndex!]);
    const paint = Array.isArray(material) ? material[geometry!.groups.find(holds)?.materialIndex ?? -1] : material;
    if (material && !this.#verdict && !isDrawn(paint)) return undefined;
    const side = paint ? sideOf(paint, this.#world.determinant()) : 0;
    return { side, cuts: cutsOf(this.object, paint, this.#options.renderer) };
  }

  protected track(care: number): number {
    const { parent } = this;
    const object = this.object as Drawn;
    const { filter } = this.#options;
    this.#visible = object.visible && (!parent || parent.#visible);
    if (care) this.#tool = (!!parent && parent.#tool) || isTool(object) || driven.has(object);
    const active = !!filter || (this.#visible && !this.#tool);
    let change = active === this.#active ? 0 : REPLACED | MOVED;
    this.#active = active;
    if (!active) return change;

    const placement = parent ? placementOf(object) : fingerprint(freshMatrix(object).elements);
    const parentRevision = parent?.revision ?? 0;
    if (
      change ||
      placement !== this.#placement ||
      parentRevision !== this.#parentRevision ||
      parent !== this.#placedUnder
    ) {
      if (object.matrixAutoUpdate) object.updateMatrix();
      if (parent && object.matrixWorldAutoUpdate) this.#world.multiplyMatrices(parent.#world, object.matrix);
      else this.#world.copy(object.matrixWorld);
      this.#placement = placement;
      this.#parentRevision = parentRevision;
      this.#placedUnder = parent;
      change |= MOVED;
    }

    const { geometry, raycast } = object as { geometry?: Drawn['geometry']; raycast: unknown };
    if (geometry !== this.#geometry || raycast !== this.#raycast) {
      this.#geometry = geometry;
      this.#measured = undefined;
      this.#raycast = raycast;
      change |= REPLACED;
    }
    return geometry?.attributes ? change | this.#trackGeometry(object, care, change) : change;
  }

  #trackGeometry(object: Drawn, care: number, change: number): number {
    const { geometry } = object;
    const array = geometry.attributes.position?.array;
    const index = geometry.index?.array;
    let sample = this.#sample;
    let roster = this.#roster;
    if (care || change > MOVED) {
      sample = sampleOf(geometry);
      this.#posed = isPosed(object);
    }
    let version = versionOf(geometry);
    if (this.#posed) {
      version += postureOf(object, care !== POLL);
      const batch = object._instanceInfo;
      if (batch && (care !== POLL || ++this.#polls * INSTANCES_PER_POLL >= batch.length)) {
        roster = rosterOf(batch);
        this.#polls = 0;
      }
    }
    const same = version === this.#version && sample === this.#sample && roster === this.#roster;
    if (same && array === this.#array && index === this.#index) return 0;
    this.#version = version;
    this.#sample = sample;
    this.#roster = roster;
    this.#array = array;
    this.#index = index;
    return RESHAPED;
  }

  protected build(): Part['body'] {
    const mesh = this.object as Drawn;
    this.corners = 0;
    if (!this.#active || !mesh.geometry?.attributes || 'isSprite' in mesh) return undefined;
    if (!isReadable(mesh)) return bodyOf(mesh, 1, outlineOf(mesh, this.#measured));
    const placedByShader = 'isInstancedBufferGeometry' in mesh.geometry && !mesh.instanceMatrix;
    if (!placedByShader) this.corners = mesh.isMesh ? 3 : mesh.isPoints ? 1 : 0;
    const body = bodyOf(mesh, this.corners || 1);
    this.#measured = (body instanceof Shape ? body : body.shapeAt(0))?.box;
    return body;
  }

  protected judge(): number {
    const { parent } = this;
    const object = this.object as Drawn;
    // The stock tests of lines and sprites take widths that only the app knows.
    const isThin = 'isLine' in object || 'isLineSegments2' in object || 'isSprite' in object;
    // Spark's test does nothing until its WebAssembly has loaded, and would be taken for an empty one.
    const raycast = isThin || !this.#active ? 'stock' : this.isModel ? 'own' : raycastOf(object);
    const verdict = this.#options.filter?.(object) ?? (parent && parent.#verdict);
    this.#verdict = verdict;
    this.#unpickable = raycast === 'stops' || (!!parent && parent.#unpickable);
    this.layers = object.layers.mask;
    this.casts = raycast === 'own';
    if ((isEmpty(this.box) && !this.casts) || (!this.#visible && verdict !== 'solid')) return 0;

    const { material } = object;
    const paint: Paint | undefined = Array.isArray(material) ? material[0] : material;
    const drawn = this.#measureSeen(object);
    if (verdict !== undefined) return roleOf(verdict);
    if (this.#tool || (paint && isToolPaint(paint, object))) return 0;
    if (paint && this.corners > 1 && !this.flat && isSky(paint, object.geometry, radiusOf(this.box))) return 0;
    const seen = drawn && raycast !== 'empty' && !this.#unpickable;
    const overlay = paint?.depthTest === false && paint.isMeshBasicMaterial;
    if (overlay || this.isDust(!!paint?.depthWrite)) return seen ? DECOR : 0;
    return (seen ? SEEN : 0) | (this.corners || this.radii ? SOLID : 0);
  }

  /** Finds `seenBox`, and says whether any of its materials is drawn. */
  #measureSeen(object: Drawn): boolean {
    const { material, geometry } = object;
    const { renderer } = this.#options;
    const paints = material as Paint[];
    if (!Array.isArray(material) || (geometry.groups.length && paints.every(isDrawn) && !paints.some(hasPlanes))) {
      const paint = Array.isArray(material) ? material[0] : (material as Paint | undefined);
      this.seenBox = cutBox(this.box, cutsOf(object, paint, renderer));
      return !paint || isDrawn(paint);
    }
    const hasPieces = this.corners && this.body instanceof Shape;
    let drawn = false;
    this.seenBox = createBox();
    for (const { start, count, materialIndex } of geometry.groups) {
      const paint = paints[materialIndex!];
      if (!this.#verdict && !isDrawn(paint)) continue;
      const piece = hasPieces && shapeOf(object, this.corners, start, count).box;
      const box = piece ? includeTransformed(createBox(), piece, this.matrix) : this.box;
      includeBox(this.seenBox, cutBox(box, cutsOf(object, paint, renderer)));
      drawn = true;
    }
    return drawn;
  }

  override cast(sight: Sight, camera: object | null | undefined): void {
    const object = this.object as Drawn;
    // three-mesh-bvh's test and drei's instances keep to the geometry. Any other test may hit anywhere.
    const bounded = this.body && (!object.material || 'boundsTree' in object.geometry);
    if (bounded && sight.distanceTo(this.box) === Infinity) return;
    const raycaster = new Raycaster(new Vector3(...sight.start), new Vector3(...sight.direction), 0, sight.limit);
    raycaster.camera = camera as Camera;
    const hits: Intersection[] = [];
    freshMatrix(object);
    object.raycast(raycaster, hits);
    for (const { distance, face, faceIndex, object: target = object } of hits) {
      const normal = face?.normal.clone().transformDirection(target.matrixWorld.clone().invert().transpose());
      sight.offer(this, distance, normal?.toArray(), 3 * (faceIndex ?? 0));
    }
  }
}
