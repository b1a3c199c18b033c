import { draggedRectangle, FirstPersonManipulator, glide, OrbitManipulator, zoomToRectangle } from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { box, group } from '../support/scenes.js';
import { cameraOf, emptiness, gap, setups, stage } from './stage.js';

const options = { actions: { zoomToRectangle }, bindings: [{ on: 'drag', buttons: 1, action: 'zoomToRectangle' }] };
const set = (more = {}) => stage({ manipulator: new OrbitManipulator(options), ...more });
const near = (values) => values.map((value) => expect.closeTo(value, 5));

describe.each([
  ...setups,
  { name: 'an off-centre lens', camera: cameraOf(false, 50, [0.05, -0.03]) },
  { name: 'an off-centre orthographic lens', camera: cameraOf(true, 50, [0.05, -0.03]) },
  { name: 'a glide', transition: glide() },
])('$name', (setup) => {
  test.each([
    { from: [340, 250], to: [460, 295], ends: [0, 150, 800, 450] },
    { from: [440, 380], to: [410, 290], ends: [500, 600, 300, 0] },
  ])('the corners of a rectangle from $from end on the edge', ({ from, to, ends }) => {
    const { driver, surfaceAt, pixelOf, center } = set(setup);
    const corners = [from, to].map(surfaceAt);
    driver.drag(from, to, { thrown: true });
    expect(driver.rest(1)).toBe(true);
    expect(corners.flatMap(pixelOf)).toEqual(near(ends));
    expect(center()[1]).toBeCloseTo(-2, 6);
  });
});

test('what is nearest in the rectangle stays in the picture, and the center goes to what is in its middle', () => {
  const model = group(box([-9, 5, -9], [9, 6, 9]), box([0.2, -6, -9], [2, -5.9, 9]));
  const { driver, surfaceAt, pixelOf, center } = set({ model });
  const edge = surfaceAt([460, 300]);
  driver.drag([340, 280], [460, 320]);
  expect(pixelOf(edge)).toEqual(near([800, 300]));
  expect(center()).toEqual(near([0, 5, 0]));
});

test('over nothing it works at the depth of the center, and never comes nearer than the minimum', () => {
  const { driver, distance, manipulator } = set({ model: emptiness(3) });
  driver.drag([300, 290], [500, 310]);
  expect(distance()).toBeCloseTo(2.5, 9);
  manipulator.minimumDistance = 1;
  driver.drag([390, 290], [410, 310]);
  expect(distance()).toBeCloseTo(1, 9);
});

test('a free eye can have it too', () => {
  const { driver, surfaceAt, pixelOf } = set({ manipulator: new FirstPersonManipulator(options) });
  const corner = surfaceAt([340, 255]);
  driver.drag([340, 255], [460, 345]);
  expect(pixelOf(corner)).toEqual(near([0, 0]));
});

test('the camera stands still while the rectangle is drawn, which ends at the edge of the picture', () => {
  const { driver, view, snapshot } = set();
  const before = snapshot();
  driver.down([600, 150]);
  driver.move([-50, 450]);
  driver.frame();
  expect(draggedRectangle(view)).toEqual({ left: -1, right: 0.5, bottom: -0.5, top: 0.5 });
  expect(gap(view.pose, before)).toBeLessThan(1e-12);
  driver.up();
  expect(draggedRectangle(view)).toBeNull();
});

test.each(
  Object.entries({
    Escape: (driver) => (driver.keyDown('Escape'), driver.move([470, 350])),
    'a lost pointer': (driver) => driver.push({ type: 'cancel', id: 1 }),
    'a blur': (driver) => driver.push({ type: 'cancel' }),
    'a second finger': (driver) => (driver.down([100, 100], { id: 2, device: 'touch' }), driver.up(2)),
    'going back to the start': (driver) => driver.move([343, 252]),
  }),
)('it is called off by %s, and the next one works', (_, act) => {
  const { driver, view, snapshot } = set();
  const before = snapshot();
  driver.down([340, 250], { device: 'touch' });
  driver.move([460, 340]);
  act(driver);
  driver.up();
  driver.rest();
  expect(draggedRectangle(view)).toBeNull();
  expect(gap(view.pose, before)).toBeLessThan(1e-12);
  driver.drag([340, 250], [460, 340]);
  expect(view.pose.distance).toBeCloseTo(0.15 * 8, 9);
});
