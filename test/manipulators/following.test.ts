import * as plumbcam from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { createView, nodeOf } from 'plumbcam/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { expectNear, gap } from '../core/support.js';
import { nodeAt } from '../support/manipulators.js';
import { seeded } from '../walk/wander.js';

const { centerOf, clonePose, collision, follow, lookAt, NodeTrackerManipulator, OrbitManipulator, project } = plumbcam;
const Y = [0, 1, 0];
const boxAt = ([x, y, z], [w, h, d]) =>
  new THREE.Mesh(new THREE.BoxGeometry(w, h, d)).translateX(x).translateY(y).translateZ(z);

const ways = {
  NodeTracker(view, target, options) {
    view.setCameraManipulator(new NodeTrackerManipulator({ trackNode: target, ...options }), false);
  },
  'follow, with Orbit'(view, target, options) {
    view.setCameraManipulator(new OrbitManipulator(), false);
    follow(view, target, options);
  },
};

describe.each(Object.keys(ways))('%s', (way) => {
  /** A hero at the origin who faces -Z, on a floor, with the camera 6 behind. */
  function start(options = {}, obstacles = [], others = []) {
    const hero = boxAt([0, 0.9, 0], [0.5, 1.8, 0.3]);
    const scene = new THREE.Scene().add(hero, boxAt([0, -0.5, 0], [400, 1, 400]), ...obstacles, ...others);
    const camera = new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 1000);
    const view = createView(camera, null, { scene, pose: lookAt([0, 2.9, Math.sqrt(32)], [0, 0.9, 0], Y) });
    ways[way](view, others.length ? [hero, ...others].map(nodeOf) : nodeOf(hero), options);
    if (obstacles.length) view.constraints.push(collision({ clearance: 0.2 }));
    const driver = new Driver(view);
    const walls = obstacles.map((mesh) => new THREE.Box3().setFromObject(mesh));
    const seen = { largestMove: 0, inWall: 0, nearest: Infinity };
    const last = [...view.pose.eye];
    view.on('frame', () => {
      seen.largestMove = Math.max(seen.largestMove, gap(last, view.pose.eye));
      seen.nearest = Math.min(seen.nearest, view.pose.distance);
      const path = new THREE.Ray(
        new THREE.Vector3(...last),
        camera.position
          .clone()
          .sub(new THREE.Vector3(...last))
          .normalize(),
      );
      const entry = (wall) => path.intersectBox(wall, new THREE.Vector3())?.distanceTo(path.origin);
      if (walls.some((wall) => wall.containsPoint(camera.position) || entry(wall) < gap(last, view.pose.eye)))
        seen.inWall++;
      Object.assign(last, view.pose.eye);
    });
    const run = (frames, act?) => {
      for (let frame = 0; frame < frames; frame++) {
        act?.(frame);
        driver.advance(1 / 60);
      }
    };
    const onScreen = (object = hero) => project([0, 0, 0], view.pose, view.lens, object.position.toArray());
    return { hero, scene, camera, view, driver, seen, run, onScreen, walls, center: () => centerOf([], view.pose) };
  }

  test.each([90, -90, 180])('a turn of %i degrees is followed, by at most 0.5 a frame', (degrees) => {
    const { hero, view, driver, seen, run } = start();
    run(30, () => hero.translateZ(-0.05));
    hero.rotateY(THREE.MathUtils.degToRad(degrees));
    run(120, () => hero.translateZ(-0.05));
    expect(driver.rest()).toBe(true);
    expect(seen.largestMove).toBeLessThan(0.5);
    expectNear(view.pose.eye, hero.localToWorld(new THREE.Vector3(0, 2, Math.sqrt(32))).toArray());
  });

  test('a post passes in front, and a hop is evened out', () => {
    const posts = [2, 4, 6].map((x) => boxAt([x, 2, 2.6], [0.4, 4, 0.4]));
    const { hero, view, seen, run } = start({}, posts);
    let highest = 0;
    run(200, (frame) => {
      hero.position.x += 0.05;
      hero.position.y = 0.9 + 0.5 * Math.abs(Math.sin(frame / 6));
      if (frame > 100) highest = Math.max(highest, Math.abs(view.pose.eye[1] - 2.9 - 1 / Math.PI));
    });
    expect(seen.nearest).toBeGreaterThan(5.99);
    expect(highest).toBeLessThan(0.04);
  });

  test('among posts and walls, no frame moves the eye by more than 0.5, or into a wall', () => {
    for (let seed = 0; seed < 6; seed++) {
      const random = seeded(seed);
      const spot = () => Math.sign(random() - 0.5) * (1.5 + 9 * random());
      const sizes = [
        [0.4, 4, 0.4],
        [4, 4, 0.3],
        [0.3, 4, 4],
      ];
      const obstacles = Array.from({ length: 15 }, (_, i) => boxAt([spot(), 2, spot()], sizes[i % 3])).filter(
        (mesh) =>
          !new THREE.Box3()
            .setFromObject(mesh)
            .intersectsBox(new THREE.Box3(new THREE.Vector3(-0.6, 0, -1), new THREE.Vector3(0.6, 4, 7))),
      );
      const { hero, view, driver, seen, run, walls } = start({}, obstacles);
      run(900, (frame) => {
        const ahead = hero.localToWorld(new THREE.Vector3(0, 0, -0.05));
        const blocked = walls.some((wall) => wall.distanceToPoint(ahead) < 0.6) || ahead.length() > 12;
        if (blocked ? frame % 40 === 0 : random() < 0.006) hero.rotateY(random() < 0.5 ? Math.PI / 2 : -Math.PI / 2);
        else if (!blocked) hero.position.copy(ahead);
      });
      expect([seed, seen.inWall, driver.rest()]).toEqual([seed, 0, true]);
      expect(seen.largestMove, `seed ${seed}`).toBeLessThan(0.5);
      expectNear(centerOf([], view.pose), hero.position.toArray(), 1e-6);
    }
  });

  test('collision casts no rays while nothing moves', () => {
    let rays = 0;
    const hero = { getMatrix: (out) => Object.assign(out, new THREE.Matrix4().elements) };
    const scene = { getBound: () => false, intersect: () => !++rays };
    const view = new plumbcam.View({ scene });
    ways[way](view, hero, {});
    view.constraints.push(collision());
    const driver = new Driver(view);
    driver.advance(0.1);
    expect(rays).toBeGreaterThan(0);
    rays = 0;
    driver.advance(1);
    expect([rays, view.busy]).toEqual([0, false]);
  });

  /** The hero runs round a circle. `times` gives the frames, and the hero moves before or after each. */
  function circle(times, after = false) {
    const { hero, view, scene, onScreen } = start({ lookAhead: 0.3, offset: [0.5, 0.5, 0] });
    const pixels = [];
    for (const time of times) {
      if (after) view.frame(1000 * time);
      hero.position.set(20 * Math.cos(time / 5) - 20, 0.9, -20 * Math.sin(time / 5));
      hero.rotation.y = time / 5;
      if (after) scene.updateMatrixWorld();
      else view.frame(1000 * time);
      if (time > 6)
        pixels.push(
          onScreen()
            .slice(0, 2)
            .map((value, axis) => value * [400, 300][axis]),
        );
    }
    return { eye: view.pose.eye, jitter: Math.max(...pixels.map((pixel) => gap(pixel, pixels[0]))) };
  }

  test('steady motion ends in the same place from 30 to 240 Hz', ({ annotate }) => {
    const eyes = [30, 60, 144, 240].map((rate) => circle(Array.from({ length: 8 * rate + 1 }, (_, i) => i / rate)).eye);
    const spread = Math.max(...eyes.flatMap((a) => eyes.map((b) => gap(a, b)))) / 32;
    expect(spread).toBeLessThan(0.001);
    return annotate(`spread ${(100 * spread).toPrecision(2)}% of the way`);
  });

  test.for([false, true])(
    'uneven frames make no jitter, with the hero moved after the frame: %s',
    (after, { annotate }) => {
      const random = seeded(1);
      let time = 0;
      const { jitter } = circle(
        Array.from({ length: 400 }, (_, i) => (time += i && 0.004 + 0.04 * random())),
        after,
      );
      expect(jitter).toBeLessThan(0.5);
      return annotate(`jitter ${jitter.toPrecision(2)} px`);
    },
  );

  test('a teleport cuts', () => {
    const { hero, driver, center, run } = start({}, [boxAt([10, 2, 0], [1, 4, 40])]);
    run(20, () => hero.translateZ(-0.05));
    hero.position.set(30, 0.9, 5);
    driver.advance(1 / 60);
    expectNear(center(), [30, 0.9, 5]);
  });

  test("the offset turns with the target, and the user's drag composes", () => {
    const { hero, view, driver, center, run } = start({ offset: [1, 0.5, 0] });
    const { heading } = view.cameraManipulator;
    hero.rotateY(Math.PI / 2);
    driver.down([400, 300]);
    run(30, (frame) => driver.move([400 + 5 * (frame + 1), 300]));
    driver.advance(0.2);
    driver.up();
    driver.rest();
    expectNear([...center(), view.cameraManipulator.heading], [0, 1.4, -1, heading]);
  });

  test('the dead zone lets the target wander, and the look-ahead leads it', () => {
    const loose = start({ deadZone: 1 });
    loose.run(15, () => loose.hero.translateX(0.05));
    expectNear(loose.center(), [0, 0.9, 0]);
    loose.run(45, () => loose.hero.translateX(0.05));
    loose.driver.rest();
    expectNear(loose.center(), [2, 0.9, 0]);

    const leading = start({ lookAhead: 0.4 });
    leading.run(300, () => leading.hero.translateX(0.02));
    expectNear(leading.center()[0] - leading.hero.position.x, 1.2 * (0.4 - 0.12), 0.01);
  });

  test('it swings back behind the target after a pause in input', () => {
    const { hero, view, driver } = start({ recenterDelay: 1, trackerMode: 'center' });
    hero.rotateY(0.5);
    driver.drag([400, 300], [550, 300]);
    driver.advance(0.9);
    expectNear(view.cameraManipulator.heading, -Math.PI / 2);
    expect(driver.rest()).toBe(true);
    expectNear(view.cameraManipulator.heading, 0.5, 1e-3);
  });

  test("several targets stay in the picture, and the user's distance comes back", () => {
    const friend = boxAt([1, 0.9, 0], [0.5, 1.8, 0.3]);
    const { hero, view, driver, run, onScreen } = start({}, [], [friend]);
    const { distance } = view.pose;
    run(400, (frame) => {
      friend.position.x += frame < 200 ? 0.2 : -0.2;
      expect(Math.abs(onScreen(hero)[0])).toBeLessThan(1);
      expect(Math.abs(onScreen(friend)[0])).toBeLessThan(1);
    });
    driver.rest();
    expectNear(view.pose.distance, distance);
  });

  test('a pan away from several targets backs off no further than twice what shows them', () => {
    const { view, driver } = start({}, [], [boxAt([20, 0.9, 0], [0.5, 1.8, 0.3])]);
    driver.rest();
    const { distance } = view.pose;
    for (let i = 0; i < 3; i++) driver.drag([100, 300], [700, 300], { buttons: 2, thrown: true });
    driver.rest();
    expect(view.pose.distance / distance).toBeLessThan(2.001);
  });

  test.each(['positionTime', 'deadZone', 'offset', 'recenterDelay', 'trackerMode'])(
    'a bad %s is refused by name',
    (name) => {
      expect(() => start({ [name]: NaN })).toThrow(`${name} must`);
    },
  );
});

