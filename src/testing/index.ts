export {
  Driver,
  type DragOptions,
  type DriverOptions,
  type Pixel,
  type PointerOptions,
  type UnstampedEvent,
} from './Driver.js';
export { box } from './box.js';
export { checkManipulator, type Check, type Problem, type World } from './checkManipulator.js';
