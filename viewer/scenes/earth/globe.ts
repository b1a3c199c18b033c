import type { Ellipsoid } from 'plumbcam';
import {
  AlwaysDepth,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Matrix3,
  Matrix4,
  Mesh,
  PlaneGeometry,
  RepeatWrapping,
  ShaderMaterial,
  type Texture,
  Vector3,
} from 'three';
import { scatter } from '../town/kit.js';
import fragmentShader from './globe.frag?raw';
import vertexShader from './globe.vert?raw';
import { createLandMap } from './map.js';

function createNoise(): Texture {
  const size = 256;
  const bytes = Uint8Array.from({ length: size * size * 4 }, (_, index) => 256 * scatter(index % 1021, index / 1021));
  return Object.assign(new DataTexture(bytes, size, size), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

/**
 * The ellipsoid and its sky, as a backdrop to a scene that is drawn in the town's frame. It is traced per pixel, so it is
 * round at every height, and it takes no part in the depth test, so near and far need only enclose the town.
 */
export function createGlobe(townToEarth: Matrix4, { equatorialRadius, polarRadius }: Ellipsoid): Mesh {
  const uniforms = {
    land: { value: createLandMap() },
    noise: { value: createNoise() },
    cameraToSphere: { value: new Matrix3() },
    cameraToTown: { value: new Matrix4() },
    eye: { value: new Vector3() },
    eyeExcess: { value: 0 },
    radius: { value: equatorialRadius },
  };
  const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, depthFunc: AlwaysDepth });
  const globe = Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false, renderOrder: -1 });

  const townToSphere = new Matrix4().makeScale(1, 1, equatorialRadius / polarRadius).multiply(townToEarth);
  const cameraToSphere = new Matrix4();
  const eyeInTown = new Vector3();
  globe.onBeforeRender = (_renderer, _scene, camera) => {
    cameraToSphere.multiplyMatrices(townToSphere, camera.matrixWorld);
    uniforms.cameraToSphere.value.setFromMatrix4(cameraToSphere);
    uniforms.cameraToTown.value.copy(camera.matrixWorld);
    const eye = uniforms.eye.value.setFromMatrixPosition(cameraToSphere).divideScalar(equatorialRadius);
    uniforms.eyeExcess.value = eye.lengthSq() - 1;
    material.uniformsNeedUpdate = true;
    // Its depth is the nearest there is, so writing it hides the town once that has sunk below the horizon.
    eyeInTown.setFromMatrixPosition(camera.matrixWorld);
    material.depthWrite = eyeInTown.z < -5 - 0.002 * eyeInTown.length();
  };
  return globe;
}
