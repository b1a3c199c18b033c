import { TilesRenderer } from '3d-tiles-renderer';
import { GlobeManipulator, OrbitManipulator, WalkManipulator } from 'plumbcam';
import { createView } from 'plumbcam/three';
import { Box3, Matrix4, Mesh, Raycaster, Vector3 } from 'three';
import { createStage } from '../../../../examples/common/stage.js';
import { canvas, drawOnDemand, pixelOf, query } from './common.js';

const { renderer, scene, camera } = createStage(canvas);
const tiles = new TilesRenderer('city-tiles/tileset.json');
tiles.setCamera(camera);
tiles.setResolutionFromRenderer(camera, renderer);
tiles.group.rotation.x = Number(query.get('turn'));
scene.add(tiles.group);

const view = createView(camera, canvas, { scene });
const manipulators = { globe: new GlobeManipulator(), orbit: new OrbitManipulator(), walk: new WalkManipulator() };
view.setCameraManipulator(manipulators[query.get('start')!]);
const draw = () => {
  tiles.update();
  renderer.render(scene, camera);
};
const rest = drawOnDemand(view, draw, () => !tiles.root || tiles.isLoading);

function positionOf({ longitude, latitude, height }) {
  return tiles.group.localToWorld(
    tiles.ellipsoid.getCartographicToPosition(latitude, longitude, height, new Vector3()),
  );
}

function placeOf(position: Vector3) {
  const local = tiles.group.worldToLocal(position.clone());
  const { lon, lat } = tiles.ellipsoid.getPositionToCartographic(local, {} as never);
  return { longitude: lon, latitude: lat, height: tiles.ellipsoid.getPositionElevation(local) };
}

/** The roof under a place, by three.js's own Raycaster. */
function roofUnder(place: ReturnType<typeof placeOf>) {
  const top = positionOf({ ...place, height: 1000 });
  const [hit] = new Raycaster(
    top,
    positionOf({ ...place, height: 0 })
      .sub(top)
      .normalize(),
  ).intersectObject(tiles.group);
  return hit && placeOf(hit.point);
}

Object.assign(window, {
  view,
  tiles,
  rest,
  ...manipulators,
  missOf: (place) => positionOf(place).distanceTo(camera.position),
  altitude: () => placeOf(camera.position).height - roofUnder(placeOf(camera.position))?.height,
  /** The middle of the first building's roof. */
  findRoof() {
    const mesh = tiles.group.getObjectByProperty('isMesh', true) as Mesh;
    const middle = new Vector3();
    for (let i = 0; i < 24; i++) middle.add(mesh.getVertexPosition(i, new Vector3()));
    return roofUnder(placeOf(mesh.localToWorld(middle.divideScalar(24))));
  },
  /** Where the corners of the root's box are on screen. */
  corners() {
    const [box, matrix] = [new Box3(), new Matrix4()];
    tiles.getOrientedBoundingBox(box, matrix);
    return Array.from({ length: 8 }, (_, i) => {
      const corner = new Vector3(...[0, 1, 2].map((axis) => (i & (1 << axis) ? box.max : box.min).getComponent(axis)));
      return pixelOf(view, tiles.group.localToWorld(corner.applyMatrix4(matrix)).toArray());
    });
  },
});
