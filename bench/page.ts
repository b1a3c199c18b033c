import * as plumbcam from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { Mesh, Object3D, PlaneGeometry } from 'three';
import { nodeOf, sceneDataOf } from 'plumbcam/three';
import { contestant, controls, plumbcamWith } from './contestants.js';
import { heapPer, race } from './measures.js';
import { measureScene, sceneNames } from './scenes.js';

const mapValues = <A, B>(record: Record<string, A>, map: (value: A, name: string) => B) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));

/** A benchmark of a control that has stopped listening would be a fine one. */
function dragged(attach, name: string) {
  const { camera, run } = contestant(attach, true);
  run(30);
  const before = camera.quaternion.clone();
  run(30);
  if (before.equals(camera.quaternion)) throw new Error(`${name} does not follow the drag`);
  return run;
}

/** Rolling ground, 200 across and Z-up, of about this many triangles. */
function ground(triangles: number) {
  const cells = Math.round(Math.sqrt(triangles / 2));
  const geometry = new PlaneGeometry(200, 200, cells, cells);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++)
    position.setZ(i, Math.sin(position.getX(i) / 9) + Math.cos(position.getY(i) / 7));
  return new Mesh(geometry);
}

function walks(scene: plumbcam.SceneData) {
  const driver = new Driver(new plumbcam.WalkManipulator(), { scene });
  driver.keyDown('KeyW');
  driver.keyDown('ArrowLeft');
  return (count: number) => driver.advance(count / 60);
}

const optionsOf = {
  NodeTracker: () => ({ trackNode: nodeOf(new Object3D()) }),
  CameraViewSwitch: () => ({ viewpoints: [nodeOf(new Object3D())] }),
  AnimationPath: () => ({ path: plumbcam.readPath('0 0 0 0 0 0 0 1\n9 9 0 0 0 1 0 1') }),
};

/** Dragging frames of one manipulator. */
function runner(name: string, dragging = true) {
  const create = () => new plumbcam[`${name}Manipulator`](optionsOf[name]?.());
  return contestant(plumbcamWith(create), dragging).run;
}

globalThis.bench = {
  dragging: () => race(mapValues(controls, dragged)),
  resting: () => race(mapValues(controls, (attach) => contestant(attach, false).run)),
  heap: () => mapValues(controls, (attach, name) => heapPer(dragged(attach, name), 10_000)),
  manipulatorNames: () =>
    Object.keys(plumbcam).flatMap((name) => /^(?!Camera(?!View)|Standard)(\w+)Manipulator$/.exec(name)?.[1] ?? []),
  runner,
  heapOf: (name: string) => heapPer(runner(name), 5000),
  sceneNames: () => sceneNames,
  scene: ([name, times, withPicks]) => measureScene(name, times, withPicks),
  tiles: async () => (await import('./tiles.js')).tiles(),
  async walking() {
    const runs = { small: walks(sceneDataOf(ground(200_000))), large: walks(sceneDataOf(ground(2_000_000))) };
    // The trees are built meanwhile.
    await new Promise((resolve) => setTimeout(resolve, 15_000));
    return race(runs);
  },
};
