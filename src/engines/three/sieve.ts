// This module is loaded for scenes of many objects, where reading all of each one costs more than a Raycaster does.
import type { BufferAttribute, BufferGeometry, Mesh, Object3D, Vector3 } from 'three';
import type * as bodies from './bodies.js';
import type { Listing, Part } from '../parts/Part.js';
import { schedule, type Steps } from '../parts/slices.js';

/**
 * A View's batch reads where every mesh is, but its scale and how it is built only once in this many batches. Events,
 * polls and rays that come near find such changes too.
 */
const TURNS = 16;

/** These are handed in. If they were imported, bundlers would split them off, and the first load would be two files. */
type Readers = Pick<typeof bodies, 'isPosed' | 'versionOf'>;

/** A geometry as it was last seen, and the meshes that draw it. */
interface Shared {
  version: number;
  array: unknown;
  index: unknown;
  readonly users: Set<number>;
}

/** Brings what is known of a geometry up to date, and says whether it already was. */
function isUnchanged(known: Shared, geometry: BufferGeometry, { versionOf }: Readers): boolean {
  const { version, array, index } = known;
  known.version = versionOf(geometry);
  known.array = (geometry.attributes.position as BufferAttribute | undefined)?.array;
  known.index = geometry.index?.array;
  return version === known.version && array === known.array && index === known.index;
}

const stampOf = ({ x, y, z }: Vector3): number => x + 1.2021 * y + 1.4142 * z;

const turnOf = ({ quaternion: q }: Object3D): number => 0.5772 * q.x + 0.6931 * q.y + 0.8346 * q.z + 0.9159 * q.w;

const isComposed = (object: Object3D): boolean =>
  object.matrixAutoUpdate && object.matrixWorldAutoUpdate && !object.pivot;

/**
 * How far a mesh can reach beyond its box by turning, or 0 if its origin is outside the box and that would be too far.
 * The parent's matrix stretches nothing by more than its Frobenius norm.
 */
function swingOf({ object, body, parent }: Part<Object3D>): number {
  const { box } = body!;
  const { x, y, z } = object.scale;
  let square = 0;
  let stretch = 0;
  for (let axis = 0; axis < 3; axis++) {
    if (!(box[axis]! <= 0 && box[axis + 3]! >= 0)) return 0;
    square += Math.max(-box[axis]!, box[axis + 3]!) ** 2;
    for (let row = 0; row < 3; row++) stretch += parent!.matrix[4 * axis + row]! ** 2;
  }
  return Math.sqrt(square * stretch) * Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
}

/**
 * Finds the parts that may have changed, from the fewest reads. What it knows of plain meshes lies in flat arrays. Such
 * a mesh is given a margin for any way that it may turn, so its rotation is read only when a ray comes near.
 */
function* buildSieve(listing: Listing<Object3D>, readers: Readers): Steps {
  const { parts, strays, glance } = listing;
  const objects: Mesh[] = [];
  const positions: Vector3[] = [];
  const raycasts: unknown[] = [];
  /** Null for an object that is not a plain mesh, and is always looked at. */
  const geometries: (BufferGeometry | null)[] = [];
  const stamps = new Float64Array(parts.length);
  const scales = new Float64Array(parts.length);
  const readsTurn = new Uint8Array(parts.length);
  const shared = new Map<BufferGeometry, Shared>();
  /** Each parent, in order, with the places of its children in the arrays. */
  const families = new Map<Part<Object3D>, { revision: number; members: number[] }>();
  let turn = 0;
  // The places of the meshes whose turn it is to be read whole.
  let turnFrom = 0;
  let turnTo = 0;

  function record(i: number): void {
    const part = parts[i]!;
    const object = objects[i]!;
    const { swing } = part;
    glance(part);
    const { geometry } = object;
    shared.get(geometries[i]!)?.users.delete(i);
    const isPlain =
      geometry && part.body && part.parent && !part.childCount && isComposed(object) && !readers.isPosed(object);
    geometries[i] = isPlain ? geometry : null;
    part.swing = isPlain ? swingOf(part) : 0;
    if (part.swing > swing) strays.add(part);
    raycasts[i] = (object as { raycast: unknown }).raycast;
    if (!isPlain) return;
    readsTurn[i] = part.swing ? 0 : 1;
    stamps[i] = stampOf(object.position) + (part.swing ? 0 : turnOf(object));
    scales[i] = stampOf(object.scale);
    if (!shared.has(geometry)) {
      const known = { version: NaN, array: null, index: null, users: new Set<number>() };
      isUnchanged(known, geometry, readers);
      shared.set(geometry, known);
    }
    shared.get(geometry)!.users.add(i);
  }

  function checkGeometry(known: Shared, geometry: BufferGeometry): void {
    if (!known.users.size) shared.delete(geometry);
    else if (!isUnchanged(known, geometry, readers)) for (const i of known.users) stamps[i] = NaN;
  }

  function isAsBuilt(i: number): boolean {
    const object = objects[i]!;
    return (
      object.geometry === geometries[i] &&
      object.raycast === raycasts[i] &&
      stampOf(object.scale) === scales[i] &&
      isComposed(object) &&
      !object.children.length
    );
  }

  function siftFamily(family: { revision: number; members: number[] }, parent: Part<Object3D>): void {
    const { members } = family;
    const present = parent.children;
    const isStill = family.revision === parent.revision;
    family.revision = parent.revision;
    for (let slot = 0; slot < members.length; slot++) {
      const i = members[slot]!;
      const isPlaced =
        isStill &&
        geometries[i] &&
        present[slot] === objects[i] &&
        stamps[i] === stampOf(positions[i]!) + (readsTurn[i] ? turnOf(objects[i]!) : 0);
      if (!isPlaced || (i >= turnFrom && i < turnTo && !isAsBuilt(i))) record(i);
    }
  }

  // A mesh that a poll has seen elsewhere may be back in its recorded place by the next sift.
  listing.onChange = ({ parent, slot }) => {
    const i = families.get(parent!)?.members[slot];
    if (i) stamps[i] = NaN;
  };
  for (const [i, { object, parent }] of parts.entries()) {
    objects.push(object as Mesh);
    positions.push(object.position);
    if (parent && !families.has(parent)) families.set(parent, { revision: parent.revision, members: [] });
    families.get(parent!)?.members.push(i);
    record(i);
    if (i % 256 === 255) yield;
  }
  listing.sift = (inBatch) => {
    if (inBatch) turn = (turn + 1) % TURNS;
    turnFrom = inBatch ? (turn * parts.length) / TURNS : 0;
    turnTo = inBatch ? ((turn + 1) * parts.length) / TURNS : Infinity;
    shared.forEach(checkGeometry);
    glance(parts[0]!);
    families.forEach(siftFamily);
  };
  listing.sort();
}

/** Gives a listing a `sift`, without holding up the page. */
export function addSieve(listing: WeakRef<Listing<Object3D>>, readers: Readers): void {
  schedule(listing, (owner) => buildSieve(owner, readers));
}
