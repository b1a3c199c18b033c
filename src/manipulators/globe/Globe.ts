import type { Planet } from '../../math/ellipsoid.js';
import type { StandardManipulator } from '../../view/StandardManipulator.js';
import type { Ground } from './Ground.js';
import type { Lift } from './Lift.js';

/** What the parts of GlobeManipulator need to know of it. */
export interface Globe extends StandardManipulator<string, never> {
  /** @internal */
  readonly planet: Planet;
  /** @internal */
  readonly ground: Ground;
  /** @internal */
  readonly lift: Lift;
  /** @internal The clearance, in the world's units. */
  readonly leastAltitude: number;
  northUp(): Promise<boolean>;
}
