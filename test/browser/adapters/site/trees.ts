import { sceneDataOf } from 'plumbcam/three';
import { bvhSceneDataOf } from 'plumbcam/three/bvh';
import * as THREE from 'three';
import { GenerateMeshBVHWorker } from 'three-mesh-bvh/worker';

const knot = () => new THREE.TorusKnotGeometry(0.5, 0.15, 100, 16);

function packed() {
  const geometry = knot();
  const { position } = geometry.attributes;
  const buffer = new THREE.InterleavedBuffer(new Int16Array(4 * position.count), 4);
  const small = new THREE.InterleavedBufferAttribute(buffer, 3, 1, true);
  for (let i = 0; i < position.count; i++) small.setXYZ(i, position.getX(i), position.getY(i), position.getZ(i));
  return geometry.setAttribute('position', small);
}

function partial() {
  const geometry = knot();
  geometry.setDrawRange(3000, 3000);
  return geometry;
}

window.compareTrees = async () => {
  const worker = new GenerateMeshBVHWorker();
  const results = [knot(), knot().toNonIndexed(), packed(), partial()].map(async (geometry) => {
    const mesh = new THREE.Mesh(geometry);
    const state = () =>
      JSON.stringify([geometry.index?.array, geometry.attributes.position.array, geometry.boundingBox]);
    const before = state();
    const scene = bvhSceneDataOf(mesh, { worker });
    await scene.ready;
    const depths = ({ intersect }) =>
      Array.from({ length: 200 }, (_, i) => {
        const [x, y, hit] = [0.8 * Math.sin(i), 0.8 * Math.sin(1.7 * i), { point: [], normal: [] }];
        return intersect(hit, [x, y, 5], [x, y, -5], 1) ? hit.point[2] : null;
      });
    return { withTree: depths(scene), without: depths(sceneDataOf(mesh)), unaltered: state() === before };
  });
  return Promise.all(results);
};
