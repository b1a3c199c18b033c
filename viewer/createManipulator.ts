import {
  type Binding,
  type CameraManipulator,
  centerOf,
  type HomePosition,
  type Pose,
  type SceneNode,
  StandardManipulator,
  upOf,
} from 'plumbcam';
import { osgKeySwitch } from 'plumbcam/osg';
import { nodeOf } from 'plumbcam/three';
import type { Object3D } from 'three';
import { framingPose, outlineOf, threeQuarters } from './framing.js';
import { type KindName, kinds, numbered } from './kinds.js';
import { inputPresets } from './settings.js';
import type { Viewer } from './Viewer.js';

/** The viewer moves its scene before each frame, so a node need not watch for the render. */
const sceneNodeOf = (object: Object3D): SceneNode => ({ ...nodeOf(object), watch: undefined });

const homeAt = (pose: Pose): HomePosition => ({
  eye: pose.eye,
  center: centerOf([0, 0, 0], pose),
  up: upOf([0, 0, 0], pose.rotation),
});

const aboutPointer = (binding: Binding): Binding =>
  binding.on === 'drag' && binding.action === 'turn' ? { ...binding, about: 'pointer' } : binding;

/** What a kind needs to know of the scene. */
function sceneOptions(viewer: Viewer, name: KindName): object {
  const { content, settings, animator } = viewer;
  switch (name) {
    case 'Walk':
      return { eyeHeight: settings.eyeHeight };
    case 'NodeTracker':
      return { trackNode: sceneNodeOf(animator.movers[settings.mover] ?? animator.movers[0]!) };
    case 'CameraViewSwitch':
      return { viewpoints: content.cameras.map(sceneNodeOf) };
    case 'AnimationPath':
      return { path: viewer.path };
    case 'KeySwitch':
      return {
        ...(settings.input === 'osg' && osgKeySwitch),
        members: numbered.map((member) => ({ manipulator: createManipulator(viewer, member) })),
        onSwitch: () => viewer.change({ locked: null }),
      };
    default:
      return {};
  }
}

/** A manipulator for the viewer's present scene and settings. */
export function createManipulator(viewer: Viewer, name: KindName = viewer.settings.manipulator): CameraManipulator {
  const { view, content, settings } = viewer;
  const { Manipulator, osg, free, orbits, lockable } = kinds[name];
  const home = content.homes?.[name];
  const automaticHome = () => homeAt(home ?? framingPose(view, outlineOf(content.model), threeQuarters));
  const manipulator = new Manipulator({
    ...((home ?? free) && { automaticHome }),
    ...(orbits && { bindings: inputPresets[settings.input]?.bindings }),
    ...(settings.input === 'osg' && osg),
    ...(lockable && settings.locked !== null && { verticalAxisFixed: settings.locked }),
    ...sceneOptions(viewer, name),
  } as never);
  if (orbits && settings.turnAboutPointer && manipulator instanceof StandardManipulator) {
    manipulator.bindings = manipulator.bindings.map(aboutPointer);
  }
  return manipulator;
}
