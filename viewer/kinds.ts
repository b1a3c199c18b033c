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
}

const flier = { free: true, lockable: true };
const orbiter = { ...flier, orbits: true };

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
  Walk: { Manipulator: WalkManipulator, summary: 'Go on foot, through doors and up stairs.' },
  FirstPerson: {
    Manipulator: FirstPersonManipulator,
    summary: 'Look about, and float where you look.',
    osg: osg.osgFirstPerson,
    ...flier,
  },
  Flight: { Manipulator: FlightManipulator, summary: 'Fly, and bank into the turns.', osg: osg.osgFlight, ...flier },
  Drive: { Manipulator: DriveManipulator, summary: 'Follow the ground, and stop at walls.', osg: osg.osgDrive },
  UFO: { Manipulator: UFOManipulator, summary: 'Hover and glide above the ground.', osg: osg.osgUFO },
  NodeTracker: {
    Manipulator: NodeTrackerManipulator,
    summary: 'Follow a moving object. Click one to start.',
    osg: osg.osgNodeTracker,
    lockable: true,
  },
  CameraViewSwitch: {
    Manipulator: CameraViewSwitchManipulator,
    summary: 'Look through the model’s own cameras.',
    osg: osg.osgCameraViewSwitch,
  },
  AnimationPath: {
    Manipulator: AnimationPathManipulator,
    summary: 'Play a tour, a recording or a .path file.',
    osg: osg.osgAnimationPath,
  },
  KeySwitch: { Manipulator: KeySwitchManipulator, summary: 'Seven manipulators in one, on the keys 1 to 7.' },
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
