import {
  AnimationClip,
  CylinderGeometry,
  Euler,
  type Mesh,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { mill } from './buildings.js';
import { about, Kit } from './kit.js';
import { besideRoad, groundHeight } from './land.js';

const lapSeconds = 40;

/** The bus heads along its own y axis. */
function createBus(): Mesh {
  const kit = new Kit();
  kit.box(about(0, 2.4), about(0, 7.6), [0.4, 1.6], '#e24a36');
  kit.box(about(0, 2.3), about(0, 7.5), [1.6, 2.5], '#3b4f63');
  kit.box(about(0, 2.4), about(0, 7.6), [2.5, 2.9], '#fbf6ec');
  for (const y of [-3.7, -1.9, 0, 1.9, 3.7]) {
    for (const x of [-1.12, 1.12]) kit.box(about(x, 0.16), about(y, 0.2), [1.6, 2.5], '#fbf6ec');
  }
  for (const side of [-1, 1]) {
    kit.box(about(0.8 * side, 0.4), about(3.8, 0.1), about(1, 0.25), '#fff3c9');
    for (const y of [-2.3, 2.3]) {
      kit.add(new CylinderGeometry(0.5, 0.5, 0.4, 10).rotateZ(Math.PI / 2).translate(1.08 * side, y, 0.5), '#2b2f36');
    }
  }
  return kit.toMesh('Bus');
}

function createSails(): Mesh {
  const kit = new Kit();
  kit.box(about(0, 17), about(0, 0.2), about(0, 0.25), '#7a5238');
  kit.box(about(0, 0.25), about(0, 0.2), about(0, 17), '#7a5238');
  for (const side of [-1, 1]) {
    kit.box(about(5.2 * side, 6.4), about(0, 0.08), about(side, 1.8), '#f5ead3');
    kit.box(about(-side, 1.8), about(0, 0.08), about(5.2 * side, 6.4), '#f5ead3');
  }
  const sails = kit.toMesh('Sails');
  sails.position.set(mill.x, mill.y - 4, groundHeight(mill.x, mill.y) + mill.hub);
  return sails;
}

/** The bus and the windmill's sails, standing at the start of the clip that moves them. */
export function createMovers(): { bus: Mesh; sails: Mesh; clip: AnimationClip } {
  const keys = 240;
  const frames = Array.from({ length: keys + 1 }, (_, key) => {
    const turn = (key / keys) * 2 * Math.PI;
    const lane = (ahead: number) => besideRoad(turn - 1.25 + ahead, 1.7);
    const way = lane(0.04).sub(lane(-0.04)).normalize();
    return {
      time: (key / keys) * lapSeconds,
      place: lane(0),
      heading: new Quaternion().setFromEuler(new Euler(Math.asin(way.z), 0, Math.atan2(-way.x, way.y), 'ZXY')),
      spin: new Quaternion().setFromEuler(new Euler(0, 0.5 + 4 * turn, 0)),
    };
  });
  const times = frames.map(({ time }) => time);
  const values = (name: 'place' | 'heading' | 'spin') => frames.flatMap((frame) => [...frame[name]]);
  const clip = new AnimationClip('Traffic', lapSeconds, [
    new VectorKeyframeTrack('Bus.position', times, values('place')),
    new QuaternionKeyframeTrack('Bus.quaternion', times, values('heading')),
    new QuaternionKeyframeTrack('Sails.quaternion', times, values('spin')),
  ]);
  const [bus, sails, first] = [createBus(), createSails(), frames[0]!];
  bus.position.copy(first.place);
  bus.quaternion.copy(first.heading);
  sails.quaternion.copy(first.spin);
  return { bus, sails, clip };
}
