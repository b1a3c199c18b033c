import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { flatFrame, lookAt, View, WalkManipulator, type SceneData, type Vec3, type WalkOptions } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { createView } from 'plumbcam/three';
import { pathfinderOf } from 'plumbcam/three/navmesh';
import { BufferAttribute, BufferGeometry, Mesh, PerspectiveCamera, Vector3, type Object3D } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { describe, expect, test } from 'vitest';
import { scaled } from '../support/depth.js';
import { warm } from '../support/trees.js';
import { placesJoinedTo } from '../walk/connected.js';
import { sceneOf } from '../walk/rooms.js';
import { seeded, wander, witness } from '../walk/wander.js';

const folder = process.env.PLUMBCAM_MODELS;
const MINUTES = scaled(1, 60);
const UP: Vec3 = [0, 1, 0];

async function read(name: string): Promise<Object3D> {
  const bytes = readFileSync(join(folder!, name));
  if (name.endsWith('.obj')) return new OBJLoader().parse(bytes.toString());
  // Node cannot decode the images.
  const loader = new GLTFLoader().register(() => ({ name: 'blank', loadTexture: () => Promise.resolve(null!) }));
  return (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).scene;
}

/** A model's triangles in world space, and one mesh of them. */
async function load(name: string) {
  const numbers: number[] = [];
  const model = await read(name);
  model.updateMatrixWorld(true);
  model.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const { index, attributes } = (object as Mesh).geometry;
    for (let i = 0; i < (index ?? attributes.position!).count; i++) {
      numbers.push(...object.localToWorld(object.getVertexPosition(index ? index.getX(i) : i, new Vector3())));
    }
  });
  const triangles = new Float32Array(numbers);
  const mesh = new Mesh(new BufferGeometry().setAttribute('position', new BufferAttribute(triangles, 3)));
  return { triangles, mesh };
}

function start(scene: SceneData, options: WalkOptions = {}) {
  const view = new View({ scene, coordinateFrame: flatFrame(UP) });
  const walker = new WalkManipulator(options);
  view.setCameraManipulator(walker);
  return { view, walker, driver: new Driver(view) };
}

const MODELS: [name: string, triangles: number, options: WalkOptions][] = [
  ['dungeon.obj', 10133, {}],
  // Its steps are up to 1.47 high.
  ['nav_test.obj', 1612, { eyeHeight: 4, stepHeight: 1.5, radius: 0.5 }],
  ['vr-gallery.glb', 1930, {}],
];

const QUERIES: [name: string, sweeps: boolean][] = [
  ['with sweep', true],
  ['on rays alone', false],
];

describe.skipIf(!folder).each(scaled(QUERIES.slice(0, 1), QUERIES))('%s', (_, sweeps) => {
  test.each(MODELS)(
    `${MINUTES} min of random walking in %s never carries the eye through a triangle`,
    { timeout: 900_000 },
    async (name, count, options) => {
      const { triangles, mesh } = await load(name);
      expect(triangles).toHaveLength(9 * count);
      const { view, walker, driver } = start(sceneOf(mesh, sweeps), options);
      await warm();
      const { constraint, judge, excuse } = witness(triangles);
      view.constraints.push(constraint);
      const random = seeded(count + Number(sweeps));
      const { min, max } = view.bound!;
      const motion = walker.motion;

      // It starts anew now and then, and once it has left the model, so that the time is spent all over it.
      const overModel = ([x, y, z]: Vec3) =>
        view.sceneData!.intersect!({ point: [0, 0, 0], normal: [0, 0, 0] }, [x, y, z], [x, min[1] - 1, z], 1);
      for (let round = 0, walked = 0; walked < MINUTES * 60_000; round++) {
        if (round % 6 === 0 || !overModel(view.pose.eye)) {
          // A walk to a tapped place may cross the whole model.
          expect(driver.rest(80)).toBe(true);
          const [x, y, z] = min.map((low, i) => low + random() * (max[i]! - low)) as Vec3;
          excuse(() => void view.setPose(lookAt([x, y, z], [x + random() - 0.5, y - 0.3, z + random() - 0.5], UP)));
          walker.motion = random() < 0.25 ? null : motion;
          await new Promise(setImmediate);
        }
        const { time } = driver;
        wander(driver, random, 4);
        walked += driver.time - time;
      }
      const { crossings, steps, travelled } = judge();
      if (process.env.PLUMBCAM_FIGURES) console.log(`${name}: ${steps} sub-steps over ${Math.round(travelled)} units`);
      expect(crossings).toEqual([]);
      expect(steps).toBeGreaterThan((400_000 * MINUTES) / 60);
      expect(travelled).toBeGreaterThan((2000 * MINUTES) / 60);
    },
  );

  test("the walker climbs the dungeon's stairs, and comes down again", async () => {
    const { view, driver } = start(sceneOf((await load('dungeon.obj')).mesh, sweeps));
    void view.setPose(lookAt([19.8, 11.7, -52], [19.8, 11.7, -60], UP));
    const foot = [...view.pose.eye];
    driver.key('KeyW', 7.5);
    driver.rest();
    expect(view.pose.eye[2]).toBeLessThan(-66);
    expect(view.pose.eye[1]).toBeGreaterThan(16.5);
    driver.key('KeyS', 7.5);
    driver.rest();
    view.pose.eye.forEach((value, i) => expect(value).toBeCloseTo(foot[i]!, 1));
  });

  test("the walker climbs nav_test's bare steps", async () => {
    const { view, driver } = start(sceneOf((await load('nav_test.obj')).mesh, sweeps), MODELS[1]![2]);
    void view.setPose(lookAt([-19, 6, 26], [-19, 6, 0], UP));
    const foot = view.pose.eye[1];
    driver.key('KeyW', 4);
    driver.rest();
    expect(view.pose.eye[2]).toBeLessThan(8);
    expect(view.pose.eye[1] - foot).toBeGreaterThan(6);
  });

  test('home in the dungeon is on its main floor, not on a roof', async () => {
    const { view } = start(sceneOf((await load('dungeon.obj')).mesh, sweeps));
    expect(view.pose.eye[1]).toBeCloseTo(11.7, 1);
  });

  test('home in the gallery is on its floor', async () => {
    const { view } = start(sceneOf((await load('vr-gallery.glb')).mesh, sweeps));
    expect(Math.abs(view.pose.eye[1] - 1.7 - view.bound!.min[1])).toBeLessThan(0.3);
  });
});

