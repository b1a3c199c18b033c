import { type Camera, DepthTexture, Matrix4, type Scene, ShaderMaterial, Vector2 } from 'three';
import { type WebGLRenderer, WebGLRenderTarget } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import fragmentShader from './edges.frag?raw';

const vertexShader = 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }';

/**
 * Outlines the steps in a picture's depth. Seen along an axis, all of a part's faces take the same light, and only
 * these tell a pocket from a boss. They come from the depth buffer, so a large model needs no time to prepare.
 */
export class Edges {
  readonly #target = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) });
  readonly #size = new Vector2();
  readonly #uniforms = { depths: { value: this.#target.depthTexture }, projection: { value: new Matrix4() } };
  readonly #quad = new FullScreenQuad(
    new ShaderMaterial({ uniforms: this.#uniforms, vertexShader, fragmentShader, transparent: true, depthTest: false }),
  );

  /** Draws the depths, which `draw` will outline. */
  measure(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const { width, height } = renderer.getDrawingBufferSize(this.#size);
    const { color } = renderer.state.buffers;
    this.#target.setSize(width, height);
    this.#uniforms.projection.value.copy(camera.projectionMatrix);
    renderer.setRenderTarget(this.#target);
    color.setMask(false);
    color.setLocked(true);
    renderer.render(scene, camera);
    color.setLocked(false);
    color.setMask(true);
    renderer.setRenderTarget(null);
  }

  /** Draws the outlines over the picture. */
  draw(renderer: WebGLRenderer): void {
    renderer.autoClear = false;
    this.#quad.render(renderer);
    renderer.autoClear = true;
  }
}
