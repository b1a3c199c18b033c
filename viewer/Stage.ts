import type { Pose } from 'plumbcam';
import {
  type Camera,
  Color,
  DirectionalLight,
  MathUtils,
  NeutralToneMapping,
  NoToneMapping,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  PMREMGenerator,
  Scene,
  StereoCamera,
  type Texture,
  Vector3,
  WebGLRenderer,
} from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { Edges } from './Edges.js';
import type { UpAxis } from './files/index.js';
import type { Content } from './scenes/content.js';
import type { Cut, Settings } from './state.js';

/** In degrees, from the bottom of the page to its top. */
const fieldOfView = 45;

/** The three.js side of the page: the renderer, both cameras and the light. */
export class Stage {
  readonly perspective: PerspectiveCamera = new PerspectiveCamera();
  readonly orthographic: OrthographicCamera = new OrthographicCamera();
  readonly renderer: WebGLRenderer;

  readonly #edges = new Edges();
  readonly #scene = new Scene();
  readonly #eyes = new StereoCamera();
  readonly #keyLight = new DirectionalLight('#ffffff', 1.7);
  #size = '';
  #room: Texture | undefined;
  #content: Content | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#scene.matrixAutoUpdate = false;
    this.#scene.environmentIntensity = 0.42;
    this.#scene.add(this.perspective, this.orthographic, this.#keyLight);
    canvas.addEventListener('webglcontextrestored', () => {
      this.#room = undefined;
      if (this.#content) this.show(this.#content);
    });
    this.resize();
    this.matchTheme();
  }

  /** Shows new content. Unless it brings its own light, it gets a room's, and a lamp over the viewer's shoulder. */
  show(content: Content): void {
    this.#content?.root.removeFromParent();
    this.#content = content;
    this.#scene.add(content.root);
    this.#keyLight.visible = !content.lit;
    this.#scene.environment = content.lit ? null : (this.#room ??= this.#createRoom());
    this.renderer.toneMapping = content.lit ? NoToneMapping : NeutralToneMapping;
    this.recastShadows();
  }

  /** Turns the room so that its light comes from above. */
  setUp(up: UpAxis): void {
    this.#scene.environmentRotation.x = up === 'z' ? Math.PI / 2 : 0;
  }

  cut(section: readonly Cut[]): void {
    this.renderer.clippingPlanes = section.map(([x, y, z, constant]) => new Plane(new Vector3(x, y, z), constant));
  }

  cameraFor({ orthographic }: Settings): PerspectiveCamera | OrthographicCamera {
    return orthographic ? this.orthographic : this.perspective;
  }

  /** Takes the background from the page's style. */
  matchTheme(): void {
    this.#scene.background = new Color(getComputedStyle(document.body).backgroundColor);
  }

  /** Matches the drawing buffer and the cameras to the canvas. False if they matched already. */
  resize(pose?: Pose): boolean {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    const pixelRatio = Math.min(devicePixelRatio, 2);
    // A pose with a field of view has borrowed the camera's, and would lose it to a write from here.
    const isLent = pose?.fov !== undefined;
    const size = [width, height, pixelRatio, isLent].join();
    if (!width || !height || size === this.#size) return false;
    this.#size = size;
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    // A tall page keeps a view wide enough to find one's way by.
    const halfHeight = Math.max(Math.tan(MathUtils.degToRad(fieldOfView / 2)), (0.28 * height) / width);
    if (!isLent) this.perspective.fov = 2 * MathUtils.radToDeg(Math.atan(halfHeight));
    this.perspective.aspect = width / height;
    this.perspective.updateProjectionMatrix();
    Object.assign(this.orthographic, { left: -width, right: width, bottom: -height, top: height });
    this.orthographic.updateProjectionMatrix();
    return true;
  }

  /** Says that something which casts a shadow has moved. */
  recastShadows(): void {
    this.renderer.shadowMap.needsUpdate = true;
  }

  /** Draws a frame. Stereo needs perspective. */
  draw(settings: Settings): void {
    const scene = this.#scene;
    const camera = this.cameraFor(settings);
    this.#keyLight.position.set(-0.55, 0.8, 0.55).applyQuaternion(camera.quaternion);

    // Shaders work out shadows in float32 world space, so the scene and its cameras are drawn about a nearby origin.
    const drawingFrame = this.#content?.planet?.drawingFrame;
    if (drawingFrame) scene.matrix.copy(drawingFrame).invert();
    scene.updateMatrixWorld(true);

    if (settings.stereo && camera instanceof PerspectiveCamera) this.#drawAnaglyph(camera, settings.edges);
    else this.#drawEye(camera, settings.edges);

    scene.matrix.identity();
    if (drawingFrame) scene.updateMatrixWorld(true);
  }

  /** Red for the left eye and cyan for the right. They converge at `camera.focus`, where the View puts the fusion distance. */
  #drawAnaglyph(camera: PerspectiveCamera, edges: boolean): void {
    this.#eyes.eyeSep = camera.focus / 40;
    this.#eyes.update(camera);
    this.#drawEye(this.#eyes.cameraL, edges, true, false);
    this.#drawEye(this.#eyes.cameraR, edges, false, true);
  }

  #drawEye(camera: Camera, edges: boolean, red = true, cyan = true): void {
    const { renderer } = this;
    const [gl, colorBuffer] = [renderer.getContext(), renderer.state.buffers.color];
    if (edges) this.#edges.measure(renderer, this.#scene, camera);
    // While the buffer is locked, three.js leaves the mask alone.
    colorBuffer.setLocked(true);
    gl.colorMask(red, cyan, cyan, true);
    renderer.render(this.#scene, camera);
    if (edges) this.#edges.draw(renderer);
    gl.colorMask(true, true, true, true);
    colorBuffer.setLocked(false);
  }

  #createRoom(): Texture {
    const [generator, room] = [new PMREMGenerator(this.renderer), new RoomEnvironment()];
    const { texture } = generator.fromScene(room, 0.04, 0.1, 100, { size: 64 });
    generator.dispose();
    room.dispose();
    return texture;
  }
}
