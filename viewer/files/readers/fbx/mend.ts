// What exporters write and FBXLoader would misread or fail on, put in the form that it reads.
import { Box3, Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { listed } from '../../problem.js';
import { childOf, floatsOf, type FbxRecord, type Value } from './records.js';

/** The properties of a material whose textures FBXLoader shows, and the ambient one, which repeats the diffuse. */
const shownMaps =
  /^((Diffuse|Displacement|Emissive|Reflection|Specular|Transparent|Ambient)Color|Bump|NormalMap|TransparencyFactor|Maya\|TEX_(ao|color|normal)_map)$/;

/** A file's objects, and the links between them. */
class Graph {
  readonly #objects: Map<Value | undefined, FbxRecord>;
  readonly #links = new Map<Value | undefined, FbxRecord[]>();

  constructor(objects: FbxRecord[], links: FbxRecord[]) {
    this.#objects = new Map(objects.map((object) => [object.values[0], object]));
    for (const link of links) {
      const parent = link.values[2];
      if (!this.#links.has(parent)) this.#links.set(parent, []);
      this.#links.get(parent)!.push(link);
    }
  }

  all(name: string): FbxRecord[] {
    return [...this.#objects.values()].filter((object) => object.name === name);
  }

  /** The objects called one of `names` that belong to `parent`, each with its link. */
  within(parent: FbxRecord, ...names: string[]): { object: FbxRecord; link: FbxRecord }[] {
    return (this.#links.get(parent.values[0]) ?? []).flatMap((link) => {
      const object = this.#objects.get(link.values[1]);
      return object && names.includes(object.name) ? { object, link } : [];
    });
  }
}

/**
 * Mends the `list` of a file's objects, and their links, in place. What cannot be shown becomes a warning.
 * Returns, by the ids of models, the transforms that their vertices must still be given.
 */
export function mend(list: FbxRecord, links: FbxRecord[], warnings: Set<string>): Map<Value, Matrix4> {
  // FBXLoader fails on an object that is linked to nothing. An image may be, and still be found by its name.
  const linked = new Set(links.flatMap(({ values }) => values.slice(1, 3)));
  const objects = list.children!.filter(
    ({ name, values }) => linked.has(values[0]!) || ['Video', 'Pose'].includes(name),
  );
  list.children = objects;
  const graph = new Graph(objects, links);
  for (const geometry of graph.all('Geometry')) {
    const kind = geometry.values[2] as string;
    if (!['Mesh', 'Shape', 'NurbsCurve'].includes(kind)) {
      warnings.add(`its ${kind} geometry is not shown`);
      objects.splice(objects.indexOf(geometry), 1);
    }
    for (const layer of geometry.children ?? []) mendLayer(layer);
  }
  for (const attribute of graph.all('NodeAttribute')) {
    if (propertyOf(attribute, 'CameraProjectionType')?.values[4] === 1)
      warnings.add('its orthographic cameras are left out');
  }
  // FBXLoader would cut an image's path at its last backslash.
  for (const { values } of graph.all('Video').flatMap((video) => video.children ?? [])) {
    if (typeof values[0] === 'string') values[0] = values[0].replaceAll('\\', '/');
  }
  for (const material of graph.all('Material')) mendMaterial(material, graph, warnings);
  return placeVertices(graph, warnings);
}

function propertyOf(object: FbxRecord, name: string): FbxRecord | undefined {
  return childOf(object, 'Properties70')?.children?.find(({ values }) => values[0] === name);
}

/** Some exporters say that a layer has indices and write none, or spell "ByVertice" rightly. */
function mendLayer(layer: FbxRecord): void {
  const [mapping, reference] = [childOf(layer, 'MappingInformationType'), childOf(layer, 'ReferenceInformationType')];
  if (!mapping || !reference || layer.name === 'LayerElementMaterial') return;
  if (mapping.values[0] === 'ByVertex') mapping.values = ['ByVertice'];
  reference.values = [layer.children!.some(({ name }) => name.endsWith('Index')) ? reference.values[0]! : 'Direct'];
}

function mendMaterial(material: FbxRecord, graph: Graph, warnings: Set<string>): void {
  if (!childOf(material, 'ShadingModel')) (material.children ??= []).push({ name: 'ShadingModel', values: ['phong'] });
  const unshown: string[] = [];
  for (const { object, link } of graph.within(material, 'Texture', 'LayeredTexture')) {
    const property = link.values[3] as string;
    if (/\|base_?color(_map)?$/i.test(property)) link.values[3] = 'DiffuseColor';
    else if (!shownMaps.test(property)) unshown.push(property.split('|').at(-1)!);
    if (graph.within(object, 'Texture').length > 1) warnings.add('only the first layer of a layered texture is shown');
    if (object.name === 'Texture' && !graph.within(object, 'Video').length) {
      warnings.add(`the texture "${object.values[1] as string}" is linked to no image, and is not shown`);
    }
  }
  if (unshown.length) warnings.add(`these textures are not shown: ${listed(unshown)}`);
}

/**
 * FBXLoader rounds vertices to float32, and bakes into a geometry the offset of the first model that uses it. So the
 * offsets, and the center of a far-off geometry, are taken out here. Skins and blend shapes need theirs left in.
 */
function placeVertices(graph: Graph, warnings: Set<string>): Map<Value, Matrix4> {
  const centers = new Map<FbxRecord, Vector3>();
  const transforms = new Map<Value, Matrix4>();
  for (const model of graph.all('Model').filter(({ values }) => values[2] === 'Mesh')) {
    const geometry = graph.within(model, 'Geometry').find(({ object }) => object.values[2] === 'Mesh')?.object;
    if (!geometry) model.values[2] = 'Null';
    else if (graph.within(geometry, 'Deformer').length) warnOfRounding(geometry, warnings);
    else {
      if (!centers.has(geometry)) centers.set(geometry, recenter(geometry));
      const transform = takeGeometricTransform(model).multiply(new Matrix4().makeTranslation(centers.get(geometry)!));
      if (!transform.equals(new Matrix4())) transforms.set(model.values[0]!, transform);
    }
  }
  return transforms;
}

function takeGeometricTransform(model: FbxRecord): Matrix4 {
  const take = (name: string, absent: number) => {
    const values = propertyOf(model, name)?.values.splice(4, 3, absent, absent, absent) as number[] | undefined;
    return new Vector3().fromArray(values ?? [absent, absent, absent]);
  };
  const angles = take('GeometricRotation', 0).multiplyScalar(MathUtils.DEG2RAD);
  const rotation = new Quaternion().setFromEuler(new Euler().setFromVector3(angles, 'ZYX'));
  return new Matrix4().compose(take('GeometricTranslation', 0), rotation, take('GeometricScaling', 1));
}

/** Moves a far-off geometry's vertices about their center, and returns how far they were. */
function recenter(geometry: FbxRecord): Vector3 {
  const record = childOf(geometry, 'Vertices');
  const coordinates = floatsOf(record?.values[0]);
  const box = new Box3().setFromArray(coordinates);
  const center = box.getCenter(new Vector3());
  if (!record || !(center.length() > 10 * box.getSize(new Vector3()).length())) return center.setScalar(0);
  record.values = [coordinates.map((value, at) => value - center.getComponent(at % 3))];
  return center;
}

function warnOfRounding(geometry: FbxRecord, warnings: Set<string>): void {
  const coordinates = floatsOf(childOf(geometry, 'Vertices')?.values[0]);
  const loss = coordinates.reduce((most, value) => Math.max(most, Math.abs(value - Math.fround(value))), 0);
  if (!(loss > 1e-5 * new Box3().setFromArray(coordinates).getSize(new Vector3()).length())) return;
  const name = geometry.values[1] as string;
  warnings.add(
    `the deformed mesh "${name}" is far from the origin, and its vertices are off by up to ${loss.toPrecision(2)}`,
  );
}
