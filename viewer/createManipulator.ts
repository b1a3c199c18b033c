import {
  type AnimationPath,
  type Binding,
  type CameraManipulator,
  KeySwitchManipulator,
  type Pathfinder,
  StandardManipulator,
  type View,
  WalkManipulator,
} from 'plumbcam';
import { nodeOf } from 'plumbcam/three';
import type { Object3D } from 'three';
import { framingPose, threeQuarters } from './framing.js';
import { inputPresets } from './inputPresets.js';
import { type KindName, kinds, numbered } from './kinds.js';
import type { Content } from './scenes/content.js';
import type { Settings } from './state.js';

/** What a manipulator is made for. */
export interface Setup {
  readonly view: View;
  readonly content: Content;
  readonly animator: { readonly movers: readonly Object3D[] };
  readonly path: AnimationPath;
}

const pathfinders = new WeakMap<Content, Promise<Pathfinder>>();

const aboutPointer = (binding: Binding): Binding =>
  binding.on === 'drag' && binding.action === 'turn' ? { ...binding, about: 'pointer' } : binding;

/** Until the pathfinder has come, and if it never does, a tap takes the straight way. */
function lendPathfinder(walk: WalkManipulator, content: Content, { up, eyeHeight }: Settings): void {
  const build = async (): Promise<Pathfinder> => {
    const { pathfinderOf } = await import('plumbcam/three/navmesh');
    return pathfinderOf(content.model, { eyeHeight, up: up === 'y' ? [0, 1, 0] : [0, 0, 1] });
  };
  if (!pathfinders.has(content)) pathfinders.set(content, build());
  pathfinders.get(content)!.then((pathfinder) => (walk.pathfinder = pathfinder), console.warn);
}

/** What a kind needs to know of the scene. */
function sceneOptions(setup: Setup, settings: Settings, name: KindName): object {
  switch (name) {
    case 'Walk':
      return { eyeHeight: settings.eyeHeight };
    case 'NodeTracker':
      // The Earth is drawn about another origin, so a node must not be read during the render.
      return { trackNode: { ...nodeOf(setup.animator.movers[settings.mover]!), watch: undefined } };
    case 'AnimationPath':
      return { path: setup.path };
    case 'KeySwitch':
      return { members: numbered.map((member) => ({ manipulator: createManipulator(setup, settings, member) })) };
    default:
      return {};
  }
}

/** A manipulator for a scene and some settings. */
export function createManipulator(
  setup: Setup,
  settings: Settings,
  name: KindName = settings.manipulator,
): CameraManipulator {
  const { view, content } = setup;
  const { Manipulator, osg, free, orbits } = kinds[name];
  const home = content.homes?.[name];
  const automaticHome = () => home ?? framingPose(view, content.model, threeQuarters(view));
  const manipulator = new Manipulator({
    // The model is whole from the start. A section plane that leaves little of it must not move the camera.
    framesLateModels: false,
    ...((home ?? free) && { automaticHome }),
    ...(orbits && { bindings: inputPresets[settings.input]?.bindings }),
    ...(settings.input === 'osg' && osg),
    ...sceneOptions(setup, settings, name),
  } as never);
  if (orbits && settings.turnAboutPointer && manipulator instanceof StandardManipulator) {
    manipulator.bindings = manipulator.bindings.map(aboutPointer);
  }
  if (manipulator instanceof KeySwitchManipulator) manipulator.select(settings.member);
  if (manipulator instanceof WalkManipulator) lendPathfinder(manipulator, content, settings);
  return manipulator;
}
