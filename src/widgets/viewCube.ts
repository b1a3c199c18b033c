import { turnBy } from '../controls/commands.js';
import type { Side } from '../framing/fit.js';
import { slopOf } from '../input/Taps.js';
import { conjugate, copyQuat, lerp, multiply } from '../math/algebra.js';
import { headingOf, orient } from '../math/coordinateFrame.js';
import { clonePose, placeCenter } from '../math/pose.js';
import { sameRotation } from '../math/rotation.js';
import { check, checkFunction } from '../model/checks.js';
import type { Transition } from '../model/transition.js';
import type { Pose, Quat, Vec3 } from '../model/types.js';
import { frameOf } from '../view/frameOf.js';
import { pivotOf } from '../view/levelling.js';
import { withDefaults } from '../view/options.js';
import type { View } from '../view/View.js';
import { addCube, addFacet, addHomeButton, CUBE_CSS, turnFacet } from './cubeDrawing.js';
import { cubePlaces, EIGHTH, nearestPlace, stepFrom, type CubePlace } from './cubePlaces.js';
import { createWidget, followPointer } from './widget.js';

/** The words on a view cube's faces, and the names of its home button and of the whole. */
export type ViewCubeLabels = Record<Side | 'home' | 'cube', string>;

/** How a view cube reads and moves. */
export interface ViewCubeOptions {
  /** In English by default. An edge or a corner is named by its faces. */
  labels?: Partial<ViewCubeLabels>;
  /** Gives the pose to go to, from the rotation that was picked. By default the center and the distance are kept. */
  poseFor?: (rotation: Quat) => Pose;
}

const ENGLISH: ViewCubeLabels = {
  front: 'Front',
  back: 'Back',
  left: 'Left',
  right: 'Right',
  top: 'Top',
  bottom: 'Bottom',
  home: 'Home',
  cube: 'View cube',
};

/** Each arrow's steps to the right and up. */
const ARROWS = new Map<string, [number, number]>([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, 1]],
  ['ArrowDown', [0, -1]],
]);
/** In radians, for a drag across the whole cube. Its near side then keeps pace with the pointer. */
const DRAG_RATE = 2.4;

const pivot: Vec3 = [0, 0, 0];

const turnsAbout = (view: View): 'center' | 'eye' => view.cameraManipulator?.turnsAbout ?? 'center';

/** The rotation on show, in the frame at the point that the camera turns about. */
function attitudeOf(out: Quat, view: View): Quat {
  frameOf(view)(out, pivotOf(pivot, view.pose, turnsAbout(view)));
  return multiply(out, conjugate(out, out), view.pose.rotation);
}

/** A transition circles the center, which would swing a walker round the room on the way. */
function onTheSpot(transition: Transition): Transition {
  const path: Transition['path'] = (out, from, to, progress, up) => {
    transition.path(out, from, to, progress, up);
    lerp(out.eye, from.eye, to.eye, progress);
  };
  return { ...transition, path };
}

function lookFrom(view: View, { elevation }: CubePlace, bearing: number, poseFor: ViewCubeOptions['poseFor']): void {
  const orbits = turnsAbout(view) === 'center';
  const pose = clonePose(view.goal);
  const point = pivotOf([0, 0, 0], pose, turnsAbout(view));
  orient(pose.rotation, frameOf(view), point, bearing * EIGHTH, elevation);
  if (orbits) placeCenter(pose, point);
  const { transition } = view;
  void view.setPose(poseFor?.(pose.rotation) ?? pose, orbits ? transition : transition && onTheSpot(transition));
}

/**
 * Adds a view cube to the top right of `parent`. A click on a face, an edge or a corner looks from there, and a drag
 * turns. It is one tab stop, within which the arrows go from place to place. Returns the function that removes it, as
 * disposing of the View does too.
 */
export function viewCube(view: View, parent: HTMLElement, options: ViewCubeOptions = {}): () => void {
  const { poseFor } = options;
  const labels = withDefaults(ENGLISH, options.labels ?? {});
  for (const [key, label] of Object.entries(labels)) {
    check(key in ENGLISH, "labels' keys", `among ${Object.keys(ENGLISH).join(', ')}`);
    check(typeof label === 'string' && label, `labels.${key}`, 'some text');
  }
  if (poseFor !== undefined) checkFunction(poseFor, 'poseFor');
  check(typeof view?.setPose === 'function', 'view', 'a View');

  const widget = createWidget(view, parent, 'view-cube', CUBE_CSS);
  const { root, listen } = widget;
  const group = root.appendChild(parent.ownerDocument.createElement('div'));
  group.role = 'toolbar';
  group.ariaLabel = labels.cube;
  listen(addHomeButton(group, labels.home), 'click', () => {
    if (view.enabled) void view.home();
  });

  const cube = addCube(group);
  const places = cubePlaces();
  const facets = places.map((place) => addFacet(cube, place, place.sides.map((side) => labels[side]).join(' ')));
  const facetOf = (place: CubePlace): SVGElement => facets[places.indexOf(place)]!;
  const go = (place: CubePlace, bearing: number): void => {
    if (view.enabled) lookFrom(view, place, bearing, poseFor);
  };

  let dragged = false;
  followPointer(widget, cube, (press) => {
    const perPixel = DRAG_RATE / cube.getBoundingClientRect().width;
    let last = press;
    dragged = false;
    return {
      move(event) {
        const right = event.clientX - last.clientX;
        const down = event.clientY - last.clientY;
        dragged ||= Math.hypot(right, down) > slopOf(event.pointerType);
        if (!dragged || !view.enabled) return;
        turnBy(view, -right * perPixel, down * perPixel);
        last = event;
      },
      end() {},
    };
  });

  for (const place of places) {
    // A click from a screen reader has no `detail`, and no press before it.
    listen(facetOf(place), 'click', ({ detail }: MouseEvent) => {
      if (!dragged || !detail) go(place, place.bearing);
    });
    listen(facetOf(place), 'keydown', (event: KeyboardEvent) => {
      const steps = ARROWS.get(event.key);
      const isModified = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
      if (isModified || !(steps || event.key === 'Enter' || event.key === ' ')) return;
      event.preventDefault();
      if (!steps) return go(place, place.bearing);
      const heading = headingOf(view.goal.rotation, frameOf(view), pivotOf(pivot, view.goal, turnsAbout(view)));
      const [next, bearing] = stepFrom(places, place, Math.round(heading / EIGHTH), ...steps);
      facetOf(next).focus({ preventScroll: true });
      go(next, bearing);
    });
  }

  const attitude: Quat = [0, 0, 0, 1];
  const drawn: Quat = [0, 0, 0, 0];
  let tabStop = facets[0]!;

  /** Tab enters the cube where it faces the user, and leaves it from wherever the focus is. */
  function moveTabStop(): void {
    const focused = cube.contains(root.activeElement) && (root.activeElement as SVGElement);
    tabStop.tabIndex = -1;
    tabStop = focused || facetOf(nearestPlace(places, attitude));
    tabStop.tabIndex = 0;
  }

  function draw(): void {
    if (group.classList.contains('disabled') === view.enabled) {
      group.classList.toggle('disabled', !view.enabled);
      group.ariaDisabled = String(!view.enabled);
    }
    if (sameRotation(attitudeOf(attitude, view), drawn)) return;
    copyQuat(drawn, attitude);
    for (let i = 0; i < places.length; i++) turnFacet(facets[i]!, places[i]!, attitude);
    moveTabStop();
  }

  listen(group, 'focusin focusout', moveTabStop);
  widget.undo.push(view.on('frame', draw));
  draw();
  return widget.detach;
}
