import {
  AnimationPathManipulator,
  type CameraManipulator,
  CameraViewSwitchManipulator,
  DriveManipulator,
  FirstPersonManipulator,
  FlightManipulator,
  GlobeManipulator,
  KeySwitchManipulator,
  MultiTouchTrackballManipulator,
  NodeTrackerManipulator,
  OrbitManipulator,
  SphericalManipulator,
  TerrainManipulator,
  TrackballManipulator,
  UFOManipulator,
  WalkManipulator,
} from 'plumbcam';
import * as osg from 'plumbcam/osg';

/** A manipulator's class name, less the word "Manipulator". */
export type KindName =
  | 'Orbit'
  | 'Trackball'
  | 'MultiTouchTrackball'
  | 'Spherical'
  | 'Terrain'
  | 'Globe'
  | 'Walk'
  | 'FirstPerson'
  | 'Flight'
  | 'Drive'
  | 'UFO'
  | 'NodeTracker'
  | 'CameraViewSwitch'
  | 'AnimationPath'
  | 'KeySwitch';

/** What the viewer knows of one class of manipulator. */
export interface Kind {
  Manipulator: new (options: never) => CameraManipulator;
  summary: string;
  /** The options that give it OpenSceneGraph's feel. */
  osg?: object;
  /** Whether it is at home anywhere, and so can start from the viewer's three-quarter view. */
  free?: boolean;
  /** Whether its vertical lock can be switched. */
  lockable?: boolean;
  /** Whether it takes the input presets, which are written for Orbit's actions. */
  orbits?: boolean;
  /** Whether it can give way to a surface. Those that keep to the ground have their own collision. */
  collides?: boolean;
  /** Whether it moves by going forward, which an orthographic picture does not show. */
  needsPerspective?: boolean;
  /** Whether a path or one of the model's cameras carries it, so that it cannot zoom. */
  carried?: boolean;
}

const flier = { free: true, lockable: true, collides: true };
const orbiter = { ...flier, orbits: true };
const traveller = { needsPerspective: true };

/** Every manipulator, in the picker's order. */
export const kinds: Readonly<Record<KindName, Kind>> = {
  Orbit: {
    Manipulator: OrbitManipulator,
    summary: 'Circle the model, with a level horizon.',
    osg: osg.osgOrbit,
    ...orbiter,
  },
  Trackball: {
    Manipulator: TrackballManipulator,
    summary: 'Roll the model any way, like a ball in the hand.',
    osg: osg.osgTrackball,
    ...orbiter,
  },
  MultiTouchTrackball: {
    Manipulator: MultiTouchTrackballManipulator,
    summary: 'A trackball made for fingers.',
    osg: osg.osgMultiTouchTrackball,
    ...orbiter,
  },
  Spherical: {
    Manipulator: SphericalManipulator,
    summary: 'Circle by heading and elevation alone.',
    osg: osg.osgSpherical,
    ...orbiter,
    lockable: false,
  },
  Terrain: {
    Manipulator: TerrainManipulator,
    summary: 'Slide over a landscape, centred on the ground.',
    osg: osg.osgTerrain,
    ...orbiter,
  },
  Globe: { Manipulator: GlobeManipulator, summary: 'Spin the built-in Earth, and zoom to the street.' },
  Walk: { Manipulator: WalkManipulator, summary: 'Go on foot, through doors and up stairs.', ...traveller },
  FirstPerson: {
    Manipulator: FirstPersonManipulator,
    summary: 'Look about, and float where you look.',
    osg: osg.osgFirstPerson,
    ...traveller,
    ...flier,
  },
  Flight: {
    Manipulator: FlightManipulator,
    summary: 'Fly, and bank into the turns.',
    osg: osg.osgFlight,
    ...traveller,
    ...flier,
  },
  Drive: {
    Manipulator: DriveManipulator,
    summary: 'Follow the ground, and stop at walls.',
    osg: osg.osgDrive,
    ...traveller,
  },
  UFO: { Manipulator: UFOManipulator, summary: 'Hover and glide above the ground.', osg: osg.osgUFO, ...traveller },
  NodeTracker: {
    Manipulator: NodeTrackerManipulator,
    summary: 'Follow a moving object. Click one to start.',
    osg: osg.osgNodeTracker,
    collides: true,
    lockable: true,
  },
  CameraViewSwitch: {
    Manipulator: CameraViewSwitchManipulator,
    summary: 'Look through the model’s own cameras.',
    osg: osg.osgCameraViewSwitch,
    carried: true,
  },
  AnimationPath: {
    Manipulator: AnimationPathManipulator,
    summary: 'Play a tour, a recording or a .path file.',
    osg: osg.osgAnimationPath,
    carried: true,
  },
  KeySwitch: {
    Manipulator: KeySwitchManipulator,
    summary: 'Seven manipulators in one, on the keys 1 to 7.',
    osg: osg.osgKeySwitch,
  },
};

/** The manipulators on the keys 1 to 7, as in osgviewer. */
export const numbered: readonly KindName[] = [
  'Trackball',
  'Flight',
  'Drive',
  'Terrain',
  'Orbit',
  'FirstPerson',
  'Spherical',
];

/** The manipulator that was chosen and, if that is KeySwitch, its active member. */
interface Choice {
  readonly manipulator: KindName;
  readonly member: number;
}

/** The name of the kind that has the camera. */
export function kindNameOf({ manipulator, member }: Choice): KindName {
  return manipulator === 'KeySwitch' ? numbered[member]! : manipulator;
}

export function kindOf(choice: Choice): Kind {
  return kinds[kindNameOf(choice)];
}

/** With OpenSceneGraph's feel, NodeTracker takes a pose in its object's frame, and only a matrix in the world's. */
export function takesLocalPoses({ manipulator, input }: { manipulator: KindName; input: string }): boolean {
  return manipulator === 'NodeTracker' && input === 'osg';
}
