import type { Object3D } from 'three';
import { check } from '../../model/checks.js';
import type { SceneData } from '../../model/scene.js';
import { Capsule } from './Capsule.js';
import { freeze } from './freeze.js';
import { visitParts } from './parts.js';
import { plant, type TreeWorker } from './planting.js';
import type { PartSource } from './Probe.js';
import { sceneDataOf } from './sceneDataOf.js';
import { Segment } from './Segment.js';
import { SphereProbe } from './SphereProbe.js';
import { TreeProbe } from './TreeProbe.js';

export type { TreeWorker };

/** How the trees get built. */
export interface BvhOptions {
  /** Builds them without holding up the page. Without one they are built at once. */
  worker?: TreeWorker;
  /**
   * Promises that nothing moves, appears or hides until `refresh`. Rays and sweeps then cost little among thousands of
   * meshes or instances too, where otherwise each query must look at every one.
   */
  frozen?: boolean;
}

/** A scene that answers every query. */
export interface BvhSceneData extends SceneData {
  /** Settles when the first trees are built, and rejects if the worker fails. Queries are exact either way. */
  readonly ready: Promise<void>;
  /** Makes a frozen scene look at its objects again. */
  refresh(): void;
}

/**
 * As `sceneDataOf`, but fast in large meshes, and with `sweep`, which meets meshes only. A geometry's own `boundsTree`
 * is used if it has one. Geometry that comes or changes later gets a tree once it has been searched often.
 */
export function bvhSceneDataOf(object: Object3D, { worker, frozen }: BvhOptions = {}): BvhSceneData {
  const plain = sceneDataOf(object);
  check(!worker || typeof worker.generate === 'function', 'worker', 'a GenerateMeshBVHWorker');
  const built = Promise.resolve();
  const builds = new Set<Promise<void>>();
  visitParts(object, null, { visit: (part) => void builds.add(plant(part, worker) ?? built) });
  let snapshot = frozen ? freeze(object) : null;
  const source: PartSource = (probe, mask) => (snapshot ? snapshot(probe, mask) : visitParts(object, mask, probe));
  const ray = new TreeProbe(source, new Segment(), worker);
  const sphere = new SphereProbe(source, new Capsule(), worker);
  return {
    ...plain,
    ready: Promise.all(builds).then(() => {}),
    refresh: () => void (snapshot &&= freeze(object)),
    intersect: (out, start, end, mask) => ray.cast(out, start, end, mask),
    sweep(out, start, end, radius, mask) {
      if (radius > 0) return sphere.sweep(out, start, end, radius, mask);
      if (!ray.cast(out, start, end, mask)) return false;
      const { normal } = out;
      let along = 0;
      for (let axis = 0; axis < 3; axis++) along += normal[axis]! * (end[axis]! - start[axis]!);
      for (let axis = 0; along > 0 && axis < 3; axis++) normal[axis]! *= -1;
      return true;
    },
  };
}
