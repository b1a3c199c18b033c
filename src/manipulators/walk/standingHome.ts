import { dot, scaleAndAdd } from '../../math/algebra.js';
import { upAt } from '../../math/coordinateFrame.js';
import { fittingDistance } from '../../math/lens.js';
import type { Bound } from '../../model/scene.js';
import type { Lens, Quat, Vec3 } from '../../model/types.js';
import { dropTo, riseTo } from '../../scene/ground.js';
import { createHit } from '../../scene/rays.js';
import type { World } from '../../scene/World.js';
import { homeFacing, type HomePosition } from '../../view/home.js';
import { bearing, LARGEST_BUILDING, type Walker } from './body.js';
import { Outlook } from './Outlook.js';
import { standingsUnder } from './standing.js';

/** How many plumb lines are dropped through the subject. They lie on a spiral, densest at its middle. */
const PLUMB_LINES = 48;
export const GOLDEN_ANGLE = 2.4;
/** In eye heights. Floors whose levels differ by less are one floor. */
const SAME_LEVEL = 0.02;

const hit = createHit();

/** Somewhere to stand. */
interface Standpoint {
  readonly eye: Vec3;
  /** How far it is from the subject's middle, on the level. */
  readonly offCenter: number;
  /** The height of the eye above the scene's origin. */
  readonly level: number;
}

/**
 * Stands on a low floor near the middle of the subject, clear of walls, and faces the farthest thing in sight. A model
 * on a vast floor is faced from outside instead, unless it has a deck or a square, or can be seen only from within.
 */
export function standingHome(walker: Walker & { readonly world: World }, lens?: Lens): HomePosition | null {
  const { bound, subject } = walker.world;
  if (!bound || !subject) return null;
  const { eyeHeight } = walker.body;
  const reach = 2 * subject.radius;
  const columns = findPlaces(walker, subject);
  const deckLevel = findDeck(walker, columns, reach)?.level ?? -Infinity;
  const aboveWater = columns.map((column) => column.filter(({ level }) => level > deckLevel - eyeHeight));

  const isOnVastFloor = bound.radius > reach && subject.radius < LARGEST_BUILDING * eyeHeight;
  const outside = isOnVastFloor ? homeOutside(walker, subject, lens) : null;
  if (!outside || deckLevel > dot(outside.eye, outside.up) + eyeHeight) return homeAmong(walker, aboveWater, reach);
  return homeAmong(walker, aboveWater, reach, ({ isSquare, facesInward }) => isSquare || facesInward) ?? outside;
}

/** For each plumb line, the places on it from the top down. */
function findPlaces(walker: Walker, { center, radius }: Bound): Standpoint[][] {
  const axes: Quat = [0, 0, 0, 1];
  walker.coordinateFrame(axes, center);
  const up = upAt([0, 0, 0], walker.coordinateFrame, center);
  return Array.from({ length: PLUMB_LINES }, (_, line) => {
    const offCenter = (radius * line) / PLUMB_LINES;
    const sky = scaleAndAdd([0, 0, 0], center, bearing([0, 0, 0], axes, line * GOLDEN_ANGLE), offCenter);
    const eyes = standingsUnder(walker, scaleAndAdd(sky, sky, up, radius + walker.body.eyeHeight));
    return eyes.map((eye) => ({ eye, offCenter, level: dot(eye, up) }));
  });
}

/**
 * Finds a place on a deck: a level floor that is most of what is raised above the ground, with no room under it. What
 * lies lower is then taken for water.
 */
function findDeck(walker: Walker, columns: Standpoint[][], reach: number): Standpoint | undefined {
  const { eyeHeight } = walker.body;
  const raised = columns.filter((column) => column.length > 1);
  const countAt = (level: number): number =>
    raised.filter(([top]) => Math.abs(top!.level - level) < SAME_LEVEL * eyeHeight).length;
  const [deck, ...below] = raised.find(([top]) => 2 * countAt(top!.level) > raised.length) ?? [];
  if (!deck || !isBroad(walker, deck.eye)) return undefined;
  const storeys = below.map(({ eye }) => new Outlook(walker, eye)).filter(({ isInSlab }) => !isInSlab);
  return storeys.length < 2 && !storeys[0]?.isEnclosed(reach) ? deck : undefined;
}

/** Whether the floor under an eye goes on, at the same level, for an eye height in at least two directions. */
function isBroad(walker: Walker, eye: Readonly<Vec3>): boolean {
  const { eyeHeight } = walker.body;
  const { sights, up } = new Outlook(walker, eye);
  const onward = sights.filter(({ direction }) => {
    const drop = dropTo(hit, walker, scaleAndAdd([0, 0, 0], eye, direction, eyeHeight), up);
    return Math.abs(drop - eyeHeight) < SAME_LEVEL * eyeHeight;
  });
  return onward.length >= 2;
}

/** Stands south of the subject, far enough off to see all of it. */
function homeOutside(walker: Walker, { center, radius }: Bound, lens: Lens | undefined): HomePosition | null {
  const { eyeHeight } = walker.body;
  const home = homeFacing(walker.coordinateFrame, center, fittingDistance(radius, lens) + eyeHeight);
  const [eye] = standingsUnder(walker, scaleAndAdd([0, 0, 0], home.eye, home.up, radius + eyeHeight));
  return eye ? { ...home, eye } : null;
}

/** Takes the cheapest of the places that `suits` accepts. Open ground beats a floor under cover, which beats a roof. */
function homeAmong(
  walker: Walker,
  columns: Standpoint[][],
  reach: number,
  suits: (outlook: Outlook) => boolean = () => true,
): HomePosition | null {
  const { eyeHeight, radius } = walker.body;
  const places = columns.flat();
  const topLevel = Math.max(...places.map(({ level }) => level));
  // Where most of the scene has one bottom, as a slab of ground has, what lies over that need not be a roof.
  const bottoms = columns.flatMap((column) => column.slice(-1));
  const bottomLevel = Math.min(...bottoms.map(({ level }) => level));
  const hasBase = 2 * bottoms.filter(({ level }) => level < bottomLevel + eyeHeight).length > bottoms.length;

  let home: HomePosition | null = null;
  let leastCost = Infinity;
  for (const place of places) {
    const { eye, offCenter, level } = place;
    const isCovered = riseTo(hit, walker, eye, upAt([0, 0, 0], walker.coordinateFrame, eye)) < Infinity;
    const openCost = hasBase || bottoms.includes(place) ? level : topLevel;
    let cost = offCenter / 10 + (isCovered ? (level + topLevel) / 2 : openCost);
    if (cost >= leastCost) continue;
    const outlook = new Outlook(walker, eye);
    for (const { depth } of outlook.sights) if (depth < 2 * radius) cost += eyeHeight / 8;
    if (cost >= leastCost || (isCovered && outlook.isInSolid) || !suits(outlook)) continue;
    leastCost = cost;
    home = { eye, center: farthestSight(eye, outlook, reach, eyeHeight), up: outlook.up };
  }
  return home;
}

/** The farthest wall within `reach` or, with none, the point that is `otherwise` to the north. */
function farthestSight(eye: Readonly<Vec3>, { sights }: Outlook, reach: number, otherwise: number): Vec3 {
  const depths = sights.map(({ depth }) => (depth <= reach ? depth : 0));
  const farthest = Math.max(...depths);
  const { direction } = sights[depths.findIndex((depth) => depth >= 0.99 * farthest)]!;
  return scaleAndAdd([0, 0, 0], eye, direction, farthest || otherwise);
}
