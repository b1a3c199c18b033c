import { MOUSE, TOUCH, type Camera } from 'three';
import type { OrbitControlsOptions } from './ControlsView.js';
import { OrbitControls } from './OrbitControls.js';

/** Stands in for three.js's MapControls: the left button and one finger pan along the ground, and the others turn. */
export class MapControls<TCamera extends Camera = Camera> extends OrbitControls<TCamera> {
  constructor(object: TCamera, domElement?: HTMLElement | SVGElement | null, options?: OrbitControlsOptions) {
    super(object, domElement, options);
    this.screenSpacePanning = false;
    this.mouseButtons = { LEFT: MOUSE.PAN, MIDDLE: MOUSE.DOLLY, RIGHT: MOUSE.ROTATE };
    this.touches = { ONE: TOUCH.PAN, TWO: TOUCH.DOLLY_ROTATE };
    this.preset.mousePan = 'slide';
    this.preset.rebind();
  }
}
