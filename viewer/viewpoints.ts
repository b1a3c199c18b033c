// BCF viewpoints. A model's units are taken to be metres, and BCF's Z to be the viewer's up.
import { planesOf, restoreViewpoint, saveViewpoint, type Viewpoint, writeViewpoint } from 'plumbcam/bcf';
import { type Cut, mostCuts } from './state.js';
import type { Viewer } from './Viewer.js';

/** Takes a viewpoint's projection, clipping planes and camera. What cannot be taken adds a warning. */
export function showViewpoint(viewer: Viewer, viewpoint: Viewpoint, glides: boolean, warnings: unknown[]): void {
  const { view, content, settings } = viewer;
  if (content.planet) {
    warnings.push('A viewpoint has no place on the Earth. Open the model that it was saved with.');
    return;
  }
  const cuts = planesOf(view, viewpoint).map(({ normal, constant }): Cut => [...normal, constant]);
  if (cuts.length > mostCuts) warnings.push(`Only ${mostCuts} of the viewpoint’s ${cuts.length} planes cut the model.`);
  viewer.change({
    // The other manipulators and these switches would not let the camera take every pose.
    manipulator: settings.manipulator === 'Trackball' ? 'Trackball' : 'Orbit',
    stayAbove: false,
    collide: false,
    autoRotate: false,
    orthographic: viewpoint.orthographic,
    section: cuts.slice(0, mostCuts),
  });
  void restoreViewpoint(view, viewpoint, glides ? view.transition : null);
}

/** The present view and its section planes, as the text of a `.bcfv` file. */
export function viewpointOf({ view, settings }: Viewer): string {
  const planes = settings.section.map(([x, y, z, constant]) => ({ normal: { x, y, z }, constant }));
  return writeViewpoint(saveViewpoint(view, { planes }));
}