test.each(['Walk', 'Flight', 'CameraViewSwitch'])('%s, held in place, keeps its distance from a group', (name) => {
  const driver = new Driver(new plumbcam[`${name}Manipulator`]());
  const { view } = driver;
  view.constraints.push(plumbcam.limits({ region: { center: [0, 0, 0], radius: 2 } }));
  driver.advance(0.1);
  const { distance } = view.pose;
  const pointAt = (eye) => nodeAt({ eye, rotation: [0, 0, 0, 1], distance: 1 }, 0);
  follow(view, [pointAt([30, 0, 0]), pointAt([-30, 9, 0])]);
  driver.advance(1);
  expectNear(view.pose.distance, distance);
});

test('following composes with Globe, and ends when told to', () => {
  const globe = new plumbcam.GlobeManipulator();
  const { view } = new Driver(globe);
  const place = { longitude: 0.1, latitude: 0.8 };
  void view.setPose(globe.poseAt({ ...place, size: 2000, pitch: -0.7 }));
  const ship = {
    getMatrix: (out) => plumbcam.matrixOf(out, { eye: plumbcam.fromGeodetic(place), rotation: [0, 0, 0, 1] }),
  };
  const stop = follow(view, ship, { trackerMode: 'center' });
  const driver = new Driver(view);
  for (let i = 0; i < 300; i++) {
    place.longitude += 1e-5;
    driver.advance(1 / 60);
  }
  driver.rest();
  expectNear(project([], view.pose, view.lens, plumbcam.fromGeodetic(place)).slice(0, 2), [0, 0], 1e-3);
  stop();
  const before = clonePose(view.pose);
  place.longitude += 1e-5;
  driver.advance(0.1);
  expect(view.pose).toEqual(before);
});

describe('shake', () => {
  function start() {
    const camera = new THREE.PerspectiveCamera().translateZ(5);
    const view = createView(camera, null);
    view.setCameraManipulator(new OrbitManipulator(), false);
    const driver = new Driver(view);
    const angles = [];
    view.on('frame', () => angles.push(camera.quaternion.angleTo(new THREE.Quaternion(...view.pose.rotation))));
    return { view, driver, angles };
  }

  test('turns the camera but not the pose, and ends where it began', () => {
    const { view, driver, angles } = start();
    const before = clonePose(view.pose);
    plumbcam.shake(view, { strength: 0.1 });
    driver.advance(0.6);
    let asked = 0;
    view.on('redraw', () => asked++);
    expect(Math.max(...angles)).toBeGreaterThan(0.03);
    expect([view.pose, angles.at(-1), view.effects, asked]).toEqual([before, 0, [], 0]);
  });

  test('is off under reduced motion', () => {
    const { view, driver, angles } = start();
    driver.push({ type: 'preference', reducedMotion: true });
    plumbcam.shake(view, { duration: Infinity });
    driver.advance(0.3);
    expect(Math.max(...angles)).toBe(0);
  });
});
