import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AnimationPath, ellipsoidFrame, flatFrame, readPath, View, type Lens } from 'plumbcam';
import { osgGroup } from 'plumbcam/osg';
import { sceneDataOf } from 'plumbcam/three';
import { BufferGeometry, Float32BufferAttribute, Mesh } from 'three';

const frames = {
  'z-up': flatFrame([0, 0, 1]),
  'y-up': flatFrame([0, 1, 0]),
  radial: ellipsoidFrame({ equatorialRadius: 100, polarRadius: 100 }),
};

/** A trace's scene, named or inline, as three.js meshes whose layers are their masks. */
export function loadScene(folder: string, scene) {
  if (!scene) return null;
  const { meshes } =
    typeof scene === 'string' ? JSON.parse(readFileSync(join(folder, 'scenes', `${scene}.json`), 'utf8')) : scene;
  return osgGroup(
    meshes.map(({ positions, indices, mask = -1 }) => {
      const mesh = new Mesh(
        new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3)).setIndex(indices),
      );
      mesh.layers.mask = mask;
      return sceneDataOf(mesh);
    }),
  );
}

export function loadPath(folder: string, { file, keyframes, loop = 'loop' }) {
  const path = file
    ? readPath(readFileSync(join(folder, 'paths', file), 'utf8'))
    : new AnimationPath(keyframes.map(({ t, position, rotation }) => ({ time: t, eye: position, rotation })));
  return { path, loop: loop === 'none' ? 'once' : loop };
}

/** A View with a case's camera, frame and scene, at time 0. */
export function createHost(folder: string, { camera = {}, coordinateFrame = 'z-up', scene }) {
  const { fovY = 30, orthoHeight, near = 0.1, far = 10000, viewport = [800, 600] } = camera;
  let aspect = 1;
  const readLens = (out: Lens) => {
    const top = Math.tan((fovY * Math.PI) / 360);
    Object.assign(out, {
      orthographic: !!orthoHeight,
      left: -top * aspect,
      right: top * aspect,
      bottom: -top,
      top,
      near,
      far,
    });
  };
  const view = new View({
    camera: { readLens, write() {} },
    coordinateFrame: frames[coordinateFrame],
    scene: loadScene(folder, scene),
  });
  const resize = ([width, height], time: number) => {
    aspect = width / height;
    view.push({ type: 'resize', time, width, height });
  };
  resize(viewport, 0);
  return { view, resize };
}
