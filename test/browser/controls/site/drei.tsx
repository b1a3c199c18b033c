// Mounts one of drei's helpers beside one kind of controls. Unless a test asks for a loop, it steps Fiber's frames itself.
import * as drei from '@react-three/drei';
import { advance, Canvas, useFrame, useThree } from '@react-three/fiber';
import gsap from 'gsap';
import * as plumbcam from 'plumbcam';
import * as ours from 'plumbcam/react';
import { createRef, StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import * as THREE from 'three';
import { ViewportGizmo } from 'three-viewport-gizmo';

const kinds = {
  drei: drei.OrbitControls,
  dreiMap: drei.MapControls,
  orbit: ours.OrbitControls,
  map: ours.MapControls,
  view: ours.ViewControls,
};
const [box, controls] = [createRef(), createRef()];
const app = Object.assign(window, { ...plumbcam, THREE, ViewportGizmo, gsap, box, controls, onFrame: null });

const Box = (props) => (
  <mesh ref={box} {...props}>
    <boxGeometry args={[1, 2, 1.5]} />
    <meshNormalMaterial />
  </mesh>
);

function Shake(props) {
  // The noise is seeded from Math.random as the helper mounts.
  THREE.MathUtils.seededRandom(1);
  Math.random = () => THREE.MathUtils.seededRandom();
  return <drei.CameraShake yawFrequency={2} pitchFrequency={3} rollFrequency={1} {...props} />;
}

const helpers = {
  none: <Box />,
  stage: (
    <drei.Stage environment={null} shadows={false}>
      <Box position={[3, 1, -2]} />
    </drei.Stage>
  ),
  bounds: (
    <drei.Bounds fit clip observe>
      <Box position={[3, 1, -2]} />
    </drei.Bounds>
  ),
  clip: (
    <drei.Bounds clip observe>
      <Box scale={0.1} />
    </drei.Bounds>
  ),
  camera: (
    <>
      <drei.PerspectiveCamera makeDefault position={[-4, 2, 7]} fov={30} />
      <drei.Bounds fit observe>
        <Box position={[1, 1, -2]} />
      </drei.Bounds>
    </>
  ),
  gizmo: (
    <>
      <Box />
      <drei.GizmoHelper alignment="top-left" margin={[80, 80]}>
        <drei.GizmoViewport />
      </drei.GizmoHelper>
    </>
  ),
  transform: (
    <drei.TransformControls>
      <Box />
    </drei.TransformControls>
  ),
  pivot: (
    <drei.PivotControls scale={3} depthTest={false}>
      <Box />
    </drei.PivotControls>
  ),
  drag: (
    <drei.DragControls>
      <Box />
    </drei.DragControls>
  ),
  shake: (
    <>
      <Box />
      <Shake />
    </>
  ),
  frozenShake: (
    <>
      <Box />
      <Shake yawFrequency={0} pitchFrequency={0} rollFrequency={0} />
    </>
  ),
  shakenBounds: (
    <>
      <drei.Bounds fit observe>
        <Box position={[3, 1, -2]} />
      </drei.Bounds>
      <Shake />
    </>
  ),
};

function Probe() {
  const get = useThree((state) => state.get);
  useEffect(() => void (app.get = get), [get]);
  useFrame((state) => {
    app.drawn++;
    app.onFrame?.(state);
  });
  return null;
}

/** A renderer that draws nothing, and so costs nothing. It updates the matrices, as a real one does. */
function blindRenderer({ canvas }) {
  const render = (scene, camera) => [scene, camera].forEach((object) => object.updateMatrixWorld());
  const names = 'setPixelRatio clear clearDepth setViewport setScissor setScissorTest setClearColor getClearColor';
  const idle = Object.fromEntries(`${names} getClearAlpha`.split(' ').map((name) => [name, () => {}]));
  const setSize = (width, height) => Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  return {
    ...idle,
    domElement: canvas,
    clippingPlanes: [],
    render,
    setSize,
    capabilities: { getMaxAnisotropy: () => 1 },
  };
}

const holder = document.body.appendChild(document.createElement('div'));
const root = createRoot(holder);
const turn = () => new Promise((resolve) => setTimeout(resolve));
let mounts = 0;
let time = 0;

app.mount = async (kind, helper, { props, inView, real, frameloop = 'never', orthographic } = {}) => {
  const Controls = kinds[kind];
  if (!app.keepsCanvas) Object.assign(app, { get: null, onFrame: null, drawn: 0 }, { key: ++mounts });
  const camera = { position: [3, 4, 10], fov: 50, zoom: orthographic ? 40 : 1 };
  const contents = (
    <>
      {Controls && <Controls ref={controls} makeDefault {...props} />}
      {helpers[helper]}
      <Probe />
    </>
  );
  root.render(
    <StrictMode key={app.key}>
      <Canvas {...{ frameloop, orthographic, camera }} gl={real ? undefined : blindRenderer} style={{ height: 360 }}>
        {inView ? <drei.View.Port /> : contents}
      </Canvas>
      {inView && <drei.View style={{ position: 'absolute', inset: '60px 0 0 240px' }}>{contents}</drei.View>}
    </StrictMode>,
  );
  while (!app.get || (Controls && !(controls.current && app.get().controls === controls.current))) await turn();
  // Effects set off further renders, as when Stage has measured its model.
  for (let i = 0; i < 10; i++) await turn();
  if (app.keepsCanvas) return;
  time = 0;
  app.step(1);
};

/** Renders again with other props, or other controls, in the same canvas. */
app.change = async (...args) => {
  app.keepsCanvas = true;
  await app.mount(...args);
  app.keepsCanvas = false;
};

app.step = (frames, seconds = 1 / 60) => {
  for (let i = 0; i < frames && app.get().frameloop === 'never'; i++) advance((time += seconds));
};

/** All that a helper may have changed, as numbers. */
app.outcome = () => {
  const { camera } = app.get();
  const axes = new THREE.Matrix4().makeRotationFromQuaternion(camera.quaternion).elements;
  const model = box.current?.getWorldPosition(new THREE.Vector3()) ?? [];
  return { position: [...camera.position], axes, up: [...camera.up], zoom: [camera.zoom], model: [...model] };
};

/** Where a point of the world shows in the page. */
app.pixelOf = (...point) => {
  const { x, y } = new THREE.Vector3(...point).project(app.get().camera);
  return [240 * (1 + x), 180 * (1 - y)];
};

/** Where one of the gizmo's heads shows in the page. */
app.headOf = (...axis) => {
  const { x, y } = new THREE.Vector3(...axis).applyQuaternion(app.get().camera.quaternion.clone().invert());
  return [80 + 40 * x, 80 - 40 * y];
};
