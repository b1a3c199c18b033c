export {
  MapControls,
  OrbitControls,
  type ControlsComponent,
  type MapControlsProps,
  type OrbitControlsChangeEvent,
  type OrbitControlsImpl,
  type OrbitControlsProps,
} from './OrbitControls.js';
export { ViewControls, type ViewControlsProps } from './ViewControls.js';
