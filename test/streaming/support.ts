import { type CameraManipulator, project, type Vec3 } from 'plumbcam';
import { Driver, type Pixel } from 'plumbcam/testing';
import { createView } from 'plumbcam/three';
import { type Group, type Object3D, PerspectiveCamera, Raycaster, Scene, Vector2, Vector3 } from 'three';
import { onTestFinished, vi } from 'vitest';
import { createTiles } from '../../examples/tiles/terrain.js';

export { heightOf, MIDDLE } from '../../examples/tiles/terrain.js';

export const PLACEMENTS: Record<string, (group: Group) => unknown> = {
  unturned: () => {},
  'Y-up': (group) => (group.rotation.x = -Math.PI / 2),
  'turned, moved and scaled': (group) => {
    group.rotation.set(0.4, -1.1, 2);
    group.position.set(300, -6000, 900);
    group.scale.setScalar(0.001);
  },
};

interface Options {
  placement?: string;
  /** How many frames a file takes to arrive. Infinity holds it back until `release`. */
  lateness?: (name: string) => number;
  beside?: Object3D;
}

/** The real TilesRenderer on generated terrain, in an app's loop on a virtual clock. */
export function stream(
  manipulator: CameraManipulator,
  { placement = 'Y-up', lateness = () => 0, beside }: Options = {},
) {
  const callbacks = new Map<number, () => void>();
  let lastId = 0;
  vi.stubGlobal('window', { location: { href: 'http://localhost/' } });
  vi.stubGlobal('requestAnimationFrame', (callback: () => void) => callbacks.set(++lastId, callback) && lastId);
  vi.stubGlobal('cancelAnimationFrame', (id: number) => callbacks.delete(id));

  let downloads: { framesLeft: number; arrive: () => void }[] = [];
  let isOpen = false;
  const tiles = createTiles(
    (name) =>
      new Promise<void>((arrive) => downloads.push({ framesLeft: isOpen ? scrambled(name) : lateness(name), arrive })),
  );
  PLACEMENTS[placement](tiles.group);
  const camera = new PerspectiveCamera(50, 800 / 600);
  tiles.setCamera(camera);
  tiles.setResolution(camera, 800, 600);
  const scene = new Scene().add(tiles.group);
  if (beside) scene.add(beside);
  const view = createView(camera, null, { scene });
  view.setCameraManipulator(manipulator);
  const driver = new Driver(view);
  let isDue = true;
  view.on('redraw', () => (isDue = true));
  const counts = { frames: 0 };

  /** Lets a sixtieth of a second pass, and draws only if the View has asked for that. */
  async function tick() {
    for (const download of downloads) if (--download.framesLeft < 0) download.arrive();
    downloads = downloads.filter(({ framesLeft }) => framesLeft >= 0);
    for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback();
    await new Promise(setImmediate);
    if (!isDue) return;
    isDue = false;
    counts.frames++;
    driver.advance(1 / 60);
    scene.updateMatrixWorld();
    tiles.update();
  }

  /** Goes on until nothing is left to arrive or to draw. */
  async function settle(each?: () => void) {
    await import('../../src/engines/three/streaming/streaming.js');
    for (let quiet = 0, count = 0; quiet < 5; count++) {
      if (count > 3000) throw new Error('The View never comes to rest');
      await tick();
      each?.();
      const isBusy = isDue || callbacks.size || downloads.some(({ framesLeft }) => framesLeft < Infinity);
      quiet = isBusy ? 0 : quiet + 1;
    }
  }

  function release() {
    isOpen = true;
    for (const download of downloads) download.framesLeft = 0;
  }

  onTestFinished(async () => {
    view.dispose();
    release();
    tiles.dispose();
    // The queues are shared by all tilesets, and must be left idle.
    isDue = false;
    for (let i = 0; i < 5; i++) await tick();
    vi.unstubAllGlobals();
  });

  /** Longitude, latitude and height in metres, by the tileset's own maths. */
  function placeOf(position: Readonly<Vec3>) {
    const local = tiles.group.worldToLocal(new Vector3(...position));
    const { lon, lat } = tiles.ellipsoid.getPositionToCartographic(local, {} as never);
    return { longitude: lon, latitude: lat, height: tiles.ellipsoid.getPositionElevation(local) };
  }

  function positionOf({ longitude, latitude }: { longitude: number; latitude: number }, height: number) {
    return tiles.group.localToWorld(
      tiles.ellipsoid.getCartographicToPosition(latitude, longitude, height, new Vector3()),
    );
  }

  /** In metres above the tiles that are active now, by three.js's own Raycaster. NaN where there are none. */
  function altitude(position: Readonly<Vec3> = view.pose.eye) {
    const place = placeOf(position);
    const top = positionOf(place, 5000);
    const [hit] = new Raycaster(top, positionOf(place, 0).sub(top).normalize()).intersectObject(tiles.group);
    return hit ? place.height - placeOf(hit.point.toArray()).height : NaN;
  }

  function pointAt([x, y]: Pixel): Vec3 {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2(x / 400 - 1, 1 - y / 300), camera);
    return raycaster.intersectObject(tiles.group)[0].point.toArray();
  }

  function slip(point: Vec3, [x, y]: Pixel) {
    const [across, upward] = project([0, 0, 0], view.pose, view.lens, point);
    return Math.hypot((across + 1) * 400 - x, (1 - upward) * 300 - y);
  }

  const deepestLevel = () => Math.max(-1, ...[...tiles.visibleTiles].map((tile) => tile.internal.depth));
  return {
    tiles,
    camera,
    scene,
    view,
    driver,
    counts,
    tick,
    settle,
    release,
    placeOf,
    positionOf,
    altitude,
    pointAt,
    slip,
    deepestLevel,
  };
}

/** Finer tiles come later, and neighbours in no order. */
export function scrambled(name: string): number {
  const [level = 0, column = 0, row = 0] = name.match(/\d+/g)?.map(Number) ?? [];
  return level ? 3 * level + ((7 * column + 13 * row + 5 * level) % 17) : 0;
}
