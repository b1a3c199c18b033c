import {
  collision,
  fit,
  GlobeManipulator,
  OrbitManipulator,
  project,
  toGeodetic,
  upAt,
  WalkManipulator,
  withEllipsoid,
} from 'plumbcam';
import { sceneDataOf } from 'plumbcam/three';
import { Box3, BoxGeometry, Group, Mesh, MeshBasicMaterial, Sphere, SphereGeometry, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { workDone } from '../../src/engines/parts/slices.js';
import { scaled } from '../support/depth.js';
import { heightOf, MIDDLE, PLACEMENTS, scrambled, stream } from './support.js';

const placements = scaled(['turned, moved and scaled'], Object.keys(PLACEMENTS));
const onlyLevels = (count: number) => (name: string) => (parseInt(name) >= count ? Infinity : 0);
/** A summit that the coarsest tile lacks: there it is over 100 m lower. */
const SUMMIT = { longitude: 0.16993, latitude: 0.80007 };
const GROUND = heightOf(SUMMIT.longitude, SUMMIT.latitude);

describe('the scene', () => {
  test.each(placements)(
    'has the bound of the root before any tile, and Orbit frames it level: %s',
    async (placement) => {
      const { tiles, view, settle, release, positionOf, deepestLevel } = stream(new OrbitManipulator(), {
        placement,
        lateness: onlyLevels(0),
      });
      expect(view.bound).toBeNull();
      await settle();
      const sphere = new Sphere();
      tiles.getBoundingSphere(sphere);
      sphere.applyMatrix4(tiles.group.matrixWorld);
      expect(sphere.center.distanceTo(new Vector3(...view.bound!.center)) / sphere.radius).toBeLessThan(0.01);
      expect(view.bound!.radius / sphere.radius).toBeGreaterThan(0.99);
      expect(view.bound!.radius / sphere.radius).toBeLessThan(1.5);

      const [low, high] = [1000, 2000].map((height) =>
        project([0, 0, 0], view.pose, view.lens, positionOf(MIDDLE, height)),
      );
      expect(high[1]).toBeGreaterThan(low[1]);
      expect(high[0]).toBeCloseTo(low[0], 4);
      release();
      await settle();
      expect(deepestLevel()).toBeGreaterThan(0);
    },
  );

  test('of a tileset that has loaded answers at once, with no View', async () => {
    const { tiles, view, settle, positionOf } = stream(new OrbitManipulator());
    await settle();
    const hit = { point: [0, 0, 0], normal: [0, 0, 0] } as never;
    const found = sceneDataOf(tiles.group).intersect(
      hit,
      positionOf(MIDDLE, 5000).toArray(),
      positionOf(MIDDLE, 0).toArray(),
      -1,
    );
    expect(found).toBe(true);
    expect(fit(view, tiles.group, { from: 'top' }).distance).toBeGreaterThan(10_000);
  });

  test('frames the tileset, and not a marker that stands on it', async () => {
    const marker = new Mesh(new BoxGeometry(10, 10, 10));
    const { view, settle, positionOf } = stream(new OrbitManipulator(), { beside: marker });
    marker.position.copy(positionOf(MIDDLE, 2000));
    await settle();
    expect(view.world.subject!.radius).toBeGreaterThan(8000);
  });

  test('follows a tileset that moves among thousands of meshes', async () => {
    const crowd = new Group();
    const { tiles, view, settle } = stream(new OrbitManipulator(), { beside: crowd });
    await settle();
    const geometry = new BoxGeometry();
    for (let i = 0; i < 2100; i++) crowd.add(new Mesh(geometry).translateX(i));
    await settle();
    await import('../../src/engines/three/sieve.js');
    await workDone();
    const top = view.bound!.max[1];
    tiles.group.position.y += 500;
    view.requestRedraw();
    await settle();
    expect(view.bound!.max[1] - top).toBeCloseTo(500, 6);
  });

  test('lets a plugin answer for a tile', async () => {
    const globe = new GlobeManipulator();
    const { tiles, view, settle, positionOf, placeOf } = stream(globe);
    void view.setPose(globe.poseAt({ ...MIDDLE, height: 6000 }), null);
    await settle();
    tiles.registerPlugin({
      raycastTile(_tile, object, { ray }, hits) {
        return hits.push({ object, distance: ray.origin.distanceTo(positionOf(MIDDLE, 4000)) });
      },
    });
    expect(placeOf(globe.poseAt({ ...MIDDLE, height: 0 }).eye).height).toBeCloseTo(4001, 2);
  });

  test('wakes a View for each arrival, then lets it sleep, and is let go of by it', async () => {
    const globe = new GlobeManipulator();
    const { tiles, view, settle, tick, counts, deepestLevel } = stream(globe, { lateness: scrambled });
    const [add, remove] = [vi.spyOn(tiles, 'addEventListener'), vi.spyOn(tiles, 'removeEventListener')];
    void view.setPose(globe.poseAt({ ...MIDDLE, height: 2500 }), null);
    await settle();
    expect(deepestLevel()).toBe(4);
    const { frames } = counts;
    for (let i = 0; i < 20; i++) await tick();
    expect(counts.frames).toBe(frames);
    view.dispose();
    await settle();
    expect(add.mock.calls.length).toBeGreaterThan(0);
    expect(add.mock.calls.filter(([type, listener]) => tiles.hasEventListener(type, listener))).toEqual([]);
    expect(remove).toHaveBeenCalled();
  });

  test('stops an orbit that has collision', async () => {
    const orbit = new OrbitManipulator();
    const { view, driver, settle, altitude, positionOf } = stream(orbit);
    await settle();
    void view.setPose(fit(view, { center: positionOf(SUMMIT, GROUND), radius: 100 }, { from: 'top' }), null);
    await settle();
    view.constraints.push(collision({ clearance: 5 }));
    for (let i = 0; i < 40; i++) driver.wheel(-3);
    await settle();
    expect(altitude()).toBeGreaterThan(4.9);
    expect(altitude()).toBeLessThan(20);
  });

  test('leaves up alone, and is no planet, if it is modelled about its own origin', async () => {
    const globe = new GlobeManipulator();
    const { tiles, view, settle } = stream(globe);
    vi.spyOn(tiles, 'getOrientedBoundingBox').mockImplementation((box, matrix) => {
      box.copy(new Box3(new Vector3(-50, -50, 0), new Vector3(50, 50, 10)));
      return !!matrix.identity();
    });
    await settle();
    expect(globe.ellipsoid.matrix).toBeUndefined();
    expect(upAt([0, 0, 0], view.coordinateFrame, [10, 0, 0])[1]).toBeCloseTo(1, 12);
  });
});

describe('Globe', () => {
  test.each(placements)(
    'flies from a cold start to a place, and zooms to its clearance there: %s',
    async (placement) => {
      const globe = new GlobeManipulator();
      const { tiles, view, driver, settle, positionOf, altitude } = stream(globe, { placement, lateness: scrambled });
      const arrival = globe.flyTo({ ...SUMMIT, height: 2600 });
      await settle();
      expect(await arrival).toBe(true);
      expect(positionOf(SUMMIT, 2600).distanceTo(new Vector3(...view.pose.eye)) / tiles.group.scale.x).toBeLessThan(
        1e-3,
      );
      expect(globe.height).toBeCloseTo(2600, 3);
      expect(toGeodetic(view.pose.eye, globe.ellipsoid).latitude).toBeCloseTo(SUMMIT.latitude, 10);
      for (let i = 0; i < 30; i++) driver.wheel(-3);
      await settle();
      expect(altitude()).toBeCloseTo(1, 2);
    },
  );

  test('follows a group that is turned once its root has loaded', async () => {
    const globe = new GlobeManipulator();
    const { tiles, view, settle, positionOf } = stream(globe, { placement: 'unturned' });
    tiles.addEventListener('load-root-tileset', () => {
      tiles.ellipsoid.getObjectFrame(MIDDLE.latitude, MIDDLE.longitude, 0, 0, 0, 0, tiles.group.matrix);
      tiles.group.matrix.invert().decompose(tiles.group.position, tiles.group.quaternion, tiles.group.scale);
    });
    void globe.flyTo({ ...MIDDLE, height: 3000 });
    await settle();
    expect(positionOf(MIDDLE, 3000).length()).toBeCloseTo(3000, 3);
    expect(positionOf(MIDDLE, 3000).distanceTo(new Vector3(...view.pose.eye))).toBeLessThan(1e-3);
  });

  test.each([
    ['high up', 2500, -Math.PI / 2],
    ['under the ground that is to come', 20, -Math.PI / 2],
    ['there, at a slant', 20, -0.5],
  ])('holds the grabbed point while five levels arrive: %s', async (_, above, pitch) => {
    const globe = new GlobeManipulator();
    let isHeld = true;
    const lateness = (name: string) => (parseInt(name) >= 1 && isHeld ? Infinity : scrambled(name));
    const { view, driver, settle, tick, release, altitude, pointAt, slip, deepestLevel, placeOf } = stream(globe, {
      lateness,
    });
    void view.setPose(globe.poseAt({ ...SUMMIT, height: 2500, pitch }), null);
    await settle();
    void view.setPose(globe.poseAt({ ...SUMMIT, height: 2500 - altitude() + above, pitch }), null);
    await settle();
    expect(deepestLevel()).toBe(0);
    const startHeight = globe.height;
    const point = pointAt([380, 380]);
    driver.down([380, 380]);
    isHeld = false;
    release();
    let framesUnder = 0;
    for (let i = 1; i <= 150; i++) {
      driver.move([380 + i / 2, 380 - i / 5]);
      await tick();
      expect(slip(point, [380 + i / 2, 380 - i / 5])).toBeLessThan(0.1);
      framesUnder = altitude() < 0 ? framesUnder + 1 : 0;
      expect(framesUnder).toBeLessThan(40);
    }
    driver.up();
    await settle();
    expect(deepestLevel()).toBeGreaterThan(2);
    expect(altitude()).toBeGreaterThan(0.999);
    if (above < 100) expect(placeOf(view.pose.eye).height).toBeGreaterThan(startHeight + 30);
  });

  test('lifts the eye smoothly out of ground that appears', async () => {
    const globe = new GlobeManipulator();
    const { view, settle, release, altitude, placeOf } = stream(globe, { lateness: onlyLevels(1) });
    void view.setPose(globe.poseAt({ ...SUMMIT, height: 2500 }), null);
    await settle();
    void view.setPose(globe.poseAt({ ...SUMMIT, height: 0 }), null);
    await settle();
    const heights = [globe.height];
    release();
    await settle(() => heights.push(placeOf(view.pose.eye).height));
    const rise = heights.at(-1)! - heights[0];
    expect(rise).toBeGreaterThan(100);
    expect(Math.max(...heights.slice(1).map((height, i) => height - heights[i]))).toBeLessThan(rise / 8);
    expect(altitude()).toBeGreaterThan(0.999);
  });

  test('does not zoom through ground that has yet to load', async () => {
    const globe = new GlobeManipulator();
    const { view, driver, settle, release, altitude, deepestLevel } = stream(globe, { lateness: onlyLevels(0) });
    void view.setPose(globe.poseAt({ ...SUMMIT, height: 9000 }), null);
    await settle();
    for (let i = 0; i < 30; i++) driver.wheel(-3);
    await settle();
    expect(globe.height).toBeGreaterThan(GROUND);
    expect(globe.height).toBeLessThan(GROUND + 300);
    release();
    await settle();
    expect(deepestLevel()).toBe(4);
    expect(altitude()).toBeGreaterThan(0.999);
  });

  test.each([0, GROUND + 5])('loads the ground at an eye that was put %d m up before the root came', async (height) => {
    const globe = new GlobeManipulator();
    const { view, settle, altitude, deepestLevel } = stream(globe, { lateness: scrambled });
    void view.setPose(globe.poseAt({ ...SUMMIT, height }), null);
    await settle();
    expect(deepestLevel()).toBe(4);
    expect(altitude()).toBeGreaterThan(0.999);
  });

  test('finds the ground on the seams between tiles, which float32 leaves a hair apart', async () => {
    const globe = new GlobeManipulator();
    const { view, settle, placeOf } = stream(globe);
    void view.setPose(globe.poseAt({ ...MIDDLE, height: 4000 }), null);
    await settle();
    for (let i = -20; i <= 20; i++) {
      for (const place of [
        { ...MIDDLE, longitude: MIDDLE.longitude + i * 1e-6 },
        { ...MIDDLE, latitude: MIDDLE.latitude + i * 1e-6 },
      ]) {
        const { height } = placeOf(globe.poseAt({ ...place, height: 0 }).eye);
        expect(Math.abs(height - heightOf(place.longitude, place.latitude))).toBeLessThan(20);
      }
    }
  });

  test('casts two rays for a frame of a drag or a zoom, and none at rest', async () => {
    const globe = new GlobeManipulator();
    const { tiles, view, driver, settle } = stream(globe);
    void view.setPose(globe.poseAt({ ...MIDDLE, height: 4000, pitch: -1 }), null);
    await settle();
    const raycast = vi.spyOn(tiles, 'raycast');
    const raysOf = (act: () => void) => {
      raycast.mockClear();
      act();
      driver.advance(1 / 60);
      return raycast.mock.calls.length;
    };
    expect(raysOf(() => {})).toBe(0);
    raysOf(() => driver.wheel(-1, [300, 300]));
    expect(raysOf(() => {})).toBe(2);
    raysOf(() => driver.down([300, 300]));
    expect(raysOf(() => driver.move([310, 305]))).toBe(2);
  });
});

describe('Walk', () => {
  async function handOver(options: Parameters<typeof stream>[1], walk = new WalkManipulator()) {
    const globe = new GlobeManipulator();
    const app = stream(globe, options);
    void app.view.setPose(globe.poseAt({ ...SUMMIT, height: 300_000 }), null);
    await app.settle();
    app.view.setCameraManipulator(walk, false);
    return { ...app, walk, globe };
  }

  test.each(scaled(['Y-up'], ['unturned', 'Y-up']))(
    'comes down from space, stands on each finer ground, and walks: %s',
    async (placement) => {
      const { view, driver, walk, settle, tick, altitude, deepestLevel, placeOf } = await handOver({
        placement,
        lateness: scrambled,
      });
      await settle();
      expect(deepestLevel()).toBe(4);
      expect(altitude()).toBeCloseTo(walk.body.eyeHeight, 1);
      expect(Math.abs(placeOf(view.pose.eye).latitude - SUMMIT.latitude) * 6.4e6).toBeLessThan(5);
      const start = new Vector3(...view.pose.eye);
      driver.keyDown('KeyW');
      for (let i = 0; i < 60; i++) await tick();
      driver.keyUp('KeyW');
      await settle();
      expect(start.distanceTo(new Vector3(...view.pose.eye))).toBeGreaterThan(1);
      expect(altitude()).toBeCloseTo(walk.body.eyeHeight, 1);
    },
  );

  test('waits over ground that has yet to load, and does not fall to the sea under it', async () => {
    const sea = new Mesh(new SphereGeometry(6_360_000, 64, 32), new MeshBasicMaterial());
    const { view, walk, settle, release, altitude, placeOf } = await handOver({ lateness: onlyLevels(0), beside: sea });
    await settle();
    expect(placeOf(view.pose.eye).height).toBeGreaterThan(GROUND);
    expect(placeOf(view.pose.eye).height).toBeLessThan(GROUND + 300);
    release();
    await settle();
    expect(altitude()).toBeCloseTo(walk.body.eyeHeight, 1);
  });

  test('rises smoothly out of finer ground, with the ellipsoid under it', async () => {
    const { tiles, view, walk, settle, release, altitude, placeOf } = await handOver({ lateness: onlyLevels(1) });
    view.setSceneData(withEllipsoid(sceneDataOf(tiles.group)), false);
    await settle();
    const heights = [placeOf(view.pose.eye).height];
    release();
    await settle(() => heights.push(placeOf(view.pose.eye).height));
    const rise = heights.at(-1)! - heights[0];
    expect(rise).toBeGreaterThan(100);
    expect(Math.max(...heights.slice(1).map((height, i) => Math.abs(height - heights[i])))).toBeLessThan(rise / 4);
    expect(altitude()).toBeCloseTo(walk.body.eyeHeight, 1);
  });

  test('finds ground to stand on from a cold start', async () => {
    const walk = new WalkManipulator();
    const { view, settle, altitude } = stream(walk, { lateness: scrambled });
    await settle();
    // The middle of the tileset is on a seam, through which a stock ray can slip.
    expect(altitude(view.pose.eye.map((value) => value + 0.01) as never)).toBeCloseTo(walk.body.eyeHeight, 1);
  });
});
