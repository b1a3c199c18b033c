// The parts of an app that share a View with the harness: its camera, its scene, a linked View and what is followed.
import {
  follow,
  glide,
  linkViews,
  OrbitManipulator,
  View,
  type CameraPort,
  type CameraState,
  type Lens,
  type Observer,
  type Pose,
  type SceneChange,
  type SceneData,
} from 'plumbcam';
import { Driver } from 'plumbcam/testing';
import { copyLens, createLens, heightOfFov, setLensHeight } from '../../src/math/lens.js';
import { nodeAt, yard } from '../support/manipulators.js';
import { box, placed } from '../support/scenes.js';

/** What a listener or a scene throws on purpose. Any other error is a fault. */
export const MISHAP = new Error('a planned mishap');

export const SCENES: Record<string, SceneData | null> = {
  none: null,
  empty: { getBound: () => false },
  point: box([1, 2, 3], [1, 2, 3]),
  tiny: placed(yard, { scale: 1e-5 }).scene,
  far: placed(yard, { offset: [4e6, -3e6, 4e6] }).scene,
  NaN: {
    getBound: (out) => !!Object.assign(out, { radius: NaN }),
    intersect: (out) => !!out.point.fill(NaN),
  },
};

const LENSES: Record<string, Partial<Lens>> = {
  perspective: {},
  orthographic: { orthographic: true },
  narrow: { left: -1e-3, right: 1e-3, bottom: -1e-3, top: 1e-3 },
  offCenter: { left: 0.1, right: 2 },
  NaN: { left: NaN, right: NaN },
};

/** A camera that the app may write to as well. */
export class AppCamera implements CameraPort {
  lens = createLens(4 / 3);
  place: Pick<CameraState, 'eye' | 'rotation' | 'height'> = { eye: [0, -1, 0], rotation: [0.6, 0, 0, 0.8], height: 1 };

  setLens(name: string): this {
    this.lens = { ...createLens(4 / 3), ...LENSES[name] };
    return this;
  }

  readLens(out: Lens) {
    const height = out.top - out.bottom;
    copyLens(out, this.lens);
    if (out.orthographic) setLensHeight(out, height);
  }

  readPose(out: CameraState) {
    Object.assign(out.eye, this.place.eye);
    Object.assign(out.rotation, this.place.rotation);
    out.height = this.place.height;
  }

  write({ rendered: { eye, rotation, height, fov } }: View) {
    this.place = { eye: [...eye], rotation: [...rotation], height };
    if (fov !== undefined) setLensHeight(this.lens, heightOfFov(fov));
  }
}

/** The scenes that a View is given. Their contents can change under it, and a query can be made to throw. */
export class Scenery {
  /** How many queries are left before one throws. */
  fuse = Infinity;
  #contents: SceneData | null = null;
  #observer: Observer | undefined;

  open(contents: SceneData | null): SceneData | null {
    this.#contents = contents;
    return (
      contents && {
        getBound: (out) => !!this.#query()?.getBound(out),
        intersect: contents.intersect && ((...query) => !!this.#query()?.intersect?.(...query)),
        observe: (observer) => {
          this.#observer = observer;
          return () => (this.#observer = undefined);
        },
      }
    );
  }

  refill(contents: SceneData | null, notice: SceneChange | 'none') {
    this.#contents = contents;
    if (notice !== 'none') this.#observer?.changed(notice);
  }

  #query() {
    if (this.fuse-- > 0) return this.#contents;
    this.fuse = Infinity;
    throw MISHAP;
  }
}

/** A second View, linked to the first and drawn after each of its frames. */
export function linkTo(view: View, lens: string) {
  const { coordinateFrame } = view;
  const other = new View({ camera: new AppCamera().setLens(lens), coordinateFrame, transition: glide() });
  other.setCameraManipulator(new OrbitManipulator());
  const driver = new Driver(other);
  const unlink = linkViews(view, other);
  const stopDrawing = view.on('frame', () => driver.advance(1 / 60));
  return {
    driver,
    end() {
      unlink();
      stopDrawing();
      other.dispose();
    },
  };
}

export function followNode(view: View, pose: Pose, how: string) {
  const node = nodeAt(pose);
  if (how === 'rigid') return follow(view, node, { positionTime: 0, heightTime: 0, headingTime: 0 });
  return follow(view, how === 'several' ? [node, nodeAt({ ...pose, eye: [-9, 3, 1] })] : node);
}
