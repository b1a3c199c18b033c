// Turns a corridor of polygons into the corners that a person would take.
import * as navcat from 'navcat';
import { add, length, normalize, scaleAndAdd, subtract } from '../../math/algebra.js';
import type { Vec3 } from '../../model/types.js';

/** In radii of the body: the extra room that a way leaves at a corner, if the passage allows. */
const CORNER_ROOM = 1.5;
/** In cells. Two points whose heights differ by less are on one storey. */
const SAME_STOREY = 4;

/** A point on a navmesh, and the polygon that it is in. */
export interface Spot {
  readonly position: Vec3;
  readonly nodeRef: navcat.NodeRef;
}

/** The nearest point of a navmesh within `reach` of a point, along each axis. */
export function spotNear(mesh: navcat.NavMesh, point: Vec3, reach: Vec3): Spot | null {
  const found = navcat.findNearestPoly(
    navcat.createFindNearestPolyResult(),
    mesh,
    point,
    reach,
    navcat.DEFAULT_QUERY_FILTER,
  );
  return found.success ? found : null;
}

/** The corners from `start` to as near to `end` as the corridor goes, both included, for a body with this radius. */
export function straighten(
  mesh: navcat.NavMesh,
  corridor: navcat.NodeRef[],
  start: Spot,
  end: Spot,
  radius: number,
): Vec3[] {
  const { path } = navcat.findStraightPath(mesh, start.position, end.position, corridor);
  const spots = path.map(({ position, nodeRef }): Spot => ({ position, nodeRef: nodeRef ?? corridor.at(-1)! }));
  for (let i = 1; i < spots.length - 1; i++)
    spots[i] = widenTurn(mesh, spots[i - 1]!, spots[i]!, spots[i + 1]!, radius);
  // The search goes by the middles of edges, so across open tiles its corridor has bends that no wall explains.
  const kept = spots.slice(0, 1);
  for (let i = 1; i < spots.length; i++) {
    const next = spots[i + 1];
    if (!next || !isClear(mesh, kept.at(-1)!, next)) kept.push(spots[i]!);
  }
  return kept.map(({ position }) => position);
}

/** Moves a corner away from the wall that it goes round, at most to the middle of the passage. */
function widenTurn(mesh: navcat.NavMesh, before: Spot, corner: Spot, after: Spot, radius: number): Spot {
  const awayFrom = ({ position }: Spot): Vec3 => {
    const [x, , z] = subtract([0, 0, 0], corner.position, position);
    return normalize([0, 0, 0], [x, 0, z]);
  };
  const outward = add([0, 0, 0], awayFrom(before), awayFrom(after));
  if (!length(outward)) return corner;
  normalize(outward, outward);
  const spotAt = (shift: number): Spot | null =>
    spotNear(mesh, scaleAndAdd([0, 0, 0], corner.position, outward, shift), [0.01, radius + shift, 0.01]);
  for (let shift = CORNER_ROOM * radius; shift > radius / 4; shift /= 2) {
    const wider = spotAt(shift);
    if (wider && spotAt(2 * shift) && isClear(mesh, wider, before) && isClear(mesh, wider, after)) return wider;
  }
  return corner;
}

/** Whether the straight way between two spots stays on the navmesh, and ends on the right storey. */
function isClear(mesh: navcat.NavMesh, from: Spot, to: Spot): boolean {
  const { t, path } = navcat.raycast(mesh, from.nodeRef, from.position, to.position, navcat.DEFAULT_QUERY_FILTER);
  if (t < 1 - 1e-6 || !path.length) return false;
  const reached = navcat.getClosestPointOnPoly(
    navcat.createGetClosestPointOnPolyResult(),
    mesh,
    path.at(-1)!,
    to.position,
  );
  return reached.success && Math.abs(reached.position[1] - to.position[1]) < SAME_STOREY;
}
