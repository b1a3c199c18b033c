// What exporters write and three.js's parser would misread or fail on, put in the form that it reads.
import type { Element } from '@xmldom/xmldom';
import { Matrix4, Vector3 } from 'three';
import { listed } from '../../problem.js';
import { Numbers } from '../numbers.js';
import { childrenOf, descendantsOf, lineOf, targetOf, wordsOf } from './xml.js';

const numeric = new Set([
  ...['float_array', 'float', 'color', 'matrix', 'bind_shape_matrix', 'translate', 'rotate', 'scale', 'lookat'],
  ...['xfov', 'yfov', 'xmag', 'ymag', 'znear', 'zfar', 'aspect_ratio', 'repeatU', 'repeatV', 'offsetU', 'offsetV'],
]);

/** Mends a document in place. What cannot be mended becomes a warning. */
export function mend(collada: Element, warnings: Set<string>): void {
  writeDecimalPoints(collada);
  bypassMorphs(collada, warnings);
  dropDanglingInstances(collada, warnings);
  for (const lookat of descendantsOf(collada, 'lookat')) replaceLookAt(lookat);
  if (descendantsOf(collada, 'skew').length) warnings.add('its <skew> transforms are not applied');

  const ids = new Set<string | null>();
  for (const node of descendantsOf(collada, 'node')) {
    // Of two nodes with one id, the second would be lost. The parser gives an id to a node that has none.
    if (ids.has(node.getAttribute('id'))) node.removeAttribute('id');
    ids.add(node.getAttribute('id'));
    // A node with no child nodes is merged with its only instance, which would lose its own transform or be no bone.
    const merged = childrenOf(node, 'instance_node').length || node.getAttribute('type') === 'JOINT';
    const instances = childrenOf(node, 'instance_node', 'instance_geometry', 'instance_camera', 'instance_light');
    if (merged && instances.length) node.appendChild(collada.ownerDocument!.createElement('node'));
  }
}

function writeDecimalPoints(collada: Element): void {
  const numbers = new Numbers();
  for (const element of descendantsOf(collada, '*')) {
    if (numeric.has(element.nodeName) && /[^-+.\deE\s]/.test(element.textContent!)) {
      const values = wordsOf(element).map((word) => numbers.readOptional(lineOf(element), word));
      element.textContent = values.join(' ');
    }
    for (const name of { unit: ['meter'], animation_clip: ['start', 'end'] }[element.nodeName] ?? []) {
      const word = element.getAttribute(name)?.trim();
      if (word) element.setAttribute(name, String(numbers.read(lineOf(element), word)));
    }
  }
  numbers.finish();
}

/** A skin over a morph becomes a skin over the morph's base shape. */
function bypassMorphs(collada: Element, warnings: Set<string>): void {
  for (const morph of descendantsOf(collada, 'morph')) {
    warnings.add('its morph targets are not shown');
    const id = (morph.parentNode as Element).getAttribute('id');
    for (const skin of descendantsOf(collada, 'skin')) {
      if (targetOf(skin, 'source') === id) skin.setAttribute('source', `#${targetOf(morph, 'source')}`);
    }
  }
}

function dropDanglingInstances(collada: Element, warnings: Set<string>): void {
  const missing: string[] = [];
  for (const kind of ['geometry', 'controller', 'node']) {
    const ids = new Set(descendantsOf(collada, kind).map((element) => element.getAttribute('id')));
    for (const instance of descendantsOf(collada, `instance_${kind}`)) {
      const id = targetOf(instance, 'url');
      if (ids.has(id)) instance.setAttribute('url', `#${id}`);
      else {
        missing.push(`"${id}"`);
        instance.parentNode!.removeChild(instance);
      }
    }
  }
  if (missing.length) warnings.add(`these parts are not in the file, and are not shown: ${listed(missing)}`);
}

function replaceLookAt(lookat: Element): void {
  const values = wordsOf(lookat).map(Number);
  const vectorAt = (start: number) => new Vector3().fromArray(values, start);
  const transform = new Matrix4().lookAt(vectorAt(0), vectorAt(3), vectorAt(6)).setPosition(vectorAt(0));
  const matrix = lookat.ownerDocument!.createElement('matrix');
  matrix.textContent = transform.transpose().elements.join(' ');
  lookat.parentNode!.replaceChild(matrix, lookat);
}
