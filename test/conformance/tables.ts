import {
  AnimationPathManipulator,
  fixVerticalAxis,
  lookAt,
  OrbitManipulator,
  rightOf,
  upAt,
  upOf,
  writePath,
} from 'plumbcam';
import { fixVerticalAxisVectors, osgHome, osgOrbit, rotateYawPitch } from 'plumbcam/osg';
import { createHit, measure } from '../../src/scene/rays.js';
import { length, normalize } from '../../src/math/algebra.js';
import { ballHeight, rollBall } from '../../src/math/trackball.js';
import { createHost, loadPath } from './host.js';

/** Calls the function of a table row. */
export function call(folder: string, row) {
  const { view } = createHost(folder, row);
  const args = { rotation: [0, 0, 0, 1], verticalAxisFixed: true, ...row.args };
  const { verticalAxisFixed, useBoundingBox, disallowFlipOver, localUp } = args;
  const rotation = [...args.rotation];
  const orbit = new OrbitManipulator({ ...osgOrbit, verticalAxisFixed, automaticHome: osgHome({ useBoundingBox }) });
  view.setCameraManipulator(orbit, false);

  const placed = (properties = {}) => {
    orbit.setPose(lookAt(args.eye, args.center, args.up));
    Object.assign(orbit, properties);
    return { matrix: orbit.getMatrix(), distance: orbit.distance, heading: orbit.heading, elevation: orbit.elevation };
  };

  const functions = {
    fixVerticalAxis: () => ({ rotation: fixVerticalAxis(rotation, localUp, disallowFlipOver) }),
    fixVerticalAxisAt: () => ({
      rotation: fixVerticalAxis(rotation, orbit.getUp([0, 0, 0], args.eye), disallowFlipOver),
    }),
    fixVerticalAxisVectors: () => ({ up: fixVerticalAxisVectors(args.forward, args.up, localUp) }),
    rotateYawPitch: () => ({ rotation: rotateYawPitch(rotation, args.yaw, args.pitch, localUp) }),
    trackballHeight: () => ({ height: ballHeight(args.size, ...args.point) }),
    trackball() {
      const { from, to } = args;
      const [x, y, z, w] = rollBall([0, 0, 0, 1], rotation, args.size, ...to, to[0] - from[0], to[1] - from[1], 1);
      return { axis: normalize([0, 0, 0], [x, y, z]), angle: 2 * Math.atan2(length([x, y, z]), w) };
    },
    lookAt: placed,
    getHeading: placed,
    getElevation: placed,
    setHeading: () => placed({ heading: args.heading }),
    setElevation: () => placed({ elevation: args.elevation }),
    computeHomePosition() {
      orbit.computeHomePosition(row.camera && view.lens);
      return orbit.getHomePosition();
    },
    coordinateFrame() {
      const axes = [0, 0, 0, 1];
      view.coordinateFrame(axes, args.position);
      return { side: rightOf([], axes), front: upOf([], axes), up: upAt([], view.coordinateFrame, args.position) };
    },
    sceneBounds: () => measure(view.sceneData),
    intersect() {
      const hit = createHit();
      return {
        hit: view.sceneData.intersect(hit, args.from, args.to, args.mask ?? 0xffffffff),
        position: hit.point,
        normal: hit.normal,
      };
    },
    readPath: () => ({
      keyframes: loadPath(folder, args.path).path.keys.map(({ time, eye, rotation }) => ({
        t: time,
        position: eye,
        rotation,
      })),
    }),
    writePath: () => ({ text: writePath(loadPath(folder, args.path).path) }),
    samplePath() {
      const player = new AnimationPathManipulator(loadPath(folder, args.path));
      player.time = args.t;
      return { matrix: player.getMatrix() };
    },
  };
  return functions[row.fn]();
}
