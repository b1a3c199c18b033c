import { addAfterEffect, useFrame, useThree } from '@react-three/fiber';
import {
  forwardRef,
  useCallback,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type ForwardRefExoticComponent,
  type Ref,
  type RefAttributes,
  type RefObject,
} from 'react';
import type { Camera, Object3D } from 'three';
import type { InputOptions } from '../../dom/host.js';
import { OrbitManipulator } from '../../manipulators/OrbitManipulator.js';
import type { SceneData } from '../../model/scene.js';
import type { Transition } from '../../model/transition.js';
import type { CoordinateFrame } from '../../model/types.js';
import type { CameraManipulator, Clipping, Constraint, View } from '../../view/View.js';
import { relayInput } from '../relayInput.js';
import type { ThreeView } from '../three/index.js';
import { Controller, type Settings } from './Controller.js';
import { AdvancedClock } from './AdvancedClock.js';
import { PRIORITY, useControlsSlot } from './fiber.js';

/** The props of ViewControls. Any of them may change without a remount. */
export interface ViewControlsProps extends InputOptions {
  /** An OrbitManipulator by default. A new one takes over the picture, so keep it in `useMemo` or `useState`. */
  manipulator?: CameraManipulator | null;
  /** What to frame and to pick. By default the whole scene is picked, and home is the first picture. */
  scene?: Object3D | RefObject<Object3D | null> | SceneData | null;
  /** Whether to go home at first, and when `scene` changes. By default it does if `scene` is given. */
  resetPosition?: boolean;
  /** The canvas's default camera by default. */
  camera?: Camera;
  /** Where input comes from: the canvas by default, or its `eventSource`, or the element of drei's `View`. Null takes none. */
  domElement?: HTMLElement | null;
  /** Puts the View in Fiber's `controls` slot, where drei's helpers find it. */
  makeDefault?: boolean;
  /** Whether the user's input counts. */
  enabled?: boolean;
  /** Such as `limits({ maxDistance })`. */
  constraints?: readonly Constraint[];
  /** Chooses near and far planes. */
  clipping?: Clipping | null;
  /** The default for moves: `glide()`. Null jumps. */
  transition?: Transition | null;
  /** Which way is up: `camera.up` by default. */
  coordinateFrame?: CoordinateFrame;
  /** A gesture or a transition has begun. */
  onStart?: (view: View) => void;
  /** This frame's pose differs from the last one's. */
  onChange?: (view: View) => void;
  /** Everything begun since `onStart` has ended. */
  onRest?: (view: View) => void;
}

/**
 * Fiber listens on a wrapper, which may hold the app's HTML too, so the canvas is better. But with an `eventSource` the
 * canvas hears nothing, and drei's `View` connects Fiber to an element of its own.
 */
function inputElement(canvas: HTMLCanvasElement, connected: HTMLElement | undefined): HTMLElement {
  if (!connected) return canvas;
  const style = canvas.ownerDocument.defaultView?.getComputedStyle(canvas);
  return connected.contains(canvas) && style?.pointerEvents !== 'none' ? canvas : connected;
}

/** The timeline gives the frame's own time, which is steadier than the present. It may stand still in a headset. */
function pageTime(inHeadset: boolean): number {
  return Number((!inHeadset && globalThis.document?.timeline?.currentTime) || performance.now());
}

function useSettings(props: ViewControlsProps): Settings {
  const [orbit] = useState(() => new OrbitManipulator());
  const defaultCamera = useThree((state) => state.camera);
  const wholeScene = useThree((state) => state.scene);
  const { camera = defaultCamera, scene = wholeScene, resetPosition = !!props.scene, manipulator = orbit } = props;
  const { enabled = true, constraints = [], clipping = null, transition, coordinateFrame } = props;
  const opensAtHome = !props.scene && !resetPosition && manipulator === orbit;
  return {
    camera,
    scene,
    resetPosition,
    opensAtHome,
    manipulator,
    enabled,
    constraints,
    clipping,
    transition,
    coordinateFrame,
  };
}

function Controls(props: ViewControlsProps, ref: Ref<ThreeView>): null {
  const { domElement, cooperative, makeDefault } = props;
  const settings = useSettings(props);
  const get = useThree((state) => state.get);
  const connected = useThree((state) => state.events.connected as HTMLElement | undefined);
  const advanced = useThree((state) => state.frameloop === 'never');
  const [controller] = useState(() => new Controller());
  const [clock] = useState(() => new AdvancedClock());
  const latest = useRef({ props, settings });

  useLayoutEffect(() => {
    latest.current = { props, settings };
    controller.update(settings);
  });

  useLayoutEffect(() => {
    controller.start(latest.current.settings, get().gl);
    const view = controller.view!;
    view.on('redraw', () => get().invalidate());
    view.on('start', () => latest.current.props.onStart?.(view));
    view.on('change', () => latest.current.props.onChange?.(view));
    view.on('rest', () => latest.current.props.onRest?.(view));
    const stopListening = addAfterEffect(() => view.endRender());
    return () => {
      stopListening();
      controller.stop();
    };
  }, [controller, get]);

  useImperativeHandle(ref, () => controller.view!, [controller]);

  useLayoutEffect(() => {
    if (domElement === null) return;
    const view = controller.view!;
    const element = domElement ?? inputElement(get().gl.domElement, connected);
    return relayInput(view, element, {
      cooperative,
      onHint: (input) => latest.current.props.onHint?.(input),
      // Where the app gives the time, none may pass by input alone.
      now: advanced ? () => view.time : undefined,
    });
  }, [controller, get, domElement, connected, cooperative, advanced]);

  useControlsSlot(
    useCallback(() => controller.view, [controller]),
    makeDefault,
  );

  // A later sibling's ref is filled after our layout effects, and the app's own effects should find its model framed.
  useEffect(() => controller.followScene());

  useFrame((state, _, xrFrame) => {
    controller.frame(clock.read(state) ?? pageTime(!!xrFrame), props.camera ?? state.camera);
  }, PRIORITY);
  return null;
}

/** Moves a React Three Fiber camera. Put it inside the `Canvas`; its ref is the View. */
export const ViewControls: ForwardRefExoticComponent<ViewControlsProps & RefAttributes<ThreeView>> =
  /* @__PURE__ */ forwardRef(Controls);