test.skipIf(!folder).each(MODELS)('the check fails in %s for a walker that cannot see it', async (name) => {
  const { triangles, mesh } = await load(name);
  const { view, walker, driver } = start(sceneOf(mesh, true));
  const { constraint, judge } = witness(triangles);
  view.constraints.push(constraint);
  walker.intersectionMask = 0;
  wander(driver, seeded(1), 120);
  expect(judge().crossings.length).toBeGreaterThan(0);
});

const PAIRS = scaled(3, 100);

test.skipIf(!folder)(
  `walkTo joins ${PAIRS} pairs of places in the dungeon, and crosses nothing`,
  { timeout: 900_000 },
  async () => {
    const { triangles, mesh } = await load('dungeon.obj');
    const dungeon = await read('dungeon.obj');
    const started = process.cpuUsage();
    const pathfinder = await pathfinderOf(dungeon);
    const { user, system } = process.cpuUsage(started);

    const view = createView(new PerspectiveCamera(), null, { scene: dungeon });
    const walker = new WalkManipulator({ pathfinder });
    view.setCameraManipulator(walker);
    const driver = new Driver(view, { frameRate: 30 });
    await warm();
    const { constraint, judge, excuse } = witness(triangles);
    view.constraints.push(constraint);
    const places = placesJoinedTo(mesh.geometry, [39, 10, 1]);
    // They reach from the cellar to the top of the stairs.
    expect([places.some(([, y]) => y < 6), places.some(([, y]) => y > 15)]).toEqual([true, true]);
    const random = seeded(Number(process.env.PLUMBCAM_SEED ?? 1));
    const anyPlace = () => places[Math.floor(random() * places.length)]!;

    const missed = [];
    for (let pair = 0; pair < PAIRS; pair++) {
      const [from, to] = [anyPlace(), anyPlace()];
      const [x, y, z] = from;
      excuse(() => void view.setPose(lookAt([x, y + 1.7, z], [x + 1, y + 1.7, z], UP), null));
      const arrival = walker.walkTo(to);
      expect(driver.rest(300)).toBe(true);
      const gap = Math.hypot(...view.pose.eye.map((value, i) => value - to[i]! - 1.7 * UP[i]!));
      if (!(await arrival) || gap > 0.05) missed.push({ from, to, gap, arrived: await arrival });
      await new Promise(setImmediate);
    }
    const { crossings, travelled } = judge();
    console.log(
      `The navmesh took ${Math.round((user + system) / 1000)} ms of CPU. Among ${places.length} places,`,
      `${PAIRS - missed.length} of ${PAIRS} walks arrived, over ${Math.round(travelled)} m.`,
    );
    expect(crossings).toEqual([]);
    expect(travelled).toBeGreaterThan(10 * PAIRS);
    expect(missed.length, JSON.stringify(missed)).toBeLessThanOrEqual(0.05 * PAIRS);
  },
);
