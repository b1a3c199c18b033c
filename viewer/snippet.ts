import { matrixOf, parseView, type Pose, type StandardManipulator } from 'plumbcam';
import { inputPresets } from './inputPresets.js';
import { type KindName, kindNameOf, kindOf, kinds, numbered, takesLocalPoses } from './kinds.js';
import { Program } from './Program.js';
import type { State } from './state.js';
import { tourLeg, type Viewer } from './Viewer.js';

/** Adds the lines for some of a state. The viewer gives what the state only names: the scene and the path. */
type Part = (program: Program, state: State, viewer: Viewer) => void;

const list = (values: readonly number[], decimals: number): string =>
  `[${values.map((value) => Number(value.toFixed(decimals))).join(', ')}]`;

/** A pose's fields, to a hundred-thousandth of its distance. */
function fieldsOf({ eye, rotation, distance, fov }: Pose): string {
  const decimals = Math.min(20, Math.max(0, 5 - Math.floor(Math.log10(distance))));
  const lens = fov ? `, fov: ${Number(fov.toPrecision(6))}` : '';
  return `eye: ${list(eye, decimals)}, rotation: ${list(rotation, 6)}, distance: ${Number(distance.toPrecision(6))}${lens}`;
}

const addSupplies: Part = (program, { scene, orthographic, stereo, edges }) => {
  const camera = orthographic ? 'an OrthographicCamera' : 'a PerspectiveCamera';
  // JSON leaves these two in a name, and they would end the comment.
  const name = JSON.stringify(scene).replace(/[\u2028\u2029]/g, ' ');
  program.add(`// You supply renderer, scene, camera (${camera}) and model (${name}).`);
  if (stereo) program.add('// For red and cyan stereo, draw with three.js’s AnaglyphEffect.');
  if (edges) program.add('// For edges like the viewer’s, add three.js’s EdgesGeometry to the model.');
};

const addSection: Part = (program, { section }) => {
  if (!section.length) return;
  const [Plane, Vector3] = [program.use('Plane', 'three'), program.use('Vector3', 'three')];
  const planes = section.map(([x, y, z, constant]) => `new ${Plane}(new ${Vector3}(${x}, ${y}, ${z}), ${constant})`);
  program.add(`renderer.clippingPlanes = [${planes.join(', ')}];`);
};

const addAnimation: Part = (program, { clip, clipTime, animating }, { animator, content }) => {
  const clips = animator.choices[clip]?.clips ?? [];
  if (!clips.length) return;
  const places = clips.map((each) => content.clips.indexOf(each));
  program.add(
    '// With glTF, first set model.animations = gltf.animations.',
    `const mixer = new ${program.use('AnimationMixer', 'three')}(model);`,
    `for (const clip of model.animations.filter((_, i) => [${places.join(', ')}].includes(i))) mixer.clipAction(clip).play();`,
    `mixer.setTime(${clipTime});`,
  );
  if (!animating) return;
  program.add('let lastTime = NaN;');
  program.addToFrame('mixer.update((time - lastTime) / 1000 || 0);', 'lastTime = time;');
};

const addView: Part = (program, { up, section }, { content }) => {
  const options = ['scene: model'];
  if (section.length) options.push('renderer');
  if (content.planet) {
    options[0] = `scene: ${program.use('withEllipsoid')}(${program.use('sceneDataOf', 'plumbcam/three')}(model))`;
    options.push(`coordinateFrame: ${program.use('ellipsoidFrame')}()`);
  } else {
    program.add(`camera.up.set(${up === 'y' ? '0, 1, 0' : '0, 0, 1'});`);
  }
  const createView = program.use('createView', 'plumbcam/three');
  program.add(`const view = ${createView}(camera, renderer.domElement, { ${options.join(', ')} });`);
  program.add(`view.clipping = ${program.use('clipToScene')};`);
};

const addPath: Part = (program, { manipulator }, { ownPath, tourStops }) => {
  if (manipulator !== 'AnimationPath') return;
  const keys = ownPath?.path.keys;
  if (!keys) {
    const options = `{ closed: true, duration: ${tourLeg * tourStops.length} }`;
    program.add(
      'const path = ' + `${program.use('tour')}(view, [`,
      ...tourStops.map((stop) => `  { ${fieldsOf(stop)} },`),
      `], ${options});`,
    );
  } else if (keys[0]!.distance) {
    // A recording knows its distances and lenses, which a .path file would lose.
    const rows = keys.map((key) => `  { time: ${key.time}, ${fieldsOf(key as Pose)} },`);
    program.add(`const path = new ${program.use('AnimationPath')}([`, rows.join('\n'), ']);');
  } else {
    program.add(`const path = ${program.use('readPath')}(await (await fetch('camera.path')).text());`);
  }
};

