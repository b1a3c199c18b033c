import { StandardManipulator } from 'plumbcam';
import { kinds, numbered } from './kinds.js';
import { inputPresets } from './settings.js';
import type { Viewer } from './Viewer.js';

/** The lines of a program, and the names that they import. */
class Program {
  readonly #imports = new Map<string, Set<string>>();
  readonly #lines: string[] = [];

  use(name: string, from = 'plumbcam'): string {
    this.#imports.set(from, (this.#imports.get(from) ?? new Set<string>()).add(name));
    return name;
  }

  add(...lines: string[]): void {
    this.#lines.push(...lines);
  }

  toString(): string {
    const imports = [...this.#imports].map(
      ([from, names]) => `import { ${[...names].sort().join(', ')} } from '${from}';`,
    );
    return [...imports, '', ...this.#lines, ''].join('\n');
  }
}

const list = (values: readonly number[], decimals: number): string =>
  `[${values.map((value) => Number(value.toFixed(decimals))).join(', ')}]`;

/** The options that the viewer's manipulator was given, as source text. */
function optionsOf(program: Program, viewer: Viewer): string[] {
  const { settings, animator } = viewer;
  const { manipulator: name, input } = settings;
  const { osg, orbits } = kinds[name];
  const options: string[] = [];
  const preset = (kind: string) => program.use(`osg${kind}`, 'plumbcam/osg');
  if (input === 'osg' && (osg ?? name === 'KeySwitch')) options.push(`...${preset(name)}`);
  if (orbits && inputPresets[input]?.bindings) options.push(`bindings: ${program.use(`${input}Bindings`)}`);

  if (name === 'Walk') options.push(`eyeHeight: ${settings.eyeHeight}`);
  if (name === 'NodeTracker') {
    const target = JSON.stringify((animator.movers[settings.mover] ?? animator.movers[0]!).name);
    program.add(`const target = model.getObjectByName(${target}) ?? model;`);
    options.push(`trackNode: ${program.use('nodeOf', 'plumbcam/three')}(target)`);
  }
  if (name === 'AnimationPath') {
    program.add(`const path = ${program.use('readPath')}(await (await fetch('camera.path')).text());`);
    options.push('path');
  }
  if (name === 'KeySwitch' && input === 'osg') {
    const members = numbered.map(
      (kind) => `  { manipulator: new ${program.use(`${kind}Manipulator`)}(${preset(kind)}) },`,
    );
    program.add('const members = [', ...members, '];');
    options.push('members');
  }
  return options;
}

function addManipulator(program: Program, viewer: Viewer): void {
  const { settings, manipulator } = viewer;
  const name = settings.manipulator;
  const { orbits, lockable } = kinds[name];
  const options = optionsOf(program, viewer);
  if (lockable && settings.locked !== null && manipulator instanceof StandardManipulator) {
    options.push(`verticalAxisFixed: ${manipulator.verticalAxisFixed}`);
  }
  const argument = options.length ? `{ ${options.join(', ')} }` : '';
  program.add(`const manipulator = new ${program.use(`${name}Manipulator`)}(${argument});`);
  if (orbits && settings.turnAboutPointer) {
    program.add(
      'manipulator.bindings = manipulator.bindings.map((binding) =>',
      "  binding.on === 'drag' && binding.action === 'turn' ? { ...binding, about: 'pointer' } : binding,",
      ');',
    );
  }
  program.add('view.setCameraManipulator(manipulator);');
  if (name === 'KeySwitch') program.add(`manipulator.select(${numbered.indexOf(viewer.kindName)});`);
  if (name === 'CameraViewSwitch') program.add(`manipulator.index = ${settings.camera};`);
}

/** A program that gives a three.js app the viewer's present set-up and view. It is both JavaScript and TypeScript. */
export function snippetOf(viewer: Viewer): string {
  const { settings, view, content, kind } = viewer;
  const program = new Program();
  const collides = settings.collide && viewer.canCollide;
  const frame = content.coordinateFrame ? `, coordinateFrame: ${program.use('ellipsoidFrame')}()` : '';
  const camera =
    'fov' in viewer.camera ? `a PerspectiveCamera, fov ${Math.round(viewer.camera.fov)}` : 'an OrthographicCamera';
  program.add(`// You supply renderer, scene, model and camera (${camera}).`);
  if (!frame) program.add(`camera.up.set(${settings.up === 'y' ? '0, 1, 0' : '0, 0, 1'});`);
  const createView = program.use('createView', 'plumbcam/three');
  program.add(`const view = ${createView}(camera, renderer.domElement, { scene: model${frame} });`);
  if (settings.manipulator !== 'Globe') program.add(`view.clipping = ${program.use('clipToScene')};`);
  addManipulator(program, viewer);

  if (kind.orbits && settings.stayAbove)
    program.add(`view.constraints.push(${program.use('limits')}({ minElevation: 0 }));`);
  if (collides) program.add(`view.constraints.push(${program.use('collision')}());`);
  if (kind.orbits && settings.autoRotate) program.add(`${program.use('autoRotate')}(view);`);
  if (!['AnimationPath', 'CameraViewSwitch'].includes(settings.manipulator)) {
    const { eye, rotation, distance } = view.pose;
    const decimals = Math.min(20, Math.max(0, 5 - Math.floor(Math.log10(distance))));
    const pose = `eye: ${list(eye, decimals)}, rotation: ${list(rotation, 6)}, distance: ${Number(distance.toPrecision(6))}`;
    program.add(`view.setPose({ ${pose} }, null);`);
  }
  program.add(
    '',
    'renderer.setAnimationLoop((time) => {',
    '  view.frame(time);',
    '  renderer.render(scene, camera);',
    '});',
  );
  return program.toString();
}
