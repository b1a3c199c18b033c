import { check } from '../model/checks.js';
import type { Vec3 } from '../model/types.js';
import { checkViewpoint, type Viewpoint } from './viewpoint.js';

const GUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A version 4 UUID. A page that is served over plain HTTP has no `crypto.randomUUID`. */
function randomGuid(): string {
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) => {
    const digit = crypto.getRandomValues(new Uint8Array(1))[0]! % 16;
    return (place === 'x' ? digit : 8 + (digit % 4)).toString(16);
  });
}

const indent = (line: string): string => `  ${line}`;
const number = (name: string, value: number): string => `<${name}>${value}</${name}>`;
const group = (name: string, lines: string[]): string[] => [`<${name}>`, ...lines.map(indent), `</${name}>`];
const vector = (name: string, [x, y, z]: Vec3): string[] =>
  group(name, [number('X', x), number('Y', y), number('Z', z)]);

/** A viewpoint as a `.bcfv` file of BCF 3.0. `guid` is the name by which a topic refers to it, and is random by default. */
export function writeViewpoint(viewpoint: Viewpoint, guid: string = randomGuid()): string {
  checkViewpoint(viewpoint);
  check(GUID.test(guid), 'guid', 'a UUID');
  const camera = group(viewpoint.orthographic ? 'OrthogonalCamera' : 'PerspectiveCamera', [
    ...vector('CameraViewPoint', viewpoint.eye),
    ...vector('CameraDirection', viewpoint.direction),
    ...vector('CameraUpVector', viewpoint.up),
    viewpoint.orthographic
      ? number('ViewToWorldScale', viewpoint.viewToWorldScale)
      : number('FieldOfView', viewpoint.fieldOfView),
    number('AspectRatio', viewpoint.aspectRatio),
  ]);
  const planes = viewpoint.clippingPlanes.flatMap(({ location, direction }) =>
    group('ClippingPlane', [...vector('Location', location), ...vector('Direction', direction)]),
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<VisualizationInfo Guid="${guid.toLowerCase()}">`,
    ...[...camera, ...(planes.length ? group('ClippingPlanes', planes) : [])].map(indent),
    '</VisualizationInfo>\n',
  ].join('\n');
}
