import type { CoordinateFrame, Pose, SceneData } from 'plumbcam';
import { sceneDataOf } from 'plumbcam/three';
import { type AnimationClip, Box3, type Camera, type Matrix4, type Object3D, Vector3 } from 'three';
import type { Model } from '../files/index.js';
import type { KindName } from '../kinds.js';
import type { Settings } from '../settings.js';

/** What the viewer shows: a model, the town or the Earth. */
export interface Content {
  name: string;
  /** All that is drawn. */
  root: Object3D;
  /** What is framed and picked. */
  model: Object3D;
  scene: SceneData;
  triangles: number;
  points: number;
  clips: readonly AnimationClip[];
  cameras: readonly Camera[];
  /** The settings that suit it. */
  settings: Partial<Settings>;
  /** Whether it brings its own light. */
  lit?: boolean;
  /** The poses of its tour. Without any, the tour circles it. */
  tour?: readonly Pose[];
  /** Homes that suit it better than the manipulators' own. */
  homes?: Partial<Record<KindName, Pose>>;
  /** For a planet, which has no single up axis. */
  coordinateFrame?: CoordinateFrame;
  /** A frame near what is seen, for content far from the origin. */
  drawingFrame?: Matrix4;
  /** Frees it. The built-in scenes are kept. */
  dispose?(): void;
}

/** A file does not say what its units are. One too small to hold a person gets a walker to its own scale. */
function guessEyeHeight(object: Object3D): number {
  const size = new Box3().setFromObject(object).getSize(new Vector3()).length();
  return size > 0 && size < 6 ? Number((size / 25).toPrecision(2)) : 1.7;
}

/** A loaded model as content. */
export function contentOf(model: Model): Content {
  const { name, object, triangles, points, animations, cameras, up } = model;
  return {
    name,
    root: object,
    model: object,
    scene: sceneDataOf(object),
    triangles,
    points,
    clips: animations,
    cameras,
    settings: { up, eyeHeight: guessEyeHeight(object) },
    dispose: () => model.dispose(),
  };
}
