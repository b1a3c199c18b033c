// A walker in a whole scene on an engine, through `createView` with no options. Y is up, and north is -Z.
import { lookAt, WalkManipulator, type CameraManipulator, type Vec3 } from 'plumbcam';
import { Driver } from 'plumbcam/testing';

export const UP: Vec3 = [0, 1, 0];

export function stroll<M extends CameraManipulator = WalkManipulator>(
  kit,
  walker = new WalkManipulator() as unknown as M,
) {
  const view = kit.createView(kit.camera, null, { scene: kit.scene });
  view.setCameraManipulator(walker);
  const driver = new Driver(view);
  return {
    view,
    walker,
    driver,
    eye: (): Vec3 => [...view.pose.eye] as Vec3,
    /** The near and far planes that the engine's camera has. */
    planes: () => [kit.camera.near ?? kit.camera.minZ, kit.camera.far ?? kit.camera.maxZ],
    standAt(eye: Vec3, center: Vec3 = [eye[0], eye[1], eye[2] - 1]) {
      void view.setPose(lookAt(eye, center, UP), null);
      driver.frame();
    },
    /** Runs an app's own loop, which moves its objects before each frame and tells the View nothing. */
    animate(seconds: number, move: (time: number) => unknown, afterFrame?: (time: number) => unknown) {
      const frames = Math.round(seconds * driver.frameRate);
      for (let frame = 1; frame <= frames; frame++) {
        move(frame / driver.frameRate);
        driver.advance(1 / driver.frameRate);
        afterFrame?.(frame / driver.frameRate);
      }
    },
  };
}
