import { webBindings } from '../manipulators/OrbitManipulator.js';
import { arrows, holdBindings, type Binding } from '../model/bindings.js';
import type { OrbitAction } from '../view/actions.js';

type Table = readonly Binding<OrbitAction>[];

const LEFT = 1;
const RIGHT = 2;
const MIDDLE = 4;

/** Puts a tool's own rows first. The fingers, pinches, keys and axes that they leave open work as in the defaults. */
function preset(rows: Table, pan: 'pan' | 'slide' = 'pan'): Table {
  const about = rows.find(({ on, action }) => on === 'drag' && action === 'turn')?.about;
  // Fingers count as buttons, so their rows must come before the mouse's.
  const fingers: Table = [
    ...rows.filter(({ touches }) => touches),
    { on: 'drag', touches: 1, action: 'turn', ...(about && { about }) },
    { on: 'drag', touches: 2, action: pan, about: 'pointer' },
    { on: 'doubletap', touches: 1, action: 'focus', about: 'pointer' },
  ];
  const rest = webBindings(pan).filter(({ on, code }) => code ?? on === 'pinch');
  return [...fingers, ...rows.filter(({ touches }) => !touches), ...rest];
}

/** A preset for a CAD tool: Alt with the left button stands in for a middle one, whose double click goes home. */
function cadPreset(rows: Table): Table {
  return preset([
    ...rows,
    { on: 'drag', buttons: LEFT, modifiers: { alt: true, shift: true }, action: 'pan', about: 'pointer' },
    { on: 'drag', buttons: LEFT, modifiers: { alt: true }, action: 'turn', about: 'pointer' },
    { on: 'doubletap', buttons: MIDDLE, action: 'home' },
  ]);
}

/** A preset with arrows that move the camera over the scene, and turn it with Shift. */
function panningPreset(rows: Table, pan: 'pan' | 'slide'): Table {
  return preset(
    [...rows, ...holdBindings('turn', arrows(0.4, 0.4), { shift: true }), ...holdBindings(pan, arrows(-1, -1))],
    pan,
  );
}

/** The habits of three.js's OrbitControls, whose zoom goes to the center. */
export const threeBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ panningPreset(
  [
    { on: 'drag', buttons: LEFT, modifiers: { shift: true }, action: 'pan' },
    { on: 'drag', buttons: LEFT, modifiers: { ctrl: true }, action: 'pan' },
    { on: 'drag', buttons: LEFT, modifiers: { meta: true }, action: 'pan' },
    { on: 'drag', buttons: LEFT, action: 'turn' },
    { on: 'drag', buttons: RIGHT, action: 'pan' },
    { on: 'drag', buttons: MIDDLE, action: 'zoom', gain: [0, -1.5] },
    { on: 'wheel', action: 'zoom', gain: [0, 0.05] },
    { on: 'pinch', action: 'zoom' },
  ],
  'pan',
);

/** Blender's habits, with its emulation of a middle button by Alt. */
export const blenderBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ preset([
  { on: 'drag', buttons: MIDDLE, modifiers: { shift: true }, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: MIDDLE, modifiers: { ctrl: true }, action: 'zoom', gain: [0, -1.5] },
  { on: 'drag', buttons: MIDDLE, action: 'turn' },
  { on: 'drag', buttons: LEFT, modifiers: { alt: true, shift: true }, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: LEFT, modifiers: { alt: true, ctrl: true }, action: 'zoom', gain: [0, -1.5] },
  { on: 'drag', buttons: LEFT, modifiers: { alt: true }, action: 'turn' },
  { on: 'wheel', device: 'trackpad', modifiers: { shift: true }, action: 'pan', gain: [-0.25, 0.33] },
  { on: 'wheel', device: 'trackpad', action: 'turn', gain: [-0.15, 0.2] },
  { on: 'wheel', action: 'zoom', gain: [0, 0.16] },
  // Steps of about 15°.
  { on: 'press', code: 'Numpad4', action: 'turn', gain: [0.055, 0] },
  { on: 'press', code: 'Numpad6', action: 'turn', gain: [-0.055, 0] },
  { on: 'press', code: 'Numpad8', action: 'turn', gain: [0, -0.083] },
  { on: 'press', code: 'Numpad2', action: 'turn', gain: [0, 0.083] },
  { on: 'press', code: 'NumpadDecimal', action: 'home' },
]);

