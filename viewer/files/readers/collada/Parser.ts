import type { Element } from '@xmldom/xmldom';
import { ColladaParser, type Asset } from 'three/addons/loaders/collada/ColladaParser.js';
import { Problem } from '../../problem.js';
import { mend } from './mend.js';
import { childrenOf, descendantsOf, wordsOf } from './xml.js';

/** three.js's parser, for documents that leave things out, repeat them or follow Collada 1.5. */
export class Parser extends ColladaParser {
  readonly #warnings: Set<string>;

  constructor(warnings: Set<string>) {
    super();
    this.#warnings = warnings;
  }

  override parseAsset(xml: Element | undefined): Asset {
    return { unit: 1, upAxis: wordsOf(childrenOf(xml, 'up_axis')[0])[0] ?? 'Y_UP' };
  }

  /** It is called once, before any library is parsed. */
  override prepareNodes(collada: Element): void {
    if (!descendantsOf(collada, 'instance_visual_scene').length) throw new Problem('it holds no scene');
    mend(collada, this.#warnings);
    super.prepareNodes(collada);
  }

  /** A document may have several libraries of one kind. Kinematics and physics are not drawn. */
  override parseLibrary(collada: Element, libraryName: string, nodeName: string, parse: (xml: Element) => void): void {
    if (/kinematics|physics|joint/.test(nodeName)) return;
    for (const library of childrenOf(collada, libraryName)) for (const xml of childrenOf(library, nodeName)) parse(xml);
  }

  override parseImage(xml: Element): void {
    const [source] = childrenOf(xml, 'init_from');
    if (!source || childrenOf(source, 'hex').length) return;
    source.textContent = source.textContent!.trim();
    super.parseImage(xml);
  }

  override parseSource(xml: Element): ReturnType<ColladaParser['parseSource']> {
    const { array, stride } = super.parseSource(xml);
    const [names] = childrenOf(xml, 'IDREF_array', 'SIDREF_array');
    const offset = Number(descendantsOf(xml, 'accessor')[0]?.getAttribute('offset') ?? 0);
    return { array: names ? wordsOf(names) : offset ? array.slice(offset) : array, stride: stride || 1 };
  }

  /** The parser keeps the sources. The primitives are read from the XML when the geometry is built. */
  override parseGeometry(xml: Element): void {
    super.parseGeometry(xml);
    const id = xml.getAttribute('id')!;
    this.library.geometries[id] = { sources: {}, vertices: {}, ...this.library.geometries[id], xml };
  }

  override parseGeometryPrimitive(): null {
    return null;
  }
}
