// Compiled beside the real drei: an app's types must survive the change of import.
import { Bounds, type OrbitControlsProps } from '@react-three/drei';
import type { View } from 'plumbcam';
import * as react from 'plumbcam/react';
import { MapControls, OrbitControls } from 'plumbcam/three/controls';
import { useRef, type ComponentRef } from 'react';
import { MOUSE, PerspectiveCamera, type Controls, type EventDispatcher } from 'three';
import type * as stdlib from 'three-stdlib';
import type { MapControls as ThreeMapControls } from 'three/addons/controls/MapControls.js';
import type { OrbitControls as ThreeOrbitControls } from 'three/addons/controls/OrbitControls.js';

const controls = new OrbitControls(new PerspectiveCamera(), document.body);
export const fov: number = controls.object.fov;
export const asThrees: ThreeOrbitControls = controls;
export const asBase: [Controls, EventDispatcher] = [controls, controls];
export const map: ThreeMapControls = new MapControls(new PerspectiveCamera());
controls.addEventListener('change', ({ target }) => target.view.goal);
// @ts-expect-error There is no such event.
controls.addEventListener('wake', () => {});

export function App(props: Pick<OrbitControlsProps, 'target' | 'maxPolarAngle' | 'keyEvents' | 'regress' | 'touches'>) {
  const old = useRef<stdlib.OrbitControls>(null);
  const inferred = useRef<ComponentRef<typeof react.OrbitControls>>(null);
  const view = useRef<View>(null);
  return (
    <Bounds>
      <react.OrbitControls ref={old} {...props} makeDefault onChange={(event) => event?.target.object.zoom} />
      <react.MapControls
        ref={inferred}
        mouseButtons={{ LEFT: MOUSE.PAN }}
        onEnd={() => inferred.current?.view.home()}
      />
      <react.OrbitControls ref={(controls) => void controls?.view} target={[0, 1, 0]} />
      <react.ViewControls ref={view} makeDefault />
    </Bounds>
  );
}
