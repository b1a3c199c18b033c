import { Canvas, useFrame, useThree } from '@react-three/fiber';
import * as plumbcam from 'plumbcam';
import { ViewControls } from 'plumbcam/react';
import { nodeOf } from 'plumbcam/three';
import { createElement as h, createRef, StrictMode, Suspense, useLayoutEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import * as THREE from 'three';

const cube = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2));
const [view, model] = [createRef(), createRef()];
const app = Object.assign(window, { ...plumbcam, THREE, nodeOf, cube, view, model, onFrame: null });

function Model({ loading }) {
  if (loading && !loading.done) throw loading.then(() => (loading.done = true));
  return h('primitive', { object: cube, ref: model });
}

/** Shows that strict mode is really on. */
function EffectCounter() {
  const [runs] = useState({ count: 0 });
  useLayoutEffect(() => void (app.effectRuns = ++runs.count), []);
}

function Contents() {
  const [state, show] = useState({});
  const { controls, loading, camera } = state;
  useLayoutEffect(() => void (app.committed = state), [state]);
  const get = useThree((state) => state.get);
  Object.assign(app, { get, show });
  useLayoutEffect(() => void (camera && get().set({ camera })), [camera]);
  useFrame(() => {
    app.drawn = (app.drawn ?? 0) + 1;
    app.onFrame?.();
  });
  const view = controls && h(ViewControls, { ref: app.view, ...controls });
  return h(StrictMode, null, view, view && h(EffectCounter), h(Suspense, null, h(Model, { loading })));
}

const canvas = { frameloop: 'demand', camera: { position: [0, 0, 10], fov: 50 }, style: { width: 400, height: 300 } };
createRoot(document.body.appendChild(document.createElement('div'))).render(
  h(StrictMode, null, h(Canvas, canvas, h(Contents))),
);
