// Large scenes, with default options, against three.js's Raycaster.
import { type Hit, OrbitManipulator, type Vec3 } from 'plumbcam';
import { createView } from 'plumbcam/three';
import * as THREE from 'three';
import { race } from './measures.js';

/** Every scene lies within this distance of the origin, across. Y is up. */
const HALF = 100;

const random = () => THREE.MathUtils.seededRandom();
const heightAt = (x: number, z: number) => 3 * (Math.sin(x / 9) + Math.cos(z / 7));
const paint = () => new THREE.MeshBasicMaterial();

/** A block of a town of this many, and a place for it. */
const blockFor = (count: number) => new THREE.BoxGeometry(1, 3, 1).scale(...Array(3).fill(HALF / Math.sqrt(count)));
function place(position: THREE.Vector3) {
  const [x, z] = [HALF * (2 * random() - 1), HALF * (2 * random() - 1)];
  return position.set(x, heightAt(x, z), z);
}
const placement = () => new THREE.Matrix4().makeRotationY(random()).setPosition(place(new THREE.Vector3()));

const SCENES: Record<string, (times: number) => THREE.Object3D> = {
  '20,000 meshes'(times) {
    const [town, geometry, material] = [new THREE.Group(), blockFor(20_000 * times), paint()];
    for (let i = 0; i < 20_000 * times; i++) {
      const mesh = new THREE.Mesh(geometry, material).rotateY(random());
      place(mesh.position);
      town.add(mesh);
    }
    return town;
  },
  '100,000 instances'(times) {
    const mesh = new THREE.InstancedMesh(blockFor(100_000 * times), paint(), 100_000 * times);
    for (let i = 0; i < mesh.count; i++) mesh.setMatrixAt(i, placement());
    return mesh;
  },
  'A batch of 20,000'(times) {
    const batch = new THREE.BatchedMesh(20_000 * times, 24, 36, paint());
    const block = batch.addGeometry(blockFor(20_000 * times));
    for (let i = 0; i < 20_000 * times; i++) batch.setMatrixAt(batch.addInstance(block), placement());
    return batch;
  },
  '2 million points'(times) {
    const [positions, point] = [new Float32Array(3 * 2_000_000 * times), new THREE.Vector3()];
    for (let i = 0; i < positions.length; i += 3) place(point).toArray(positions, i);
    return new THREE.Points(
      new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(positions, 3)),
    );
  },
  '2 million shuffled triangles'(times) {
    const cells = Math.round(1000 * Math.sqrt(times));
    const positions = new Float32Array(3 * (cells + 1) ** 2);
    for (let i = 0; i < positions.length / 3; i++) {
      const [x, z] = [i % (cells + 1), Math.floor(i / (cells + 1))].map((line) => HALF * ((2 * line) / cells - 1));
      positions.set([x, heightAt(x, z), z], 3 * i);
    }
    const index = new Uint32Array(6 * cells ** 2);
    for (let i = 0; i < index.length / 3; i++) {
      const a = (i >> 1) + Math.floor((i >> 1) / cells);
      const other = 3 * Math.floor(random() * (i + 1));
      index.copyWithin(3 * i, other, other + 3);
      index.set(i % 2 ? [a + 1, a + cells + 1, a + cells + 2] : [a, a + cells + 1, a + 1], other);
    }
    const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(positions, 3));
    return new THREE.Mesh(geometry.setIndex(new THREE.BufferAttribute(index, 1)), paint());
  },
};

export const sceneNames = Object.keys(SCENES);

/** Casts slanted rays at places spread over a scene. */
function picks(cast: (start: Vec3, end: Vec3) => boolean) {
  const start: Vec3 = [0, 120, 150];
  const end: Vec3 = [0, -20, 0];
  let [rays, hits] = [0, 0];
  return (count: number) => {
    for (let i = 0; i < count; i++, rays++) {
      end[0] = 1.4 * HALF * (((rays * 0.7548776662) % 1) - 0.5);
      end[2] = 1.4 * HALF * (((rays * 0.5698402909) % 1) - 0.5);
      if (cast(start, end)) hits++;
    }
    if (rays > 20 && hits < rays / 5) throw new Error('the rays miss the scene');
  };
}

