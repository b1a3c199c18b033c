import { withDefaults } from '../view/options.js';
import { webBindings, type OrbitOptions } from './OrbitManipulator.js';
import { TrackballManipulator } from './TrackballManipulator.js';

/** A trackball with more for the fingers: two also twist the model, and three go home. */
export class MultiTouchTrackballManipulator extends TrackballManipulator {
  constructor(options: OrbitOptions = {}) {
    const defaults: OrbitOptions = {
      bindings: [
        ...webBindings('pan'),
        { on: 'twist', action: 'twist', about: 'pointer' },
        { on: 'press', touches: 3, action: 'home' },
      ],
    };
    super(withDefaults(defaults, options));
  }
}
