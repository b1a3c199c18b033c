import type { CoordinateFrame, Pose, SceneData } from 'plumbcam';
import { type AnimationClip, Box3, type Camera, type Matrix4, type Object3D, Vector3 } from 'three';
import { materialsOf, texturesOf } from '../files/drawables.js';
import type { Model } from '../files/index.js';
import type { KindName } from '../kinds.js';
import type { Settings } from '../state.js';

/** What the viewer shows: a model, the town or the Earth. */
export interface Content {
  name: string;
  /** Its name in an address. That lists even the files that could not be read, so it holds once they are mended. */
  source: string;
  /** All that is drawn. */
  root: Object3D;
  /** What is framed and picked. */
  model: Object3D;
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
  /** A planet has no single up axis, has a ground of its own, and is drawn in a frame near what is seen. */
  planet?: { frame: CoordinateFrame; scene: SceneData; drawingFrame: Matrix4 };
  /** Frees it. The built-in scenes are kept. */
  dispose?(): void;
}

/** A file does not say what its units are. One too small to hold a person gets a walker to its own scale. */
function guessEyeHeight(object: Object3D): number {
  const size = new Box3().setFromObject(object).getSize(new Vector3()).length();
  return size > 0 && size < 6 ? Number((size / 25).toPrecision(2)) : 1.7;
}

/** A loaded model as content. */
export function contentOf(model: Model, source: string): Content {
  const { name, object, triangles, points, animations, cameras, up } = model;
  const isPlain = !points && materialsOf(object).every((material) => !texturesOf(material).length);
  return {
    name,
    source,
    root: object,
    model: object,
    triangles,
    points,
    clips: animations,
    cameras,
    settings: { up, eyeHeight: guessEyeHeight(object), edges: isPlain && triangles > 0 },
    dispose: () => model.dispose(),
  };
}
