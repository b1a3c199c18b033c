import assert from 'node:assert';
import * as plumbcam from 'plumbcam';
import * as testing from 'plumbcam/testing';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { box, placed } from '../support/scenes.js';
import { blocksOf } from './pages.js';

const { checkManipulator, Driver } = testing;
const modules: Record<string, unknown> = { plumbcam, 'plumbcam/testing': testing, 'node:assert': assert };

/** Runs every block of the guide as it stands, assertions and all, and gathers what they export. */
function runGuide() {
  const exports: Record<string, new () => plumbcam.CameraManipulator> = {};
  for (const { code } of blocksOf('docs/writing-a-manipulator.md')) {
    const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
    const { outputText } = ts.transpileModule(code, { compilerOptions });
    const own = {};
    new Function('require', 'exports', outputText)((name: string) => modules[name], own);
    Object.assign(exports, own);
  }
  return exports;
}

const { PlanManipulator, TowerManipulator, CarouselManipulator } = runGuide();
const tower = placed(box([-1, -1, 0], [1, 1, 20]), { up: [0, 1, 0] });
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 6));

test.each(Object.entries({ PlanManipulator, TowerManipulator, CarouselManipulator }))('%s passes', (_, Manipulator) => {
  expect(checkManipulator(() => new Manipulator!())).toEqual([]);
});

test('the plan looks straight down, and the wheel changes its height', () => {
  const driver = new Driver(new PlanManipulator!(), tower);
  const { pose, bound } = driver.view;
  expect(plumbcam.forwardOf([0, 0, 0], pose.rotation)).toEqual(near([0, -1, 0]));
  driver.wheel(1);
  driver.rest();
  expect(pose.eye).toEqual(near([0, 10 + 3.6 * bound!.radius, 0]));
});

test('the tower circles, rides and approaches, by mouse and by touch, within limits', () => {
  const driver = new Driver(new TowerManipulator!(), tower);
  const { pose, constraints } = driver.view;
  const { distance } = pose;
  driver.drag([400, 300], [200, 300]);
  expect(pose.eye).toEqual(near([distance, 10, 0]));
  driver.drag([400, 300], [400, 330], { buttons: 2 });
  expect(pose.eye).toEqual(near([distance, 10 + 0.1 * distance, 0]));
  const pair = (gap: number) => [[400 - gap, 300] as const, [400 + gap, 300] as const];
  driver.fingers(pair(50), pair(100));
  expect(pose.distance).toBeCloseTo(distance / 2, 6);
  constraints.push(plumbcam.limits({ minDistance: 5 }));
  driver.wheel(-5);
  driver.rest();
  expect(pose.distance).toBeCloseTo(5, 6);
});
