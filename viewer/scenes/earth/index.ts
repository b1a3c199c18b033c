import { ellipsoidFrame, fromGeodetic, type Quat, wgs84, withEllipsoid } from 'plumbcam';
import { sceneDataOf } from 'plumbcam/three';
import { MathUtils, Matrix4, Quaternion } from 'three';
import type { Content } from '../content.js';
import { createTown } from '../town/index.js';
import { createGlobe } from './globe.js';

/** Open farmland in the middle of France. */
const site = { longitude: MathUtils.degToRad(2.4), latitude: MathUtils.degToRad(46.8) };

/** WGS 84 in Earth-centred coordinates, with the town standing on it. */
export function createEarth(): Content {
  const frame = ellipsoidFrame();
  const position = fromGeodetic(site);
  const axes: Quat = [0, 0, 0, 1];
  frame(axes, position);
  const placement = new Matrix4().makeRotationFromQuaternion(new Quaternion(...axes)).setPosition(...position);

  const town = createTown(placement);
  town.root.add(createGlobe(placement, wgs84));
  return {
    ...town,
    name: 'The Earth',
    source: 'The Earth',
    settings: { ...town.settings, manipulator: 'Globe' },
    planet: { frame, scene: withEllipsoid(sceneDataOf(town.model)), drawingFrame: placement },
  };
}
