import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Mesh, PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { DriveManipulator, lookAt, TerrainManipulator, upOf } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { sceneDataOf } from 'plumbcam/three';

const folder = process.env.PLUMBCAM_MODELS;
const [COLUMNS, ROWS, CELL] = [317, 460, 30];

/** The mountain as a mesh, and its height at any place, worked out without rays. */
function loadMountain() {
  const metres = readFileSync(join(folder, 'st-helens-317x460.u16'));
  const at = (column: number, row: number) => metres.readUInt16LE(2 * (row * COLUMNS + column));
  const geometry = new PlaneGeometry(CELL * (COLUMNS - 1), CELL * (ROWS - 1), COLUMNS - 1, ROWS - 1);
  for (let i = 0; i < COLUMNS * ROWS; i++) geometry.attributes.position.setZ(i, metres.readUInt16LE(2 * i));
  const over = ([x, y, z]: number[]) => {
    const [across, down] = [x / CELL + (COLUMNS - 1) / 2, (ROWS - 1) / 2 - y / CELL];
    const [c, r] = [Math.floor(across), Math.floor(down)];
    const [u, v] = [across - c, down - r];
    const [east, south] = [at(c + 1, r), at(c, r + 1)];
    if (u + v <= 1) return z - (at(c, r) * (1 - u - v) + east * u + south * v);
    return z - (at(c + 1, r + 1) * (u + v - 1) + east * (1 - v) + south * (1 - u));
  };
  return { scene: sceneDataOf(new Mesh(geometry)), over };
}

describe.skipIf(!folder)('on Mount St. Helens', () => {
  test.each([
    ['south to north, over the summit', [0, -6000], [0, 1]],
    ['north to south, through the crater', [0, 6000], [0, -1]],
    ['west to east', [-4300, -2000], [1, 0]],
  ])('Drive crosses at its eye height, %s', (_, [x, y], [dx, dy]) => {
    const { scene, over } = loadMountain();
    const car = new DriveManipulator();
    const driver = new Driver(car, { scene });
    const { pose } = driver.view;
    void driver.view.setPose(lookAt([x, y, 4000], [x + dx, y + dy, 4000], [0, 0, 1]));
    const far = dx ? 4000 : 6000;
    const gaps = [];
    driver.keyDown('KeyW');
    while (pose.eye[0] * dx + pose.eye[1] * dy < far && driver.time < 60_000) {
      driver.advance(1 / 60);
      const top = upOf([0, 0, 0], pose.rotation);
      gaps.push(over(pose.eye.map((value, i) => value - car.height * top[i])));
    }
    expect(pose.eye[0] * dx + pose.eye[1] * dy).toBeGreaterThanOrEqual(far);
    expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1e-6);
  });

  test('Terrain pans across with its center on the ground and its eye above it', () => {
    const { scene, over } = loadMountain();
    const terrain = new TerrainManipulator();
    const driver = new Driver(terrain, { scene });
    void driver.view.setPose(lookAt([0, -6500, 2500], [0, -5000, 1000], [0, 0, 1]));
    driver.view.on('change', () => {
      expect(Math.abs(over(terrain.center))).toBeLessThan(1e-6);
      expect(over(terrain.pose.eye)).toBeGreaterThan(0.999 * terrain.clearance);
    });
    for (let drags = 0; terrain.center[1] < 5000 && drags < 400; drags++)
      driver.drag([400, 300], [400, 400], { buttons: 2 });
    expect(terrain.center[1]).toBeGreaterThan(5000);
  });
});
