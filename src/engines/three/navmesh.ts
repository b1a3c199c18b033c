import { Object3D } from 'three';
import { completeBody, type WalkBody } from '../../manipulators/walk/body.js';
import type { Pathfinder } from '../../manipulators/walk/Errand.js';
import { normalize } from '../../math/algebra.js';
import { numbersOf, type Vec3Like } from '../../model/arguments.js';
import { check, checkDirection } from '../../model/checks.js';
import type { SceneData } from '../../model/scene.js';
import { World } from '../../scene/World.js';
import { NavMesh } from '../navmesh/NavMesh.js';
import { NavSpace } from '../navmesh/NavSpace.js';
import { sceneDataOf } from './sceneDataOf.js';

/**
 * The walker for whom the navmesh is built ahead: a person in metres, by default. Any other walker is served too, but
 * its first searches then have to build their own tiles.
 */
export interface PathfinderOptions extends Partial<WalkBody> {
  /** `Object3D.DEFAULT_UP` by default. */
  up?: Vec3Like;
}

/** A subject with more tiles than this, which for a person is 120 m square, is built only where it is walked. */
const MOST_TILES_AHEAD = 512;
/** In milliseconds: how long the page is kept waiting before it gets a turn. */
const SLICE = 10;

/**
 * Finds ways round walls and up stairs, for WalkManipulator's `pathfinder`. It goes by what is solid in an object, or in
 * a View's `sceneData`, as that is at each search.
 */
export async function pathfinderOf(object: Object3D | SceneData, options: PathfinderOptions = {}): Promise<Pathfinder> {
  const scene = 'getBound' in Object(object) ? (object as SceneData) : sceneDataOf(object as Object3D);
  check(!!scene.surfacesNear, 'object', 'an Object3D, or a SceneData that has surfacesNear');
  check(typeof options === 'object' && options, 'options', 'an object');
  const up = numbersOf(options.up ?? Object3D.DEFAULT_UP, 'up');
  checkDirection(up, 'up');
  const expectedBody = completeBody(options);

  const { subject } = new World(scene);
  let mesh: NavMesh | undefined;
  if (subject) {
    const ahead = new NavMesh(scene, new NavSpace(expectedBody, normalize([0, 0, 0], up), subject.center));
    const tiles = ahead.tilesOf(subject, MOST_TILES_AHEAD);
    await inSlices(tiles, (tile) => ahead.update(tile));
    if (tiles.length) mesh = ahead;
  }

  return (from, to, walker) => {
    if (!mesh?.space.suits(walker.body, walker.up))
      mesh = new NavMesh(scene, new NavSpace(walker.body, walker.up, from));
    return mesh.findWay(from, to, walker.intersectionMask);
  };
}

async function inSlices<Item>(items: Item[], work: (item: Item) => unknown): Promise<void> {
  let sliceEnd = performance.now() + SLICE;
  for (const item of items) {
    work(item);
    if (performance.now() < sliceEnd) continue;
    await new Promise((resolve) => setTimeout(resolve));
    sliceEnd = performance.now() + SLICE;
  }
}
