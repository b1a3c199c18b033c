import type { OrthographicCamera, PerspectiveCamera } from 'three';

/** How a renderer stores depth. The two renderers each have a logarithm of their own. */
export interface Encoding {
  readonly reversed: boolean;
  readonly logarithm: 'none' | 'webgl' | 'webgpu';
}

/** The depth from the eye that a depth buffer's value stands for, or NaN where nothing was drawn. */
export function decodeDepth(
  stored: number,
  { reversed, logarithm }: Encoding,
  camera: OrthographicCamera | PerspectiveCamera,
): number {
  const { near, far } = camera;
  if (!(stored > 0 && stored < 1)) return NaN;
  if ('isOrthographicCamera' in camera) return reversed ? far - stored * (far - near) : near + stored * (far - near);
  if (logarithm === 'webgl') return (far + 1) ** stored - 1;
  if (logarithm === 'webgpu') return near * (far / near) ** stored;
  return (near * far) / (reversed ? near + stored * (far - near) : far - stored * (far - near));
}
