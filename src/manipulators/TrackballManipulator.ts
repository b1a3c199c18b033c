import { withDefaults } from '../view/options.js';
import { OrbitManipulator, type OrbitOptions } from './OrbitManipulator.js';

/** Orbit with the vertical axis free: the model rolls any way, like a ball under the hand. */
export class TrackballManipulator extends OrbitManipulator {
  constructor(options: OrbitOptions = {}) {
    super(withDefaults<OrbitOptions>({ verticalAxisFixed: false }, options));
  }
}
