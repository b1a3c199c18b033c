import { glide, OrbitManipulator, project, WalkManipulator, type Vec3 } from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { describe, expect, test } from 'vitest';
import {
  block,
  enter,
  expectAt,
  floor,
  quad,
  ramp,
  SETTINGS,
  TRIED_SETTINGS,
  stairs,
  track,
  visit,
  wall,
  type Triangles,
} from './rooms.js';
import { witness } from './wander.js';

type Room = ReturnType<typeof enter>;

function hold({ driver }: Room, code: string, seconds: number, shiftKey = false) {
  driver.key(code, seconds, { shiftKey });
  expect(driver.rest(10)).toBe(true);
}

function tapOn({ driver, view, toWorld }: Room, point: Vec3) {
  const [x, y] = project([0, 0, 0], view.pose, view.lens, toWorld(point));
  driver.tap([400 * (1 + x), 300 * (1 - y)]);
}

describe.each(TRIED_SETTINGS)('$name', (setting) => {
  const unit = setting.unit ?? 1;

  test('walks up ten steps and stops short of a low wall', () => {
    const room = enter(setting, [floor(), stairs(10, 0.18, 0.28), block([-30, 6, 1.8], [30, 6.2, 2.8])]);
    hold(room, 'KeyW', 6);
    expectAt(room, [0, 5.75, 3.5]);
  });

  test('walks at its speed, runs with Shift, and stays level while looking down', () => {
    const room = enter(setting, [floor()]);
    room.jump([0, 0, 1.7], [0, 1, 0]);
    hold(room, 'KeyW', 1);
    expectAt(room, [0, 2, 1.7]);
    hold(room, 'KeyD', 1, true);
    expectAt(room, [6, 2, 1.7]);
  });

  test('a stick, the wheel and toolbar commands walk, and a locked pointer looks about', () => {
    const room = enter(setting, [floor()]);
    const { driver, manipulator } = room;
    driver.push({ type: 'axis', code: 'LeftStickY', value: 0.5 });
    driver.advance(1);
    driver.push({ type: 'axis', code: 'LeftStickY', value: 0 });
    driver.rest();
    expectAt(room, [0, 1, 1.7]);
    driver.push({ type: 'command', action: 'zoom', dx: 0, dy: -0.5 });
    driver.push({ type: 'command', action: 'pan', dx: -0.5, dy: 0 });
    driver.wheel(-1);
    driver.rest();
    expectAt(room, [1.7, 3.244, 1.7]);
    driver.push({ type: 'pointer', id: 1, device: 'lock', x: 0, y: 0, buttons: 0, dx: 0.2, dy: 0 });
    const locked = manipulator.heading;
    expect(locked).toBeLessThan(-0.1);
    driver.drag([400, 300], [480, 300]);
    expect(manipulator.heading).toBeCloseTo(2 * locked, 5);
    expectAt(room, [1.7, 3.244, 1.7]);
  });

  test.each([10, 45, 80])('slides along a wall met at %i° without losing pace or trembling', (degrees) => {
    const room = enter(setting, [floor(), wall(-30, 0.5, 30, 0.5)]);
    const angle = (degrees * Math.PI) / 180;
    room.jump([0, 0, 1.7], [Math.cos(angle), Math.sin(angle), 1.7]);
    const eyes = track(room, () => hold(room, 'KeyW', 4));
    expectAt(room, [8 * Math.cos(angle), 0.25, 1.7]);
    for (const [, y] of eyes.slice(60)) expect(y).toBeCloseTo(0.25, 3);
  });

  test('passes through a door, but not through a slit or under a low beam', () => {
    const through = (width: number, height: number, x = 0) => {
      const sides = [block([-9, 2, 0], [-width / 2, 2.2, 3]), block([width / 2, 2, 0], [9, 2.2, 3])];
      const room = enter(setting, [floor(), ...sides, block([-9, 2, height], [9, 2.2, 3])]);
      room.jump([x, 0, 1.7]);
      hold(room, 'KeyW', 3);
      return room.eye()[1] > 5;
    };
    expect([through(0.7, 1.9), through(0.8, 2, 0.13), through(0.3, 2), through(1, 1.65)]).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test.each([0, 0.2])('rounds the jambs of a door 0.8 wide in a wall %f thick, from 15 places', (thickness) => {
    const sides = [block([-9, 1, 0], [-0.4, 1 + thickness, 3]), block([0.4, 1, 0], [9, 1 + thickness, 3])];
    const room = enter(setting, [floor(), ...sides]);
    for (let place = -7; place <= 7; place++) {
      room.jump([0.055 * place, 0.5, 1.7]);
      const eyes = track(room, () => room.driver.key('KeyW', 1));
      const gaps = eyes.map(([x, y]) => Math.hypot(0.4 - Math.abs(x), Math.max(0, 1 - y, y - 1 - thickness)));
      expect(room.eye()[1], `from ${place}`).toBeGreaterThan(1.5);
      expect(Math.min(...gaps)).toBeGreaterThan(0.2);
    }
  });

  test.each([
    [0.3, {}, true],
    [0.32, {}, false],
    [0.5, {}, false],
    [1, { stepHeight: 1 * unit }, true],
    [0.15, { stepHeight: 0 }, false],
  ])('a step of %f with %o is climbed: %s', (height, options, climbs) => {
    const room = enter(setting, [floor(), stairs(1, height, 1)], options);
    hold(room, 'KeyW', 2);
    expect(room.eye()[2]).toBeCloseTo(climbs ? 1.7 + height : 1.7, 3);
    expect(room.eye()[1] > 1).toBe(climbs);
  });

  test.each([
    ['a kerb that is too high', 0, 0.4],
    ['a seat', 0.42, 0.45],
    ['a table top', 0.71, 0.74],
  ])('slides along %s', (_, bottom, top) => {
    const room = enter(setting, [floor(), block([-30, 1, bottom], [30, 2, top])]);
    room.jump([0, 0, 1.7], [1, 1, 1.7]);
    hold(room, 'KeyW', 3);
    expect(room.eye()[0]).toBeCloseTo(6 * Math.SQRT1_2, 2);
    expect(room.eye()[1]).toBeLessThan(1);
  });

  test.each([
    [44, {}, true],
    [47, {}, false],
    [70, {}, false],
    [55, { maxSlope: 1 }, true],
    [25, { maxSlope: 0.35 }, false],
  ])('a slope of %i° with %o is climbed: %s', (degrees, options, climbs) => {
    for (const across of [0, 1, 6]) {
      const run = 2 / Math.tan((degrees * Math.PI) / 180);
      const room = enter(setting, [floor(), ramp(1, 0, 1 + run, 2), ramp(1 + run, 2, 30, 2)], options);
      room.jump([-20, 0.8, 1.7], [across - 20, 1.8, 1.7]);
      hold(room, 'KeyW', 12);
      expect(room.eye()[2]).toBeCloseTo(climbs ? 3.7 : 1.7, 1);
    }
  });

  test.each([
    ['up', 0, 1],
    ['down', 14, -1],
  ])('the eye is steady going %s stairs', (_, y, sign) => {
    const room = enter(setting, [floor(), stairs(40, 0.18, 0.28)]);
    room.jump([0, y, y ? 8.9 : 1.7], [0, y + sign, y ? 8.9 : 1.7]);
    const eyes = track(room, () => hold(room, 'KeyW', 7.5));
    const rises = eyes.slice(120, 300).map((eye, i) => sign * (eye[2] - eyes[119 + i]![2]));
    const even = (2 / 60) * (0.18 / 0.28);
    for (const rise of rises) expect(Math.abs(rise / even - 1)).toBeLessThan(0.2);
    expect(room.eye()[2]).toBeCloseTo(y ? 1.7 : 8.9, 3);
  });

  test('climbs steep stairs and open treads, at a run too', () => {
    const treads = Array.from({ length: 10 }, (_, i) =>
      block([-2, 1 + 0.3 * i, 0.2 * i + 0.16], [2, i < 9 ? 1.25 + 0.3 * i : 30, 0.2 * i + 0.2]),
    );
    for (const flight of [stairs(8, 0.25, 0.22), treads.flat()]) {
      for (const runs of [false, true]) {
        const room = enter(setting, [floor(), flight]);
        hold(room, 'KeyW', 3, runs);
        expectAt(room, [0, runs ? 18 : 6, 3.7], 0.02);
      }
    }
  });

  test('falls from a ledge under gravity, and lands without a bounce', () => {
    const room = enter(setting, [floor(30, -20), block([-5, -5, -20], [5, 1, 0])]);
    const eyes = track(room, () => hold(room, 'KeyW', 1));
    const [a, b, c] = eyes.slice(90).map((eye) => eye[2]) as Vec3;
    expect((a - 2 * b + c) * 3600).toBeCloseTo(-9.81, 1);
    expect(Math.min(...eyes.map((eye) => eye[2]))).toBeGreaterThan(-18.301);
    expectAt(room, [0, 2, -18.3]);
  });

  test('stands over a crack in the floor', () => {
    const room = enter(setting, [floor(30, -5), ramp(-5, 0, 1.95, 0), ramp(2.05, 0, 9, 0)]);
    hold(room, 'KeyW', 1);
    expectAt(room, [0, 2, 1.7]);
  });

  test('with no ground beneath it keeps its level, and can walk back', () => {
    const room = enter(setting, [floor(2)]);
    hold(room, 'KeyW', 4);
    expectAt(room, [0, 8, 1.7]);
    hold(room, 'KeyS', 4);
    expectAt(room, [0, 0, 1.7]);
  });

  const traps: Record<string, Triangles[]> = {
    'a thin wall': [wall(-30, 3, 30, 3)],
    'a narrow wedge': [wall(-1, 0, 0.1, 12), wall(1, 0, -0.1, 12)],
    'a ceiling that comes down': [ramp(0, 2.2, 25, 0)],
    'a ramp under a ceiling': [ramp(1, 0, 12, 3), floor(30, 2.5)],
    'stairs under a ceiling': [stairs(20, 0.18, 0.28), floor(30, 3)],
    'a leaning wall': [quad([-30, 5, 0], [30, 5, 0], [30, 3, 3], [-30, 3, 3])],
  };
  test.each(Object.keys(traps))('never gets through %s, at any speed or in one leap', (name) => {
    const parts = [floor(), ...traps[name]!];
    for (const options of [{}, { speed: 1e5 * unit }, { motion: null }]) {
      const room = enter(setting, parts, options);
      const { constraint, judge } = witness(parts.flat(), room.toLocal);
      room.view.constraints.push(constraint);
      room.driver.frame();
      room.driver.push({ type: 'command', action: 'zoom', dx: 0, dy: -1000 });
      room.driver.keyDown('KeyW', { shiftKey: true });
      room.driver.advance(0.5);
      room.driver.frameRate = 0.1;
      room.driver.advance(10);
      room.driver.frameRate = 60;
      hold(room, 'KeyW', 0.2);
      expect(judge().crossings).toEqual([]);
      const [, y] = room.eye();
      expect(y).toBeGreaterThan(1.5);
      expect(y).toBeLessThan(12);
      room.manipulator.body = { speed: 2 * unit };
      hold(room, 'KeyS', 0.5);
      expect(room.eye()[1]).toBeCloseTo(y - 1, 1);
    }
  });

  test('one instant step climbs a whole flight', () => {
    const room = enter(setting, [floor(), stairs(10, 0.18, 0.28)], { motion: null });
    room.driver.push({ type: 'command', action: 'zoom', dx: 0, dy: -2 });
    room.driver.frame();
    expectAt(room, [0, 6.8, 3.5]);
  });

  test('asks for no frames while it stands', () => {
    const room = enter(setting, [floor(), stairs(10, 0.18, 0.28)]);
    hold(room, 'KeyW', 1.1);
    let signals = 0;
    room.view.on('redraw', () => signals++);
    room.view.on('change', () => signals++);
    room.driver.advance(1);
    expect(signals).toBe(0);
  });

  test('agrees across frame rates', () => {
    const ends = [30, 60, 144, 240, 47].map((frameRate) => {
      const room = enter(setting, [floor(), stairs(10, 0.18, 0.28), wall(1, -5, 1, 30, 6)], {}, { frameRate });
      room.driver.keyDown('KeyW');
      room.driver.key('ArrowRight', 0.4);
      room.driver.advance(1.2);
      return room.eye();
    });
    const [first] = ends as [Vec3];
    expect(first[2]).toBeGreaterThan(2.3);
    for (const end of ends) expectAt({ eye: () => end }, first, 0.005 * Math.hypot(first[0], first[1]));
  });

  describe('a tap', () => {
    test('on the floor or on a riser walks there', () => {
      const room = enter(setting, [floor(), stairs(3, 0.18, 6)]);
      tapOn(room, [1, 5, 0.18]);
      expect(room.driver.rest()).toBe(true);
      expectAt(room, [1, 5, 1.88]);
      tapOn(room, [0, 13, 0.45]);
      room.driver.rest();
      expectAt(room, [0, 13, 2.06], 0.05);
    });

    test('on a wall, a ceiling or the sky does nothing', () => {
      const room = enter(setting, [floor(), wall(-9, 6, 0, 6), ramp(0, 3, 6, 3)]);
      for (const point of [
        [-1, 6, 1],
        [0.5, 5, 3],
        [2, 9, 2],
      ] as Vec3[]) {
        tapOn(room, point);
        room.driver.rest();
        expectAt(room, [0, 0, 1.7]);
      }
    });

    test('gives up when blocked', () => {
      const room = enter(setting, [floor(), wall(-9, 2, 9, 2, 0.9)]);
      tapOn(room, [0, 9, 0]);
      expect(room.driver.rest(2)).toBe(true);
      expectAt(room, [0, 1.75, 1.7]);
    });

    test.each<[string, (driver: Driver) => unknown]>([
      ['a key', (driver) => driver.key('ArrowLeft')],
      ['a press', (driver) => driver.down([400, 300])],
      ['a loss of focus', (driver) => driver.push({ type: 'cancel' })],
    ])('is stopped by %s', (_, interrupt) => {
      const room = enter(setting, [floor()]);
      tapOn(room, [0, 20, 0]);
      room.driver.advance(1);
      const there = room.eye();
      expect(there[1]).toBeGreaterThan(1.5);
      interrupt(room.driver);
      room.driver.advance(1);
      expectAt(room, there);
    });
  });

  describe('arriving', () => {
    const arrive = (parts: Triangles[], eye: Vec3, center: Vec3) => {
      const room = visit(new OrbitManipulator(), setting, parts, { transition: glide() });
      room.jump(eye, center);
      const walker = new WalkManipulator({ eyeHeight: 1.7 * unit });
      const eyes = track(room, () => {
        room.view.setCameraManipulator(walker, false);
        expectAt(room, eye, 1e-6);
        expect(room.driver.rest()).toBe(true);
      });
      return { ...room, walker, eyes };
    };

    test('a standing pose is kept exactly', () => {
      const room = enter(setting, [floor(), ramp(1, 0, 11, 5)]);
      const pose = room.poseAt([2, 5, 3.7], [3, 6, 3]);
      room.manipulator.setPose(pose);
      room.driver.advance(0.5);
      expect(room.manipulator.pose.eye).toEqual(pose.eye);
      room.manipulator.pose.rotation.forEach((value, i) => expect(value).toBeCloseTo(pose.rotation[i]!, 6));
    });

    test('it glides to the floor under the camera, and looks ahead', () => {
      const room = arrive([floor(), floor(30, -4)], [1, -8, 9], [1, 0, 0]);
      expectAt(room, [1, -8, 1.7]);
      expect(room.walker.elevation).toBeCloseTo(0, 6);
      expect(room.walker.heading).toBeCloseTo(0, 5);
      room.eyes.slice(1).forEach((eye, i) => expect(room.eyes[i]![2] - eye[2]).toBeLessThan(0.73));
    });

    test('with no floor under it, or from high up, it goes to the floor ahead', () => {
      expectAt(arrive([floor(5)], [0, -12, 9], [0, 0, 0]), [0, -1.36, 1.7]);
      expectAt(arrive([floor(500)], [0, -120, 90], [0, 0, 0]), [0, -1.36, 1.7]);
    });

    test('with no floor in sight it goes where home is', () => {
      expectAt(arrive([block([-5, -5, 0], [5, 5, 3])], [0, -20, 1.5], [0, 0, 1.5]), [0, 0, 1.7]);
    });

    test('setting the heading in mid-air moves nothing', () => {
      const room = enter(setting, [floor(30, -20), floor(1)]);
      room.driver.key('KeyW', 1.2);
      const there = room.eye();
      room.manipulator.heading = 1;
      room.driver.frame();
      expectAt(room, there, 1e-6);
      room.driver.rest();
      expect(room.eye()[2]).toBeCloseTo(-18.3, 3);
    });
  });

  test('home is inside a lone room, and outside a solid in the middle of a square', () => {
    const home = (...parts: Triangles[]) => visit(new WalkManipulator({ eyeHeight: 1.7 * unit }), setting, parts);
    expectAt(home(block([-5, -4, 0], [5, 4, 3])), [0, 0, 1.7]);
    expect(home(block([-5, -4, -0.3], [5, 4, 3.3]), block([-4.8, -3.8, 0], [4.8, 3.8, 3])).eye()[2]).toBeCloseTo(1.7);
    const [x, y, z] = home(block([-30, -30, -3], [30, 30, 0]), block([-5, -5, 0], [5, 5, 12])).eye();
    expect(z).toBeCloseTo(1.7);
    expect(Math.max(Math.abs(x), Math.abs(y))).toBeGreaterThan(5.4);
  });

  test('home is on top of thick ground, and on a deck over water', () => {
    const home = (...parts: Triangles[]) => visit(new WalkManipulator({ eyeHeight: 1.7 * unit }), setting, parts);
    expect(home(block([-50, -50, -2], [50, 50, 0])).eye()[2]).toBeCloseTo(1.7);
    expect(home(block([-50, -50, -10], [50, 50, 0])).eye()[2]).toBeCloseTo(1.7);
    expect(home(floor(50), block([-10, -10, 2.8], [10, 10, 3])).eye()[2]).toBeCloseTo(4.7);
  });

  test('home is indoors among halls on several levels, though one has a low roof', () => {
    const halls = [block([-8, -8, 6], [8, 8, 20]), block([8, -8, 0], [11, 8, 3]), block([-11, -8, 6], [-8, 8, 9])];
    const room = visit(new WalkManipulator({ eyeHeight: 1.7 * unit }), setting, halls);
    expect(['1.7', '7.7']).toContain(room.eye()[2].toFixed(1));
  });

  test('follows ground that sinks, rises, or closes over its head', () => {
    const room = enter(setting, [floor()]);
    for (const height of [-3, -2.5, 40]) {
      room.rebuild([floor(30, height)]);
      expect(room.driver.rest()).toBe(true);
      expectAt(room, [0, 0, height + 1.7]);
    }
  });

  test('rises out of ground that has closed over it, though input came before the next frame', () => {
    const room = enter(setting, [floor()]);
    room.driver.keyDown('KeyW');
    room.driver.advance(0.2);
    room.rebuild([floor(30, 40)]);
    room.view.push({ type: 'key', code: 'KeyW', down: false, time: room.driver.time + 10 });
    expect(room.driver.rest()).toBe(true);
    expect(room.eye()[2]).toBeCloseTo(41.7, 3);
  });

  test('comes to rest when a constraint holds it in the air', () => {
    const room = enter(setting, [floor(30, -5), floor(1)]);
    room.view.constraints.push((pose) => {
      const [x, y, z] = room.toLocal(pose.eye);
      if (z < 0.999999) pose.eye = room.toWorld([x, y, 1]);
    });
    hold(room, 'KeyW', 1);
    expectAt(room, [0, 2, 1]);
  });
});

test('with no scene it walks on the level', () => {
  const driver = new Driver(new WalkManipulator());
  driver.key('KeyW', 2);
  expect(driver.rest()).toBe(true);
  driver.view.pose.eye.forEach((value, i) => expect(value).toBeCloseTo([0, 3, 0][i]!, 9));
});

test('the measures follow the eye height unless they are given', () => {
  const walker = new WalkManipulator({ eyeHeight: 17, speed: 5 });
  expect(walker.body).toMatchObject({ radius: 2.5, stepHeight: 3, maxSlope: Math.PI / 4, speed: 5 });
  expect(walker.body.gravity).toBeCloseTo(98.1);
  walker.body = { eyeHeight: 3.4 };
  expect(walker.body).toMatchObject({ radius: 0.5, speed: 5 });
});

test('a new eye height is eased to', () => {
  const room = enter(SETTINGS[0]!, [floor()]);
  room.manipulator.body = { eyeHeight: 1.1 };
  room.driver.rest();
  expectAt(room, [0, 0, 1.1]);
});

test.each([
  { eyeHeight: 0 },
  { radius: NaN },
  { stepHeight: 2 },
  { maxSlope: 45 },
  { speed: -1 },
  { gravity: Infinity },
])('%o is refused by name, and changes nothing', (bad) => {
  const [name] = Object.keys(bad);
  expect(() => new WalkManipulator(bad)).toThrow(name);
  const walker = new WalkManipulator();
  expect(() => (walker.body = bad)).toThrow(name);
  walker.body = {};
  expect(walker.body).toEqual(new WalkManipulator().body);
});
