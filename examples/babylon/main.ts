import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateTorusKnot } from '@babylonjs/core/Meshes/Builders/torusKnotBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { OrbitManipulator } from 'plumbcam';
import { createView } from 'plumbcam/babylon';

const canvas = document.querySelector('canvas')!;
const engine = new Engine(canvas, true, {}, true);
addEventListener('resize', () => engine.resize());
const scene = new Scene(engine);
scene.clearColor = Color4.FromHexString('#dbe3ecff');
new HemisphericLight('sky', new Vector3(0.4, 1, -0.6), scene).groundColor = Color3.Gray();
const knot = CreateTorusKnot('knot', { radialSegments: 256, tubularSegments: 24, p: 3, q: 4, tube: 0.35 }, scene);
knot.material = Object.assign(new StandardMaterial('glaze', scene), { diffuseColor: Color3.FromHexString('#4d7fd6') });

// The View takes the place of `camera.attachControl`.
const camera = new TargetCamera('camera', Vector3.Zero(), scene);
camera.minZ = 0.05;
const view = createView(camera, canvas, { scene });
view.setCameraManipulator(new OrbitManipulator());
engine.runRenderLoop(() => {
  view.frame(performance.now());
  scene.render();
});
