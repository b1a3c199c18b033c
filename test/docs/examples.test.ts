import * as plumbcam from 'plumbcam';
import { box, Driver } from 'plumbcam/testing';
import * as forThree from 'plumbcam/three';
import * as navmesh from 'plumbcam/three/navmesh';
import { BoxGeometry, Mesh, PerspectiveCamera, Scene } from 'three';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { blocksOf } from './pages.js';

const modules: Record<string, unknown> = { plumbcam, 'plumbcam/three': forThree, 'plumbcam/three/navmesh': navmesh };
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 5));

/** Runs the block of a page that holds some text, among the given variables, and gives what it exports. */
async function run(page: string, text: string, variables: object) {
  const { code } = blocksOf(`docs/${page}.md`).find((block) => block.code.includes(text))!;
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const { outputText } = ts.transpileModule(code, { compilerOptions });
  const exports = {};
  const scope = { ...variables, exports, require: (name: string) => modules[name] };
  await new Function(...Object.keys(scope), `return (async () => {${outputText}\n})()`)(...Object.values(scope));
  return exports;
}

/** The variables of "Getting started", with a floor, and a way to run a block among them while frames are drawn. */
function stage() {
  const camera = new PerspectiveCamera(50, 4 / 3);
  const model = new Mesh(new BoxGeometry(2, 2, 2).translate(0, 1, 0));
  const scene = new Scene().add(model, new Mesh(new BoxGeometry(30, 1, 30).translate(0, -0.5, 0)));
  const view = forThree.createView(camera, null, { scene });
  view.setCameraManipulator(new plumbcam.OrbitManipulator());
  const driver = new Driver(view);
  async function play(page: string, text: string, more = {}) {
    const running = run(page, text, { camera, model, scene, view, ...more });
    const turn = () => new Promise((resolve) => setImmediate(resolve));
    while (!(await Promise.race([running, turn()]))) driver.advance(0.1);
  }
  return { camera, model, view, driver, play };
}

test('moves from code end where they say', async () => {
  const { camera, view, driver, play } = stage();
  const home = camera.position.toArray();
  await play('getting-started', 'view.home()');
  expect(camera.position.toArray()).toEqual(near(home));

  await play('navigation', 'zoomBy');
  const { distance } = view.pose;
  driver.rest();
  expect(view.pose.distance).toBeCloseTo(distance / 2, 3);

  await play('navigation', 'automaticHome');
  driver.rest();
  expect(plumbcam.forwardOf([0, 0, 0], view.pose.rotation)).toEqual(near([-1, 0, 0]));
});

test('the tracker follows its figure', async () => {
  const { model, view, driver, play } = stage();
  await play('following', 'NodeTrackerManipulator', { hero: model });
  model.position.x = 3;
  driver.rest();
  expect(plumbcam.centerOf([0, 0, 0], view.pose)).toEqual(near([3, 1, 0]));
});

test('scrolling to the end of the story reaches its last stop', async () => {
  const { camera, view, driver, play } = stage();
  const listeners: (() => void)[] = [];
  await play('following', 'tour(', {
    addEventListener: (_: string, listener: () => void) => listeners.push(listener),
    document: { documentElement: { scrollHeight: 3000 } },
    innerHeight: 1000,
    scrollY: 2000,
  });
  driver.rest();
  listeners[0]!();
  driver.frame();
  expect(plumbcam.forwardOf([0, 0, 0], view.pose.rotation)).toEqual(near([-1, 0, 0]));
  expect(camera.fov).toBeCloseTo((0.4 * 180) / Math.PI, 5);
});

test('the follow signal carries the camera', async () => {
  const { camera, driver, play } = stage();
  await play('following', "on('follow'");
  driver.advance(0.1);
  const { x } = camera.position;
  driver.advance(1);
  expect(camera.position.x).toBeCloseTo(x + 2, 5);
});

test('the walker arrives', async () => {
  const { camera, driver, play } = stage();
  await play('walk', 'walkTo', { canvas: { focus() {} } });
  driver.rest();
  expect(camera.position.distanceTo({ x: 12, y: 1.7, z: -4 })).toBeLessThan(0.3);
});

test("the port frames its scene, picks, lends its lens, and keeps the app's own writes", async () => {
  const block = box([-500, 0, -500], [500, 1000, 500]);
  const engine = {
    camera: { position: [0, 0, 5], rotation: [0, 0, 0, 1], fov: 1, aspect: 4 / 3, near: 0.1, far: 100 },
    measure: () => ({ min: [-500, 0, -500], max: [500, 1000, 500], center: [0, 500, 0], radius: 500 * Math.sqrt(3) }),
    raycast(start: plumbcam.Vec3, end: plumbcam.Vec3) {
      const hit: plumbcam.Hit = { point: [0, 0, 0], normal: [0, 0, 0] };
      return block.intersect!(hit, start, end, -1) ? hit : null;
    },
  };
  const { view } = (await run('porting', 'CameraPort', { engine })) as { view: plumbcam.View };
  expect(view.pose.eye).toEqual([0, 0, 5]);
  view.setCameraManipulator(new plumbcam.OrbitManipulator());
  const driver = new Driver(view);
  expect(engine.camera.position.slice(0, 2)).toEqual(near([0, 500]));
  expect(engine.camera.far).toBeGreaterThan(engine.camera.position[2]! + 500);

  driver.wheel(-1, [420, 280]);
  driver.advance(0.05);
  expect(view.anchor![2]).toBeCloseTo(500, 5);
  driver.rest();

  engine.camera.position[0] = 40;
  driver.frame();
  expect(view.pose.eye[0]).toBe(40);

  void view.setPose({ ...view.pose, fov: 0.3 }, null);
  expect(engine.camera.fov).toBe(0.3);
  view.dispose();
  expect(engine.camera).toMatchObject({ fov: expect.closeTo(1, 9), near: 0.1, far: 100 });
});
