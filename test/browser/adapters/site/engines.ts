import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { advance, createRoot, extend } from '@react-three/fiber';
import { flatFrame, glide, OrbitManipulator, recordInput, View, viewMatrixOf } from 'plumbcam';
import * as babylon from 'plumbcam/babylon';
import { ViewControls } from 'plumbcam/react';
import { box } from 'plumbcam/testing';
import { createView } from 'plumbcam/three';
import { createElement, Fragment } from 'react';
import * as THREE from 'three';

const [width, height] = [400, 300];
// Off centre on every axis, so that a wrong mirror cannot pass.
const center = [0.5, 0.25, 2];
const point = [1.2, 0.9, 2.7];
const newCanvas = () => document.body.appendChild(Object.assign(document.createElement('canvas'), { width, height }));
const newCube = () => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2).translate(...center));
const seenBy = (camera) => new THREE.Vector3(...point).project(camera).toArray();

/** Each gives a View, and `draw`, which renders a frame and says where the engine's own matrices put the point. */
const engines = {
  three(element = null) {
    const renderer = new THREE.WebGLRenderer({ canvas: element ?? newCanvas() });
    const camera = new THREE.PerspectiveCamera(50, width / height);
    const scene = new THREE.Scene().add(newCube());
    const view = createView(camera, element, { scene });
    view.setCameraManipulator(new OrbitManipulator());
    return { view, draw: (time) => (view.frame(time), renderer.render(scene, camera), seenBy(camera)) };
  },

  async fiber() {
    extend(THREE);
    const camera = new THREE.PerspectiveCamera(50, width / height);
    const root = createRoot(newCanvas());
    await root.configure({ camera, frameloop: 'never', size: { width, height, top: 0, left: 0 } });
    const scene = newCube();
    const view = await new Promise((ref) => {
      const controls = createElement(ViewControls, { ref, scene, domElement: null });
      root.render(createElement(Fragment, null, controls, createElement('primitive', { object: scene })));
    });
    function draw(time) {
      advance(time);
      return seenBy(camera);
    }
    return { view, draw };
  },

  babylonLeft: () => onBabylon(-1),
  babylonRight: () => onBabylon(1),

  webgl() {
    const gl = newCanvas().getContext('webgl2');
    const program = gl.createProgram();
    const sources = {
      [gl.VERTEX_SHADER]: `uniform mat4 projection, view; out vec3 seen;
        void main() { gl_Position = projection * view * vec4(${point}, 1); seen = gl_Position.xyz / gl_Position.w; }`,
      [gl.FRAGMENT_SHADER]: 'void main() {}',
    };
    for (const [type, source] of Object.entries(sources)) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, `#version 300 es\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.transformFeedbackVaryings(program, ['seen'], gl.SEPARATE_ATTRIBS);
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 12, gl.STATIC_COPY);

    const scene = box(...[-1, 1].map((side) => center.map((value) => value + side)));
    const view = new View({ scene, coordinateFrame: flatFrame([0, 1, 0]), transition: glide() });
    view.push({ type: 'resize', time: 0, width, height });
    view.setCameraManipulator(new OrbitManipulator());
    function draw(time) {
      view.frame(time);
      const projection = [1 / view.lens.right, 0, 0, 0, 0, 1 / view.lens.top, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0];
      gl.uniformMatrix4fv(gl.getUniformLocation(program, 'projection'), false, projection);
      gl.uniformMatrix4fv(gl.getUniformLocation(program, 'view'), false, viewMatrixOf([], view.pose));
      gl.beginTransformFeedback(gl.POINTS);
      gl.drawArrays(gl.POINTS, 0, 1);
      gl.endTransformFeedback();
      const seen = new Float32Array(3);
      gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, seen);
      return seen;
    }
    return { view, draw };
  },
};

function onBabylon(zSign) {
  const mirrored = ([x, y, z]) => new Vector3(x, y, z * zSign);
  const scene = new Scene(new Engine(newCanvas()));
  scene.useRightHandedSystem = zSign > 0;
  CreateBox('cube', { size: 2 }, scene).position = mirrored(center);
  const camera = Object.assign(new TargetCamera('camera', Vector3.Zero(), scene), { fov: (50 * Math.PI) / 180 });
  const view = babylon.createView(camera, null, { scene });
  view.setCameraManipulator(new OrbitManipulator());
  function draw(time) {
    view.frame(time);
    scene.render();
    return Vector3.TransformCoordinates(mirrored(point), scene.getTransformMatrix()).asArray();
  }
  return { view, draw };
}

const inPixels = ([x, y]) => [(x * width) / 2, (y * height) / 2];

window.startRecording = () => {
  const { view, draw } = engines.three(newCanvas());
  draw(performance.now());
  const recorder = recordInput(view);
  const track = [];
  view.on('redraw', () => requestAnimationFrame((time) => track.push(inPixels(draw(time)))));
  window.view = view;
  window.stopRecording = () => ({ recording: recorder.stop(), track });
};

/** `replay` would stand in for the camera. Here each engine's own lens, bounds and rays must do the work. */
window.play = async (name, { start, steps }) => {
  const { view, draw } = await engines[name]();
  view.push({ type: 'resize', time: start.time, width, height });
  draw(start.time);
  return steps.flatMap(({ event, frame }) => (event ? (view.push(event), []) : [inPixels(draw(frame))]));
};

window.startBabylon = () => {
  const canvas = newCanvas();
  const camera = new TargetCamera('camera', new Vector3(0, 0, -5), new Scene(new Engine(canvas)));
  babylon.createView(camera, canvas).setCameraManipulator(new OrbitManipulator());
};
