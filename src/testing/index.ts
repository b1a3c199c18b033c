export {
  Driver,
  type DragOptions,
  type DriverOptions,
  type Pixel,
  type PointerOptions,
  type UnstampedEvent,
} from './Driver.js';
