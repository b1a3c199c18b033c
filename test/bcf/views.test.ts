import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { centerOf, flatFrame, forwardOf, glide, OrbitManipulator, project, TrackballManipulator, upOf } from 'plumbcam';
import { planesOf, readViewpoint, restoreViewpoint, saveViewpoint, writeViewpoint } from 'plumbcam/bcf';
import { Driver } from 'plumbcam/testing';
import { createView } from 'plumbcam/three';
import { BoxGeometry, Matrix4, Mesh, OrthographicCamera, PerspectiveCamera, Plane, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { DEGREE, distance, stage as stageWith } from '../navigation/stage.js';
import { box, group } from '../support/scenes.js';

const near = (values, digits = 9) => [...values].map((value) => expect.closeTo(value, digits));
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
const base = { eye: [1, -10, 0.5], direction: [0, 3, 0], up: [0, 1, 2], aspectRatio: 1.5, clippingPlanes: [] };
const perspective = { ...base, orthographic: false, fieldOfView: 40 };
const orthographic = { ...base, orthographic: true, viewToWorldScale: 3 };
const rolled = { ...perspective, up: [Math.sin(0.5), 0, Math.cos(0.5)] };

/** An orthographic camera takes whatever height its lens is given, as an engine's does. */
const flatCamera = { readLens: (out) => Object.assign(out, { orthographic: true }), write() {} };
const stage = (options = {}) => stageWith({ ...options, camera: options.orthographic ? flatCamera : undefined });

describe.each([perspective, orthographic])('orthographic: $orthographic', (viewpoint) => {
  test.each([0.4, 1.5, 3])(
    "three's camera shows all of the picture, and no more than it must, at aspect %f",
    (aspect) => {
      const camera = viewpoint.orthographic
        ? new OrthographicCamera(-aspect, aspect)
        : new PerspectiveCamera(50, aspect);
      camera.up.set(0, 0, 1);
      const view = createView(camera, null, { scene: new Mesh(new BoxGeometry(4, 4, 4)) });
      view.setCameraManipulator(new OrbitManipulator());
      const driver = new Driver(view, { width: 600 * aspect, height: 600 });
      void restoreViewpoint(view, viewpoint);
      driver.rest();

      const half = viewpoint.orthographic ? 1.5 : 8 * Math.tan(20 * DEGREE);
      const corner = new Vector3(1 + 1.5 * half, -2, 0.5 + half).project(camera);
      expect([corner.x, corner.y]).toEqual(near([Math.min(1, 1.5 / aspect), Math.min(1, aspect / 1.5)]));
      expect(view.pose.eye).toEqual(near(viewpoint.eye));
      expect(centerOf([0, 0, 0], view.pose)).toEqual(near([1, -2, 0.5]));

      void view.home(null);
      expect(view.lens.top).toBeCloseTo(Math.tan(25 * DEGREE), 9);
    },
  );

  test('a model that was stood up, recentred and scaled gives the same picture, and saves the same viewpoint', () => {
    const matrix = new Matrix4().makeRotationX(-Math.PI / 2).scale(new Vector3(1000, 1000, 1000));
    const offset = [600_000, 5_000_000, 40];
    matrix.multiply(new Matrix4().makeTranslation(new Vector3(...offset).negate()));
    const shifted = (point) => point.map((value, i) => value + offset[i]);
    const clippingPlanes = [{ location: shifted([0, 0, 1]), direction: [0, 0, 2] }];
    const far = { ...viewpoint, eye: shifted(viewpoint.eye), aspectRatio: 4 / 3, clippingPlanes };
    const options = { modelMatrix: matrix };
    const { view, eye, center } = stage({ up: [0, 1, 0], scale: 1000, orthographic: viewpoint.orthographic });
    void restoreViewpoint(view, far, null, options);
    expect([...eye(), ...center()]).toEqual(near([1, -10, 0.5, 1, -2, 0.5], 6));

    const planes = planesOf(view, far, options);
    const cut = new Plane(new Vector3(...planes[0].normal), planes[0].constant);
    expect(cut.distanceToPoint(new Vector3(0, 1200, 0))).toBeCloseTo(-200, 4);
    const saved = saveViewpoint(view, { ...options, planes: [cut] });
    const size = viewpoint.orthographic ? 'viewToWorldScale' : 'fieldOfView';
    expect(saved).toEqual({
      ...far,
      eye: near(far.eye, 6),
      direction: near([0, 1, 0]),
      up: near([0, 0, 1]),
      aspectRatio: expect.closeTo(4 / 3, 9),
      [size]: expect.closeTo(far[size], 9),
      clippingPlanes: [{ location: near(shifted([1, -2, 1]), 6), direction: near([0, 0, 1]) }],
    });
  });
});

test("with no matrix, BCF's Z is the View's up", () => {
  const { view } = stage({ coordinateFrame: flatFrame([0, 1, 0]) });
  void restoreViewpoint(view, perspective);
  expect(view.pose.eye).toEqual(near([1, 0.5, 10]));
  expect(upOf([0, 0, 0], view.pose.rotation)).toEqual(near([0, 1, 0]));
  expect(saveViewpoint(view).eye).toEqual(near(perspective.eye));
});

test('the center passes what the planes cut away, and in the void is as deep as the model', () => {
  const { view, center } = stage({ model: group(box([-2, -4, -2], [2, -3, 2]), box([-2, 3, -2], [2, 6, 2])) });
  const centerAfter = (changes) => (void restoreViewpoint(view, { ...perspective, ...changes }), center());
  expect(centerAfter({ clippingPlanes: [{ location: [0, 0, 0], direction: [0, -1, 0] }] })).toEqual(near([1, 3, 0.5]));
  expect(centerAfter({ clippingPlanes: [{ location: [0, 0, 0], direction: [0, 1, 0] }] })).toEqual(near([1, -4, 0.5]));
  expect(centerAfter({ clippingPlanes: [{ location: [0, 0, 0], direction: [0, 0, 1] }] })).toEqual(near([1, 1, 0.5]));
  expect(centerAfter({ eye: [3, -10, 0] })).toEqual(near([3, 1, 0]));
});

test('an orthographic eye beyond the model is restored in front of it, and one inside it is saved in front', () => {
  const { view, center, poseAt } = stage({ orthographic: true });
  void restoreViewpoint(view, { ...orthographic, eye: [1, 50, 0.5], viewToWorldScale: 2 });
  expect(center()).toEqual(near([1, -2, 0.5]));
  void view.setPose(poseAt([0, -0.5, 0]));
  expect(saveViewpoint(view).eye).toEqual(near([0, -2, 0]));
});

test('from a small orthographic picture with a distant eye, the wheel still brings the whole model back', () => {
  const { view, driver, pixelOf } = stage({ orthographic: true });
  void restoreViewpoint(view, { ...orthographic, eye: [0, -300, 0], viewToWorldScale: 0.5 });
  for (let notch = 0; notch < 30; notch++) driver.wheel(1);
  driver.rest();
  expect(pixelOf([0, 0, 2])[1]).toBeGreaterThan(200);
});

describe.each([null, glide()])('roll, with transition %#', (transition) => {
  test('is restored, lasts through a pan and a zoom, and goes at the next turn', async () => {
    const { view, driver, manipulator, roll } = stage({ transition });
    const arrival = restoreViewpoint(view, rolled);
    driver.rest();
    expect(await arrival).toBe(true);
    expect(upOf([0, 0, 0], view.pose.rotation)).toEqual(near(rolled.up));
    driver.drag([400, 300], [420, 310], { buttons: 2 });
    driver.wheel(-1);
    driver.rest();
    expect(upOf([0, 0, 0], view.pose.rotation)).toEqual(near(rolled.up));
    driver.drag([400, 300], [420, 310]);
    driver.rest();
    expect(roll()).toBeCloseTo(0, 9);
    expect(manipulator.verticalAxisFixed).toBe(true);
    expect(Math.abs(project([0, 0, 0], view.pose, view.lens, [0, 0, 0])[0])).toBeLessThan(0.5);
  });

  test.each(
    Object.entries({
      home: (view) => view.home(),
      'a level viewpoint': (view) => restoreViewpoint(view, perspective),
      'a second roll, then home': (view) => (restoreViewpoint(view, { ...rolled, up: [1, 0, -1] }), view.home()),
      'a handover': (view) => view.setCameraManipulator(new TrackballManipulator(), false),
      disposal: (view) => view.dispose(),
    }),
  )('the lock is back after %s', (_, act) => {
    const { view, driver, manipulator } = stage({ transition });
    void restoreViewpoint(view, rolled);
    driver.advance(0.2);
    expect(manipulator.verticalAxisFixed).toBe(false);
    act(view);
    driver.rest();
    expect(manipulator.verticalAxisFixed).toBe(true);
  });
});

test('a trackball is never locked', () => {
  const { view, driver, manipulator } = stage({ manipulator: new TrackballManipulator() });
  void restoreViewpoint(view, rolled);
  driver.drag([400, 300], [420, 310]);
  expect(manipulator.verticalAxisFixed).toBe(false);
});

test('a bad argument is named, and changes nothing', () => {
  const { view, manipulator, snapshot } = stage();
  const before = snapshot();
  const mirror = new Matrix4().makeScale(1, 1, -1).elements;
  expect(() => restoreViewpoint(view, { ...rolled, eye: [0, NaN, 0] })).toThrow(/viewpoint.eye/);
  expect(() => restoreViewpoint(view, '<xml/>')).toThrow(/readViewpoint/);
  expect(() => restoreViewpoint(view, rolled, {})).toThrow(/transition/);
  expect(() => restoreViewpoint(view, rolled, null, { modelMatrix: mirror })).toThrow(/modelMatrix/);
  expect(() => saveViewpoint(view, { planes: [{ normal: [0, 0, 0], constant: 1 }] })).toThrow(/planes\[0\].normal/);
  expect(view.pose).toEqual(before);
  expect(manipulator.verticalAxisFixed).toBe(true);
});

const folder = process.env.PLUMBCAM_MODELS && join(process.env.PLUMBCAM_MODELS, 'viewpoints');

test.each(folder ? readdirSync(folder) : [])('%s restores, and survives a write and a read', (name) => {
  const xml = readFileSync(join(folder, name), 'utf8');
  const [eye, direction] = ['CameraViewPoint', 'CameraDirection'].map((tag) =>
    [...xml.split(tag)[1].matchAll(/<[XYZ]>(.*?)</g)].map(([, text]) => Number(text)),
  );
  const viewpoint = readViewpoint(xml);
  expect(readViewpoint(writeViewpoint(viewpoint))).toEqual(viewpoint);

  const model = box([0, -20, 0], [20, 5, 10]);
  const { view, driver } = stage({ model, orthographic: viewpoint.orthographic, transition: glide() });
  let next = viewpoint;
  for (let round = 0; round < 2; round++) {
    void view.home(null);
    void restoreViewpoint(view, next);
    driver.rest();
    expect(distance(view.pose.eye, eye)).toBeLessThan(1e-12);
    expect(distance(forwardOf([0, 0, 0], view.pose.rotation), unit(direction))).toBeLessThan(1e-12);
    next = readViewpoint(writeViewpoint(saveViewpoint(view)));
  }
});
