import { useFrame, useThree, type RootState, type Vector3 } from '@react-three/fiber';
import {
  createElement,
  forwardRef,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  type ForwardRefExoticComponent,
  type ReactElement,
  type ReactNode,
  type Ref,
  type RefAttributes,
} from 'react';
import type { Camera, Event, EventDispatcher, OrthographicCamera, PerspectiveCamera } from 'three';
import * as classes from '../three/controls/index.js';
import { resolveScene, type SceneProp } from './Controller.js';
import { AdvancedClock } from './AdvancedClock.js';
import { PRIORITY, useControlsSlot } from './fiber.js';
import type { ViewControlsProps } from './ViewControls.js';

/** What the ref of OrbitControls or MapControls holds. */
export type OrbitControlsImpl = classes.OrbitControls<PerspectiveCamera | OrthographicCamera>;

/** What `onChange` is called with. */
export type OrbitControlsChangeEvent = Event<'change', OrbitControlsImpl>;

/** drei's props. Any property of the controls is one too. */
export interface OrbitControlsProps extends Partial<
  Omit<classes.OrbitSettings, keyof EventDispatcher | 'object' | 'domElement' | 'target' | 'cursor'>
> {
  /** The point that the camera circles. */
  target?: Vector3;
  /** The point from which the target's radii are measured. */
  cursor?: Vector3;
  /** With `grab`, the element shows a hand. */
  cursorStyle?: '' | 'grab';
  /** The canvas's default camera by default. */
  camera?: Camera;
  /** Where input comes from: by default, the element that Fiber's events do. */
  domElement?: HTMLElement;
  /** Puts the controls in Fiber's `controls` slot, where drei's helpers find them. */
  makeDefault?: boolean;
  /** Has Fiber lower its quality while the camera moves. */
  regress?: boolean;
  /** Lets the arrow keys pan while this element, or with true the controls' own, has the focus. */
  keyEvents?: boolean | HTMLElement;
  /** With a scene, or a ref to one, zooming and panning hold the surface under the pointer. */
  scene?: ViewControlsProps['scene'];
  /** A gesture has begun. */
  onStart?: (event: Event<'start', OrbitControlsImpl>) => void;
  /** The camera has moved. */
  onChange?: (event: OrbitControlsChangeEvent) => void;
  /** The last pointer has let go. */
  onEnd?: (event: Event<'end', OrbitControlsImpl>) => void;
  /** Fiber has applied new props. */
  onUpdate?: (controls: OrbitControlsImpl) => void;
  children?: ReactNode;
}

/** The props of MapControls are those of OrbitControls. */
export type MapControlsProps = OrbitControlsProps;

/** The type of both components. The first form takes a ref that is still declared with three-stdlib's class. */
export type ControlsComponent = ((
  props: OrbitControlsProps & {
    ref: Ref<OrbitControlsImpl> | { current: Pick<OrbitControlsImpl, 'target' | 'getPolarAngle'> | null };
  },
) => ReactElement) &
  ForwardRefExoticComponent<OrbitControlsProps & RefAttributes<OrbitControlsImpl>>;

function create(Class: typeof classes.OrbitControls, camera: Camera, get: () => RootState): OrbitControlsImpl {
  const controls = new Class(camera as PerspectiveCamera, null, { renderer: get().gl });
  // React may throw away what it has made in a render, so nothing may stay on the camera until an effect connects.
  controls.dispose();
  const clock = new AdvancedClock();
  controls.pacer.joinLoop({ time: () => clock.read(get()), wake: () => get().invalidate() });
  return controls;
}

function useInput(controls: OrbitControlsImpl, { domElement, keyEvents }: OrbitControlsProps): void {
  const fiberElement = useThree((state) => (state.events.connected as HTMLElement | undefined) ?? state.gl.domElement);
  const element = domElement ?? fiberElement;

  useEffect(() => {
    const lendsFocus = keyEvents === true && !element.hasAttribute('tabindex');
    controls.connect(element);
    if (keyEvents) controls.listenToKeyEvents(keyEvents === true ? element : keyEvents);
    if (lendsFocus) element.tabIndex = 0;
    return () => {
      controls.dispose();
      if (lendsFocus) element.removeAttribute('tabindex');
    };
  }, [controls, element, keyEvents]);
}

function useCallbacks(controls: OrbitControlsImpl, { regress, onStart, onChange, onEnd }: OrbitControlsProps): void {
  const get = useThree((state) => state.get);
  useEffect(() => {
    const changed = (event: OrbitControlsChangeEvent): void => {
      get().invalidate();
      if (regress) get().performance.regress();
      onChange?.(event);
    };
    controls.addEventListener('change', changed);
    if (onStart) controls.addEventListener('start', onStart);
    if (onEnd) controls.addEventListener('end', onEnd);
    return () => {
      controls.removeEventListener('change', changed);
      if (onStart) controls.removeEventListener('start', onStart);
      if (onEnd) controls.removeEventListener('end', onEnd);
    };
  }, [controls, get, regress, onStart, onChange, onEnd]);
}

/** The props that are the component's own. The rest are set on the controls. */
const OWN_PROPS = [
  'camera',
  'domElement',
  'makeDefault',
  'regress',
  'keyEvents',
  'scene',
  'onStart',
  'onChange',
  'onEnd',
];

function useControls(
  Class: typeof classes.OrbitControls,
  props: OrbitControlsProps,
  ref: Ref<OrbitControlsImpl>,
): ReactElement {
  const get = useThree((state) => state.get);
  const defaultCamera = useThree((state) => state.camera);
  const { camera = defaultCamera, scene = null, enableDamping = true, zoomToCursor = !!scene } = props;
  const controls = useMemo(() => create(Class, camera, get), [Class, camera, get]);
  const given = useRef<{ controls: OrbitControlsImpl; scene: SceneProp }>(null);
  useInput(controls, props);
  useCallbacks(controls, props);
  useControlsSlot(
    useCallback(() => controls, [controls]),
    props.makeDefault,
  );

  // A ref is filled with no render of ours, as when a model comes out of Suspense.
  const followScene = (): void => {
    const found = resolveScene(scene);
    if (found === (given.current?.controls === controls ? given.current.scene : null)) return;
    given.current = { controls, scene: found };
    controls.view.setSceneData(found, false);
  };
  useEffect(followScene);

  useFrame(() => {
    followScene();
    // As in drei, disabled OrbitControls leave the camera to the app, and disabled MapControls do not.
    if (controls.enabled || controls instanceof classes.MapControls || controls.pacer.needsFrame) controls.update();
    else controls.pacer.skip();
  }, PRIORITY);

  const settings = Object.fromEntries(Object.entries(props).filter(([name]) => !OWN_PROPS.includes(name)));
  return createElement('primitive', { ...settings, enableDamping, zoomToCursor, object: controls, ref });
}

function Orbit(props: OrbitControlsProps, ref: Ref<OrbitControlsImpl>): ReactElement {
  return useControls(classes.OrbitControls, props, ref);
}

function MapView(props: MapControlsProps, ref: Ref<OrbitControlsImpl>): ReactElement {
  return useControls(classes.MapControls, props, ref);
}

/** Stands in for drei's OrbitControls. Its ref's `view` is the View. */
export const OrbitControls: ControlsComponent = /* @__PURE__ */ forwardRef(Orbit) as ControlsComponent;

/** Stands in for drei's MapControls. Its ref's `view` is the View. */
export const MapControls: ControlsComponent = /* @__PURE__ */ forwardRef(MapView) as ControlsComponent;
