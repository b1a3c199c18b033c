import {
  Color,
  DirectionalLight,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
  type Vector3Tuple,
} from 'three';

/** What every three.js page has before it needs a camera control. */
export interface Stage {
  renderer: WebGLRenderer;
  scene: Scene;
  camera: PerspectiveCamera;
  /** Sets the size of the picture, in CSS pixels. */
  resize: (width: number, height: number) => void;
}

/** A renderer, a lit scene and a camera. On a page, they follow the canvas's size. */
export function createStage(canvas: HTMLCanvasElement | OffscreenCanvas, up: Vector3Tuple = [0, 1, 0]): Stage {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  const camera = new PerspectiveCamera(45);
  camera.up.set(...up);
  const sky = new HemisphereLight('#ffffff', '#70757f', 1.8);
  sky.position.set(...up);
  const sun = new DirectionalLight('#fff4e5', 1.6);
  sun.position.set(2, 4, 3).applyQuaternion(sun.quaternion.clone().setFromUnitVectors(sun.up, camera.up));
  const scene = new Scene().add(sky, sun);
  scene.background = new Color('#dbe3ec');

  function resize(width: number, height: number): void {
    renderer.setSize(width, height, false);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
  }

  if ('clientWidth' in canvas) {
    const follow = (): void => {
      renderer.setPixelRatio(devicePixelRatio);
      resize(canvas.clientWidth, canvas.clientHeight);
    };
    follow();
    addEventListener('resize', follow);
  }
  return { renderer, scene, camera, resize };
}
