import type { Element } from '@xmldom/xmldom';
import type { Geometry } from 'three/addons/loaders/collada/ColladaParser.js';
import { lineProblem } from '../../text.js';
import { Primitives, type Channel, type Channels } from '../primitives.js';
import { childrenOf, lineOf, targetOf, wordsOf } from './xml.js';

const kinds = ['triangles', 'polylist', 'polygons', 'tristrips', 'trifans', 'lines', 'linestrips'];

const attributes = new Map([
  ['POSITION', { name: 'position', size: 3 }],
  ['NORMAL', { name: 'normal', size: 3 }],
  ['COLOR', { name: 'color', size: 3 }],
  ['TEXCOORD', { name: 'uv', size: 2 }],
]);

/** The primitives of a `<geometry>`, each with the symbol of its material. */
export function primitivesOf(geometry: Geometry, skinned: boolean): { symbol: string; primitives: Primitives }[] {
  const elements = childrenOf(childrenOf(geometry.xml, 'mesh')[0], ...kinds);
  return elements
    .filter((element) => childrenOf(element, 'p', 'ph').length)
    .map((element) => ({
      symbol: element.getAttribute('material') ?? '',
      primitives: readElement(element, geometry, skinned),
    }));
}

function channelsOf(element: Element, { sources, vertices }: Geometry, skinned: boolean): Channels {
  const channels: Record<string, Channel> = {};
  for (const input of childrenOf(element, 'input')) {
    const slot = Number(input.getAttribute('offset'));
    const semantic = input.getAttribute('semantic')!;
    const ids = semantic === 'VERTEX' ? vertices : { [semantic]: targetOf(input, 'source') };
    for (const [each, id] of Object.entries(ids)) {
      const [attribute, source] = [attributes.get(each), sources[id]];
      // Of several sets, the first is drawn.
      if (attribute && source) {
        channels[attribute.name] ??= { values: source.array, stride: source.stride, size: attribute.size, slot };
      }
    }
  }
  const { position, color } = channels;
  if (!position) throw lineProblem(lineOf(element), `<${element.nodeName}> has no positions`);
  // Some exporters write black for colours that nobody painted.
  if (color && (color.values as number[]).every((value, at) => !value || at % color.stride! === 3))
    delete channels.color;
  const { skinIndices, skinWeights } = sources;
  if (skinned && skinIndices && skinWeights) {
    channels.skinIndex = { values: skinIndices.array, size: 4, slot: position.slot };
    channels.skinWeight = { values: skinWeights.array, size: 4, slot: position.slot };
  }
  return channels as Channels;
}

function readElement(element: Element, geometry: Geometry, skinned: boolean): Primitives {
  const channels = channelsOf(element, geometry, skinned);
  const width = 1 + Math.max(...childrenOf(element, 'input').map((input) => Number(input.getAttribute('offset'))));
  const primitives = new Primitives(channels, width);
  const { values, stride, slot } = channels.position;
  const vertexCount = Math.floor(values.length / stride!);
  const kind = element.nodeName;
  const refusal = (cause: string) => lineProblem(lineOf(element), `<${kind}> ${cause}`);
  const cornersIn = (list: Element | undefined) => {
    const words = wordsOf(list);
    const corners = words.map(Number);
    const odd = corners.findIndex((index) => !Number.isInteger(index));
    if (odd >= 0) throw refusal(`has "${words[odd]!.slice(0, 40)}" for an index`);
    if (corners.length % width) throw refusal('ends in the middle of a corner');
    const stray = corners.find((index, at) => at % width === slot && (index < 0 || index >= vertexCount));
    if (stray !== undefined) throw refusal(`refers to vertex ${stray}, but ${vertexCount} are defined`);
    return corners;
  };

  const lists = childrenOf(element, 'p').map(cornersIn);
  if (kind === 'tristrips') for (const corners of lists) primitives.addStrip(corners);
  else if (kind === 'trifans') for (const corners of lists) primitives.addFan(corners);
  else if (kind === 'linestrips') for (const corners of lists) primitives.addPolyline(corners);
  else if (kind === 'polygons') {
    for (const corners of lists) primitives.addPolygon(corners);
    for (const holed of childrenOf(element, 'ph')) {
      primitives.addPolygon(cornersIn(childrenOf(holed, 'p')[0]), childrenOf(holed, 'h').map(cornersIn));
    }
  } else {
    const corners = lists.flat();
    const counts = wordsOf(childrenOf(element, 'vcount')[0]).map(Number);
    let start = 0;
    for (let face = 0; start < corners.length; face++) {
      const end = start + width * (kind === 'polylist' ? (counts[face] ?? NaN) : kind === 'lines' ? 2 : 3);
      if (!(end >= start && end <= corners.length)) throw refusal('has more or fewer indices than its faces take');
      primitives.addPolygon(corners.slice(start, end));
      start = end;
    }
  }
  return primitives;
}