/** Maya's habits: every drag takes Alt. */
export const mayaBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ preset([
  { on: 'drag', buttons: MIDDLE, modifiers: { alt: true }, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: LEFT, modifiers: { alt: true, shift: true }, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: LEFT, modifiers: { alt: true }, action: 'turn' },
  { on: 'drag', buttons: RIGHT, modifiers: { alt: true }, action: 'zoom', gain: [-1.5, 1.5] },
  { on: 'wheel', action: 'zoom', gain: [0, 0.16] },
  { on: 'press', code: 'KeyF', action: 'home' },
  { on: 'press', code: 'KeyA', action: 'home' },
]);

/** The habits of Unity's scene view, without its flying. */
export const unityBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ preset([
  { on: 'drag', buttons: MIDDLE, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: LEFT, modifiers: { alt: true, ctrl: true }, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: LEFT, modifiers: { alt: true, meta: true }, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: LEFT, modifiers: { alt: true }, action: 'turn' },
  { on: 'drag', buttons: RIGHT, modifiers: { alt: true }, action: 'zoom', gain: [-1.5, 1.5] },
  { on: 'wheel', action: 'zoom', gain: [0, 0.16] },
  { on: 'press', code: 'KeyF', action: 'home' },
]);

/** SolidWorks's habits: the wheel rolled forward zooms out. */
export const solidWorksBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ cadPreset([
  { on: 'drag', buttons: MIDDLE, modifiers: { ctrl: true }, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: MIDDLE, modifiers: { shift: true }, action: 'zoom', gain: [0, -1.5] },
  { on: 'drag', buttons: MIDDLE, action: 'turn', about: 'pointer' },
  { on: 'wheel', action: 'zoom', gain: [0, -0.16], about: 'pointer' },
  { on: 'press', code: 'KeyF', action: 'home' },
]);

/** Fusion's habits: the wheel rolled forward zooms out, and a two-finger scroll pans. */
export const fusionBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ cadPreset([
  { on: 'drag', buttons: MIDDLE, modifiers: { shift: true }, action: 'turn', about: 'pointer' },
  { on: 'drag', buttons: MIDDLE, action: 'pan', about: 'pointer' },
  { on: 'wheel', device: 'trackpad', modifiers: { shift: true }, action: 'turn', gain: [-0.15, 0.2] },
  { on: 'wheel', device: 'trackpad', action: 'pan', gain: [-0.25, 0.33] },
  { on: 'wheel', action: 'zoom', gain: [0, -0.16], about: 'pointer' },
]);

/** Onshape's habits: the right button turns. */
export const onshapeBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ cadPreset([
  { on: 'drag', buttons: RIGHT, modifiers: { ctrl: true }, action: 'pan', about: 'pointer' },
  { on: 'drag', buttons: RIGHT, action: 'turn', about: 'pointer' },
  { on: 'drag', buttons: MIDDLE, action: 'pan', about: 'pointer' },
  { on: 'wheel', action: 'zoom', gain: [0, 0.16], about: 'pointer' },
  { on: 'press', code: 'KeyF', action: 'home' },
]);

/** Revit's habits. */
export const revitBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ cadPreset([
  { on: 'drag', buttons: MIDDLE, modifiers: { shift: true }, action: 'turn', about: 'pointer' },
  { on: 'drag', buttons: MIDDLE, action: 'pan', about: 'pointer' },
  { on: 'wheel', action: 'zoom', gain: [0, 0.16], about: 'pointer' },
]);

/** The habits of map apps: a drag slides the ground, and a double click halves the distance. */
export const mapBindings: readonly Binding<OrbitAction>[] = /* @__PURE__ */ panningPreset(
  [
    { on: 'drag', touches: 1, action: 'slide', about: 'pointer' },
    { on: 'drag', touches: 3, action: 'turn' },
    { on: 'doubletap', touches: 1, action: 'zoom', gain: [0, -0.69], about: 'pointer' },
    { on: 'twist', action: 'twist', about: 'pointer' },
    { on: 'drag', buttons: RIGHT, action: 'turn' },
    { on: 'drag', buttons: LEFT, modifiers: { ctrl: true }, action: 'turn' },
    { on: 'drag', buttons: LEFT, action: 'slide', about: 'pointer' },
    { on: 'wheel', action: 'zoom', gain: [0, 0.16], about: 'pointer' },
    { on: 'doubletap', buttons: LEFT, action: 'zoom', gain: [0, -0.69], about: 'pointer' },
  ],
  'slide',
);