function memory(): number {
  for (let i = 0; i < 3; i++) globalThis.gc();
  return performance.memory.usedJSHeapSize;
}

/** Times the tasks that `setTimeout` runs, which are the slices in which trees are built. */
function watchTimers() {
  const { setTimeout } = globalThis;
  const timers = { pending: 0, longest: 0, sleep: (time) => new Promise((resolve) => setTimeout(resolve, time)) };
  globalThis.setTimeout = (task, delay) => {
    timers.pending++;
    return setTimeout(async () => {
      const start = performance.now();
      await task();
      // The work is done by what awaited the timer, a few microtasks later.
      for (let i = 0; i < 4; i++) await null;
      timers.longest = Math.max(timers.longest, performance.now() - start);
      timers.pending--;
    }, delay);
  };
  return timers;
}

/** Opens a View on a scene, zooms, and draws until it is warm. Times are in milliseconds, and memory in bytes. */
export async function measureScene(name: string, times: number, withPicks: boolean) {
  THREE.MathUtils.seededRandom(1);
  const empty = memory();
  const model = SCENES[name](times);
  const scene = new THREE.Scene().add(model);
  scene.updateMatrixWorld();
  const loaded = memory();
  const timers = watchTimers();

  const start = performance.now();
  const view = createView(new THREE.PerspectiveCamera(50, 4 / 3), null, { scene });
  view.setCameraManipulator(new OrbitManipulator());
  view.frame(start);
  const opening = performance.now() - start;
  let coldFrame = 0;
  for (let frame = 0, idle = 0; frame < 40 || idle < 20; frame++) {
    await timers.sleep(16);
    const time = performance.now();
    // Four notches, in and out by turns, with the pointer on the scene.
    if (frame < 40 && frame % 10 === 0)
      view.push({ type: 'wheel', time, x: 0.1 * Math.sin(frame), y: 0, dx: 0, dy: frame % 20 ? 1 : -1 });
    view.frame(time);
    coldFrame = Math.max(coldFrame, performance.now() - time);
    idle = timers.pending ? 0 : idle + 1;
  }
  const figures = { opening, coldFrame, slice: timers.longest, scene: loaded - empty, held: memory() - loaded };
  if (!withPicks) return figures;

  const hit: Hit = { point: [0, 0, 0], normal: [0, 0, 0] };
  const data = view.sceneData;
  const raycaster = new THREE.Raycaster();
  raycaster.params.Points.threshold = 0.1;
  const { origin, direction } = raycaster.ray;
  let moved = 0;
  /** Ten meshes move before each pick, and nothing tells plumbcam which. */
  const stir = () => {
    for (let i = 0; model.children.length && i < 10; i++) model.children[(moved++ * 7919) % 500].rotation.y += 0.01;
  };
  let time = performance.now();
  const contest = {
    raycaster: picks((from, to) => {
      stir();
      direction.fromArray(to).sub(origin.fromArray(from)).normalize();
      return raycaster.intersectObject(scene).length > 0;
    }),
    pick: picks((from, to) => {
      stir();
      // A View brackets each event and frame like this.
      data.batch(view.world);
      const found = data.pick(hit, from, to, 0xffffffff);
      data.batch(null);
      return found;
    }),
    lonePick: picks((from, to) => {
      stir();
      return data.pick(hit, from, to, 0xffffffff);
    }),
    rest(count: number) {
      for (let i = 0; i < count; i++) view.frame((time += 16));
    },
  };
  contest.pick(100);
  do await timers.sleep(100);
  while (timers.pending);
  const microseconds = race(contest, times > 1 ? 7 : 21);
  return { ...figures, ...Object.fromEntries(Object.entries(microseconds).map(([key, value]) => [key, value / 1000])) };
}