/** The expression that makes a manipulator of one kind. */
function creationOf(name: KindName, program: Program, state: State, viewer: Viewer): string {
  const { input, locked } = state;
  const { Manipulator, osg, orbits } = kinds[name];
  const preset = input === 'osg' && osg;
  const options: string[] = [];
  if (preset) options.push(`...${program.use(`osg${name}`, 'plumbcam/osg')}`);
  if (orbits && inputPresets[input]?.bindings) options.push(`bindings: ${program.use(`${input}Bindings`)}`);
  if (locked !== null && name === kindNameOf(state)) {
    const usual = new Manipulator((preset || {}) as never) as StandardManipulator;
    if (locked !== usual.verticalAxisFixed) options.push(`verticalAxisFixed: ${locked}`);
  }
  if (name === 'Walk') options.push(`eyeHeight: ${state.eyeHeight}`);
  if (name === 'AnimationPath') options.push('path');
  if (name === 'NodeTracker') {
    options.push(`trackNode: model.getObjectByName(${JSON.stringify(viewer.animator.movers[state.mover]!.name)})`);
  }
  if (name === 'KeySwitch') {
    const members = numbered.map((member) => `  { manipulator: ${creationOf(member, program, state, viewer)} },`);
    program.add('const members = [', ...members, '];');
    options.push('members');
  }
  return `new ${program.use(`${name}Manipulator`)}(${options.length ? `{ ${options.join(', ')} }` : ''})`;
}

const addManipulator: Part = (program, state, viewer) => {
  const { manipulator: name, turnAboutPointer } = state;
  program.add(`const manipulator = ${creationOf(name, program, state, viewer)};`);
  if (name === 'KeySwitch') program.add(`manipulator.select(${state.member});`);
  const rebind = (orbit: string): string[] => [
    `${orbit}.bindings = ${orbit}.bindings.map((binding) =>`,
    "  binding.on === 'drag' && binding.action === 'turn' ? { ...binding, about: 'pointer' } : binding,",
    ');',
  ];
  if (turnAboutPointer && name === 'KeySwitch') {
    const body = ["if (member.turnsAbout === 'eye') continue;", ...rebind('member')];
    program.add('for (const { manipulator: member } of members) {', ...body.map((line) => `  ${line}`), '}');
  } else if (turnAboutPointer && kinds[name].orbits) {
    program.add(...rebind('manipulator'));
  }
  program.add('view.setCameraManipulator(manipulator);');
};

const addSwitches: Part = (program, state) => {
  const { orbits, collides } = kindOf(state);
  if (orbits && state.stayAbove) program.add(`view.constraints.push(${program.use('limits')}({ minElevation: 0 }));`);
  if (collides && state.collide) program.add(`view.constraints.push(${program.use('collision')}());`);
  if (orbits && state.autoRotate) program.add(`${program.use('autoRotate')}(view);`);
};

const addPose: Part = (program, state) => {
  const saved = parseView(state.view);
  // With its field of view, a pose gives the same picture through any camera.
  const fov = saved.fov ?? 2 * Math.atan(saved.lensHeight / 2);
  program.add(`view.setPose({ ${fieldsOf({ ...saved, fov })} }, null);`);
  if (takesLocalPoses(state)) program.add(`manipulator.setByMatrix(${list(Array.from(matrixOf([], saved)), 9)});`);
};

const addPlace: Part = (program, { manipulator, camera, pathTime, pathSpeed, pathPaused }) => {
  if (manipulator === 'CameraViewSwitch') program.add(`manipulator.index = ${camera};`);
  if (manipulator !== 'AnimationPath') return;
  program.add(`manipulator.time = path.startTime + ${pathTime};`);
  if (pathSpeed !== 1) program.add(`manipulator.timeScale = ${pathSpeed};`);
  if (pathPaused) program.add('manipulator.paused = true;');
};

/** The part that writes each field of the state, in the program's order. The type lets no field be forgotten. */
const parts: Record<keyof State, Part> = {
  scene: addSupplies,
  orthographic: addSupplies,
  stereo: addSupplies,
  edges: addSupplies,
  section: addSection,
  clip: addAnimation,
  clipTime: addAnimation,
  animating: addAnimation,
  up: addView,
  path: addPath,
  manipulator: addManipulator,
  input: addManipulator,
  locked: addManipulator,
  turnAboutPointer: addManipulator,
  eyeHeight: addManipulator,
  mover: addManipulator,
  member: addManipulator,
  stayAbove: addSwitches,
  collide: addSwitches,
  autoRotate: addSwitches,
  view: addPose,
  camera: addPlace,
  pathTime: addPlace,
  pathSpeed: addPlace,
  pathPaused: addPlace,
};

/** A program that gives a three.js app the viewer's present state. It is both JavaScript and TypeScript. */
export function snippetOf(viewer: Viewer): string {
  const { state } = viewer;
  const program = new Program();
  for (const add of new Set(Object.values(parts))) add(program, state, viewer);
  program.addToFrame('view.frame(time);', 'renderer.render(scene, camera);');
  return program.toString();
}
