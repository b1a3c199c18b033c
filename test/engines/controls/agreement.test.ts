// Seeded sequences of input, settings and the app's own writes go to three.js's classes and to ours.
import * as ours from 'plumbcam/three/controls';
import { Vector3 } from 'three';
import { MapControls } from 'three/addons/controls/MapControls.js';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { expect, test } from 'vitest';
import { settings } from '../../properties/settings.js';
import { scaled } from '../../support/depth.js';
import { clock, stopClock } from './desk.js';
import { buildApp, createSequence } from './sequences.js';

const theirs = { OrbitControls, MapControls };
const TOLERANCE = 1e-6;

/** The widest gap between two apps' positions, targets and zooms. Lengths are shares of the distance. */
function gapInPlace(a, b) {
  const distance = a.controls.getDistance();
  return Math.max(
    a.camera.position.distanceTo(b.camera.position) / distance,
    a.controls.target.distanceTo(b.controls.target) / distance,
    Math.abs(b.camera.zoom / a.camera.zoom - 1),
  );
}

/** The same with the angle between their cameras, in radians. */
function gapBetween(a, b) {
  const relative = a.camera.quaternion.clone().invert().multiply(b.camera.quaternion);
  return Math.max(gapInPlace(a, b), 2 * Math.hypot(relative.x, relative.y, relative.z));
}

/**
 * Whether the one difference is that a zoom to the cursor has carried the eye through the ground. three.js's camera
 * then looks away from its target until the next update, and ours faces it.
 */
function lostTheGround([a, b]) {
  const sightOf = ({ camera }) => camera.getWorldDirection(new Vector3());
  const { camera, controls } = a;
  const toTarget = controls.target.clone().sub(camera.position);
  const looksAway = sightOf(a).dot(camera.up) * toTarget.dot(camera.up) < 0;
  const zoomsOnGround = controls.zoomToCursor && !controls.screenSpacePanning;
  return zoomsOnGround && looksAway && gapInPlace(a, b) < TOLERANCE && sightOf(b).angleTo(toTarget) < TOLERANCE;
}

/** Plays a sequence to some apps, of which the first is three.js's. Yields each step, and what it returned to each. */
function* play(sequence, apps) {
  for (const step of sequence.steps(apps[0])) {
    if (step.isFrame) clock.time += 1000 / 60;
    const results = apps.map(step.run);
    // As a render does.
    for (const { scene } of apps) scene.updateMatrixWorld();
    yield { ...step, results };
  }
}

function factsOf({ controls, camera, element }, events, result) {
  const { near, far, fov, focus } = camera;
  return JSON.stringify({ events, result, state: controls.state, cursor: element.style.cursor, near, far, fov, focus });
}

const isAtDistanceLimit = (controls) =>
  [controls.minDistance, controls.maxDistance].some((limit) => Math.abs(controls.getDistance() / limit - 1) < 1e-12);

/** Compares the two classes after every step, as far as the first disagreement. */
function compare(seed, classes = ours) {
  const sequence = createSequence(seed);
  clock.time = 0;
  const apps = [buildApp(sequence.plan, theirs), buildApp(sequence.plan, classes)];
  const { camera, controls } = apps[0];
  const outcome = { seed, story: [], gap: 0, falseChanges: 0, facts: [], agrees: true };
  const lastRotation = camera.quaternion.clone();
  let outOfStep = false;
  for (const { label, isFrame, results } of play(sequence, apps)) {
    // three.js takes its rounding at a distance limit, or its quaternion's change of sign, for a change. It then
    // measures the next small move from there, so the two may report that at different frames.
    let events = apps.map((app) => app.events.splice(0));
    const [theirChanges, ourChanges] = events.map((list) => list.filter((type) => type === 'change').length);
    const misled = isAtDistanceLimit(controls) || lastRotation.dot(camera.quaternion) < 0;
    if (theirChanges > ourChanges && misled) outOfStep = true;
    else if (theirChanges && theirChanges === ourChanges) outOfStep = false;
    if (theirChanges) lastRotation.copy(camera.quaternion);
    const excused = outOfStep && theirChanges !== ourChanges;
    if (excused) events = events.map((list) => list.filter((type) => type !== 'change'));

    outcome.story.push(label);
    outcome.falseChanges += Number(excused);
    outcome.facts = apps.map((app, i) => factsOf(app, events[i], excused && isFrame ? null : results[i]));
    outcome.gap = Math.max(outcome.gap, gapBetween(apps[0], apps[1]));
    outcome.agrees = outcome.gap < TOLERANCE && outcome.facts[0] === outcome.facts[1];
    if (!outcome.agrees) break;
  }
  return { ...outcome, underground: !outcome.agrees && lostTheGround(apps) };
}

