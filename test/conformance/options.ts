import * as plumbcam from 'plumbcam';
import * as osg from 'plumbcam/osg';
import { nodeOf } from 'plumbcam/three';
import { Object3D } from 'three';
import { loadPath } from './host.js';

/** OpenSceneGraph counts the UFO's turn per frame, and the traces have this many in a second. */
export const FRAME_RATE = 60;

/** What a case shares between its manipulators and its steps. */
export interface Rig {
  folder: string;
  targetMatrix: number[];
  laps: number;
}

const lengthOf = ({ value, relative }) => (relative ? (modelSize: number) => value * modelSize : value);

function setWheelGain(manipulator, gain: number) {
  manipulator.bindings = manipulator.bindings.map((binding) =>
    binding.on === 'wheel' ? { ...binding, gain: [0, gain] } : binding,
  );
}

function viewpointOf({ position, rotation, parentMatrix }) {
  const viewpoint = new Object3D();
  viewpoint.position.fromArray(position);
  viewpoint.quaternion.fromArray(rotation);
  const parent = new Object3D().add(viewpoint);
  parent.matrixAutoUpdate = false;
  if (parentMatrix) parent.matrix.fromArray(parentMatrix);
  return nodeOf(viewpoint);
}

/** The options whose name or form differs here. The rest are properties of the same name. */
const translations = {
  homePosition: (m, { eye, center, up }) => m.setHomePosition(eye, center, up),
  autoComputeHome: (m, value) => (m.autoComputeHomePosition = value),
  heading: (m, value) => (m['azimuth' in m ? 'azimuth' : 'heading'] = value),
  minimumDistance: (m, value) => (m.minimumDistance = lengthOf(value)),
  minimumZoomScale: (m, value) => (m.minimumDistance = lengthOf({ value, relative: true })),
  acceleration: (m, value) => (m.acceleration = lengthOf(value)),
  maxVelocity: (m, value) => (m.maxVelocity = lengthOf(value)),
  wheelMovement(m, { value, relative }) {
    m.speed = lengthOf({ value: Math.abs(value), relative });
    setWheelGain(m, Math.sign(value));
  },
  turnPerFrame: (m, value) => (m.turnRate = value * FRAME_RATE),
  timeOffset: (m, value) => (m.time = ((m.view?.time ?? 0) / 1000 + value) * m.timeScale),
  views: (m, views) => (m.viewpoints = views.map(viewpointOf)),
  wheelZoomFactor: (m, value) => setWheelGain(m, -value),
  wheel: (m, value) => (m.bindings = m.bindings.filter((binding) => value || binding.on !== 'wheel')),
  rotationMode(m, mode) {
    if ('trackNode' in m) m.verticalAxisFixed = mode === 'elevationAzimuth';
    else m.rotationMode = mode === 'elevationHeading' ? 'both' : mode;
  },
  target(m, { center, radius, matrix }, rig: Rig) {
    rig.targetMatrix = matrix;
    m.trackNode = { getMatrix: () => rig.targetMatrix, getSphere: () => ({ center, radius }) };
  },
  path: (m, path, rig: Rig) => Object.assign(m, loadPath(rig.folder, path), { onLap: () => rig.laps++ }),
};

export function setOptions(manipulator, options, rig: Rig) {
  for (const [name, value] of Object.entries(options)) {
    if (name in translations) translations[name](manipulator, value, rig);
    else if (name in manipulator) manipulator[name] = value;
    else throw new Error(`unknown option ${name}`);
  }
}

/** The manipulator that a case or a KeySwitch member describes, with its preset. */
export function createManipulator({ manipulator: name, options = {} }, rig: Rig) {
  const { members, homeUsesBoundingBox, allowThrow, centerOnWheel, animationTime, ...properties } = options;
  const preset = { ...osg[`osg${name}`] };
  if (members)
    preset.members = members.map((member) => ({ code: member.code, manipulator: createManipulator(member, rig) }));
  if (homeUsesBoundingBox !== undefined) preset.automaticHome = osg.osgHome({ useBoundingBox: homeUsesBoundingBox });
  if (allowThrow !== undefined) preset.motion = osg.osgMotion({ allowThrow, spherical: name === 'Spherical' });
  if (centerOnWheel) preset.motion = osg.centerOnWheel(preset.motion, { animationTime });
  const manipulator = new plumbcam[`${name}Manipulator`](preset);
  setOptions(manipulator, properties, rig);
  return manipulator;
}
