import type { Hit, SceneData, SceneNode, SurfaceVisitor } from '../../model/scene.js';
import type { Vec3 } from '../../model/types.js';
import { writeBound } from './boxes.js';
import { Inventory, type SceneReader } from './Inventory.js';
import { QUICK, type Part } from './Part.js';
import { SEEN, SOLID } from './policy.js';
import { Probe } from './Probe.js';
import type { Visit } from './search.js';

/** The scene data of an engine's objects. It has no `sweep`, since `surfacesNear` serves for that. */
export type EngineSceneData = Required<Omit<SceneData, 'sweep'>>;

/** Answers every query about the objects under `root`. */
export function createSceneData<T extends object>(
  root: T,
  reader: SceneReader<T>,
  getViewpoints: () => SceneNode[],
): EngineSceneData {
  const inventory = new Inventory(root, reader);
  const probe = new Probe();
  // What the present query looks for:
  let role = 0;
  let layers = 0;

  function counts(part: Part<T>): boolean {
    inventory.inspect(part);
    return !!(part.layers & layers) && inventory.has(part, role);
  }

  function search(part: Part<T>): void {
    if (probe.distanceTo(part.box, part.thickness + part.swing) === Infinity || !counts(part)) return;
    if (part.body && part.corners && !(role === SEEN && part.casts)) probe.search(part);
  }

  function cast(part: Part<T>): void {
    if (part.layers & layers && inventory.has(part, role)) part.cast?.(probe, inventory.camera);
  }

  const searchListed: Visit = (from, to, order) => {
    for (let at = from; at < to; at++) {
      const part = inventory.parts[order ? order[at]! : at]!;
      if (!inventory.strays.has(part)) search(part);
    }
  };

  function query(
    wanted: number,
    out: Hit | undefined,
    start: Readonly<Vec3>,
    end: Readonly<Vec3>,
    mask: number,
    radius?: number,
    visitor?: SurfaceVisitor,
  ): boolean {
    const drawn = wanted === SEEN ? inventory.layers : -1;
    inventory.refresh(QUICK);
    role = wanted;
    layers = mask & drawn;
    if (probe.aim(start, end, role === SEEN, radius, visitor)) {
      inventory.cluster.search(probe, searchListed);
      inventory.strays.forEach(search);
      (role === SEEN ? inventory.casters : inventory.tilesets).forEach(cast);
    }
    const found = probe.finish(out);
    inventory.report();
    return found;
  }

  return {
    getBound: (out) => writeBound(out, inventory.measure(false)),
    getSubject: (out) => writeBound(out, inventory.measure(true)),
    intersect: (out, start, end, mask) => query(SOLID, out, start, end, mask),
    pick: (out, start, end, mask) => query(SEEN, out, start, end, mask),
    surfacesNear(start, end, radius, mask, visitor) {
      query(SOLID, undefined, start, end, mask, radius, visitor);
    },
    getViewpoints,
    tilesets: inventory.tilesets,
    observe: (observer) => inventory.observe(observer),
    poll: () => inventory.poll(),
    batch: (observer) => inventory.batch(observer),
  };
}
