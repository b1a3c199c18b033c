import {
  type Binding,
  blenderBindings,
  fusionBindings,
  mapBindings,
  mayaBindings,
  onshapeBindings,
  type OrbitAction,
  revitBindings,
  solidWorksBindings,
  threeBindings,
  unityBindings,
} from 'plumbcam';

/** Each preset's key is the first word of its name in the library. `osg` changes every manipulator, not just bindings. */
export const inputPresets: Readonly<Record<string, { label: string; bindings?: readonly Binding<OrbitAction>[] }>> = {
  plumbcam: { label: 'plumbcam' },
  osg: { label: 'OpenSceneGraph' },
  three: { label: 'three.js', bindings: threeBindings },
  blender: { label: 'Blender', bindings: blenderBindings },
  maya: { label: 'Maya', bindings: mayaBindings },
  unity: { label: 'Unity', bindings: unityBindings },
  solidWorks: { label: 'SolidWorks', bindings: solidWorksBindings },
  fusion: { label: 'Fusion', bindings: fusionBindings },
  onshape: { label: 'Onshape', bindings: onshapeBindings },
  revit: { label: 'Revit', bindings: revitBindings },
  map: { label: 'Maps', bindings: mapBindings },
};
