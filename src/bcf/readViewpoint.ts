import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { check } from '../model/checks.js';
import type { Vec3 } from '../model/types.js';
import { checkViewpoint, type Viewpoint } from './viewpoint.js';

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
/** A number whose comma could also separate thousands. */
const GROUPED = /^[+-]?[1-9]\d{0,2},\d{3}$/;
/** In characters: how much of a bad value a message repeats. */
const LONGEST_QUOTE = 40;

function refuse(reason: string, cause?: unknown): never {
  throw new RangeError(`BCF viewpoint: ${reason}`, { cause });
}

/** Tools differ in their namespace prefixes, and some in letter case. */
function isNamed(element: XmlElement, name: string): boolean {
  return element.name.replace(/^.*:/, '').toLowerCase() === name.toLowerCase();
}

function childrenOf(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.filter((child) => child instanceof XmlElement).filter((child) => isNamed(child, name));
}

function childOf(parent: XmlElement, name: string): XmlElement {
  return childrenOf(parent, name)[0] ?? refuse(`${parent.name} has no ${name}`);
}

/** A tool may write numbers in its user's locale, and so with decimal commas. */
function numberOf(parent: XmlElement, name: string): number {
  const text = childOf(parent, name).text.trim();
  const quote = `${name} of ${parent.name} is "${text.slice(0, LONGEST_QUOTE)}"`;
  if (!DECIMAL.test(text)) refuse(`${quote}, which is not a number`);
  if (GROUPED.test(text) && /\d\.\d/.test((parent.parent as XmlElement).text)) {
    refuse(`${quote}, among numbers with decimal points: remove the comma, or make it a point`);
  }
  return Number(text.replace(',', '.'));
}

function vectorOf(parent: XmlElement, name: string): Vec3 {
  const vector = childOf(parent, name);
  return [numberOf(vector, 'X'), numberOf(vector, 'Y'), numberOf(vector, 'Z')];
}

/** A tool may write the camera that it does not use, or a plane that is switched off, as empty or as all zeros. */
const isPlaceholder = (element: XmlElement): boolean => /^[\s0.,-]*$/.test(element.text);

function rootOf(xml: string): XmlElement {
  if (!xml.trim()) refuse('the file is empty');
  if (xml.startsWith('PK\x03\x04')) refuse('this is a zip archive, such as a whole .bcf: read a .bcfv from inside it');
  if (xml.includes('<\0')) refuse('the text is UTF-16 that was decoded as UTF-8');
  try {
    return parseXml(xml.trim()).root!;
  } catch (cause) {
    const fault = cause instanceof XmlError ? cause.message.split('\n')[0] : 'Its elements are nested too deeply';
    refuse(`the XML is damaged. ${fault}`, cause);
  }
}

/**
 * Reads the camera and the clipping planes of a `.bcfv` file of BCF 2.0, 2.1 or 3.0. Of two cameras, which versions
 * before 3.0 allow, it takes the one in perspective. It throws a RangeError that names what is wrong.
 */
export function readViewpoint(xml: string): Viewpoint {
  check(typeof xml === 'string', 'xml', 'a string');
  const root = rootOf(xml);
  if (!isNamed(root, 'VisualizationInfo')) refuse(`the root element is ${root.name}, not VisualizationInfo`);
  const cameras = [...childrenOf(root, 'PerspectiveCamera'), ...childrenOf(root, 'OrthogonalCamera')];
  const camera =
    cameras.find((element) => !isPlaceholder(element)) ??
    refuse('it has no camera, neither a PerspectiveCamera nor an OrthogonalCamera');

  const viewpoint: Viewpoint = {
    eye: vectorOf(camera, 'CameraViewPoint'),
    direction: vectorOf(camera, 'CameraDirection'),
    up: vectorOf(camera, 'CameraUpVector'),
    ...(isNamed(camera, 'OrthogonalCamera')
      ? { orthographic: true, viewToWorldScale: numberOf(camera, 'ViewToWorldScale') }
      : { orthographic: false, fieldOfView: numberOf(camera, 'FieldOfView') }),
    // Before 3.0 the angle was horizontal and the scale of either side. A square picture suits every reading.
    aspectRatio: childrenOf(camera, 'AspectRatio').every(isPlaceholder) ? 1 : numberOf(camera, 'AspectRatio'),
    clippingPlanes: childrenOf(root, 'ClippingPlanes')
      .flatMap((list) => childrenOf(list, 'ClippingPlane'))
      .filter((plane) => !isPlaceholder(plane))
      .map((plane) => ({ location: vectorOf(plane, 'Location'), direction: vectorOf(plane, 'Direction') })),
  };
  checkViewpoint(viewpoint);
  return viewpoint;
}
