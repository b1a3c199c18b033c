import { ColladaLoader } from 'three/addons/loaders/ColladaLoader.js';
import type { Reader } from '../reading.js';
import { parseAs } from './damaged.js';

/** Reads Collada. The loader turns a Z-up file to Y-up. */
export const read: Reader = (bytes, { manager }) =>
  parseAs('Collada', () => {
    const xml = new DOMParser().parseFromString(new TextDecoder().decode(bytes).trimStart(), 'application/xml');
    if (xml.querySelector('parsererror')) throw new Error('its XML is not well formed');
    if (xml.documentElement.localName !== 'COLLADA') throw new Error('it has no COLLADA element');
    for (const geometry of xml.querySelectorAll('geometry')) recenter(geometry, xml);
    return new ColladaLoader(manager).parse(new XMLSerializer().serializeToString(xml), '')!.scene;
  });

/** ColladaLoader rounds to float32, so a far-off geometry's first vertex becomes a translation of its instances. */
function recenter(geometry: Element, xml: XMLDocument): void {
  const source = geometry.querySelector('vertices > input[semantic=POSITION]')?.getAttribute('source');
  const array = geometry.querySelector(`source[id="${CSS.escape(source?.slice(1) ?? '')}"] > float_array`);
  const coordinates = array?.textContent.trim().split(/\s+/).map(Number) ?? [];
  const origin = coordinates.slice(0, 3);
  const url = CSS.escape(`#${geometry.id}`);
  if (!array || Math.hypot(...origin) <= 1000 || xml.querySelector(`:is(skin, morph)[source="${url}"]`)) return;

  array.textContent = coordinates.map((value, i) => value - origin[i % 3]!).join(' ');
  for (const instance of xml.querySelectorAll(`instance_geometry[url="${url}"]`)) {
    const node = xml.createElementNS(geometry.namespaceURI, 'node');
    const translate = xml.createElementNS(geometry.namespaceURI, 'translate');
    translate.textContent = origin.join(' ');
    instance.replaceWith(node);
    node.append(translate, instance);
  }
}