/** Moves a point by its own rounding. The direction varies, since a move along the line of sight changes no angle. */
function nudge(point, phase) {
  const direction = new Vector3().setFromSphericalCoords(1, phase, Math.SQRT2 * phase);
  point.addScaledVector(direction, 4e-16 * Math.sin(phase) * point.length());
}

/**
 * Whether three.js parts as far from itself, within a factor of ten, when its camera is nudged in the last digits.
 * That happens at a pole and where a map is held near the horizon, and such a sequence has no one right answer.
 */
function isChaotic({ seed, story, gap }) {
  if (!(gap >= TOLERANCE)) return false;
  const sequence = createSequence(seed);
  clock.time = 0;
  const [reference, ...twins] = Array.from({ length: 9 }, () => buildApp(sequence.plan, theirs));
  const steps = play(sequence, [reference, ...twins]);
  for (let step = 0; step < story.length; step++) {
    twins.forEach(({ camera }, i) => nudge(camera.position, step * (i + 1) + i));
    steps.next();
  }
  return twins.some((twin) => gapBetween(reference, twin) > gap / 10);
}

test("three.js's classes and ours agree after every step, with and without damping", async ({ annotate }) => {
  stopClock();
  const { seed } = settings(0);
  const count = Number(process.env.PLUMBCAM_RUNS ?? scaled(50, 1000));
  const total = { agreed: 0, chaotic: 0, underground: 0, steps: 0, falseChanges: 0, gap: 0 };
  const failures = [];
  for (let i = 0; total.agreed + failures.length < count; i++) {
    const outcome = compare(seed + i);
    if (outcome.agrees) {
      total.agreed++;
      total.steps += outcome.story.length;
      total.falseChanges += outcome.falseChanges;
      total.gap = Math.max(total.gap, outcome.gap);
    } else if (outcome.underground) {
      total.underground++;
    } else if (isChaotic(outcome)) {
      total.chaotic++;
    } else {
      failures.push({ ...outcome, story: outcome.story.slice(-6) });
    }
  }
  await annotate(`sequences from seed ${seed}: ${JSON.stringify(total)}`);
  expect(failures).toEqual([]);
  expect(total.chaotic + total.underground).toBeLessThan(3 + count / 50);
}, 900_000);

test('the comparison notices a rate that is wrong by a ten-thousandth', () => {
  stopClock();
  class Slower extends ours.OrbitControls {
    rotateSpeed = 0.9999;
  }
  const outcomes = [1, 2, 3, 4, 5, 6].map((seed) => compare(seed, { ...ours, OrbitControls: Slower }));
  const caught = outcomes.filter(({ agrees }) => !agrees);
  expect(caught.length).toBeGreaterThan(1);
  expect(caught.filter((outcome) => outcome.underground || isChaotic(outcome))).toEqual([]);
});

test.each([471_869_346, 471_870_810])('a damped pan that dies away at a pole does not turn the picture: %i', (seed) => {
  stopClock();
  expect(compare(seed).agrees).toBe(true);
});

test('a zoom to the cursor that carries the eye through the ground leaves our camera facing its target', () => {
  stopClock();
  expect(compare(874_922_053).underground).toBe(true);
});

test('three.js parts from itself when a map goes from a pole to the horizon, with its target at the origin', () => {
  stopClock();
  expect(isChaotic(compare(227_246_340))).toBe(true);
});
