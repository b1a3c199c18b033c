import { DOMParser, type Document } from '@xmldom/xmldom';
import { Group, Matrix4, PropertyBinding, type Object3D } from 'three';
import type { Library } from 'three/addons/loaders/collada/ColladaParser.js';
import { Problem } from '../../problem.js';
import type { Reader } from '../../reading.js';
import { textOf } from '../../text.js';
import { Textures } from '../../textures.js';
import { withGlobals } from '../globals.js';
import { Composer } from './Composer.js';
import { Parser } from './Parser.js';
import { childrenOf } from './xml.js';

/** Stands in for the page's DOMParser, and refuses what is not whole Collada. */
class ColladaDomParser {
  parseFromString(text: string): Document {
    let document: Document;
    let line: number | undefined;
    // The parser would go on past lesser faults, and guess.
    const onError = (level: string, message: string, { locator }: { locator?: { lineNumber?: number } }) => {
      line = locator?.lineNumber;
      if (level !== 'warning') throw new Error(message);
    };
    try {
      document = new DOMParser({ onError }).parseFromString(text, 'application/xml');
    } catch (cause) {
      const place = line ? ` near line ${line}` : '';
      throw new Problem(`the file is truncated, or its XML is malformed${place}`, { cause });
    }
    if (document.documentElement?.nodeName !== 'COLLADA') throw new Problem('it has no COLLADA element');
    return document;
  }
}

/** Reads Collada, in metres and with Y up. */
export const read: Reader = async (bytes, reading) => {
  const text = textOf(bytes).trimStart();
  if (!text) throw new Problem('the file is empty');
  const { library, asset, collada } = withGlobals({ DOMParser: ColladaDomParser }, () =>
    new Parser(reading.warnings).parse(text),
  );
  reading.report('parse', 0.5);
  rightTransparency(library);
  const textures = new Textures(reading);
  const { scene } = new Composer(library, collada, textures, reading.warnings).compose();
  keepShear(scene);

  const object = new Group().add(scene);
  [object.animations, scene.animations] = [scene.animations, []];
  if (asset.upAxis === 'Z_UP') object.rotation.x = -Math.PI / 2;
  if (asset.upAxis === 'X_UP') object.rotation.z = Math.PI / 2;
  const [unit] = childrenOf(childrenOf(collada, 'asset')[0], 'unit');
  object.scale.setScalar(Number(unit?.getAttribute('meter')) || 1);
  await textures.decode(object);
  return object;
};

/** Collada's `<transparency>` is 1 for opaque. Old exporters write 0 for that, and so their files never have a 1. */
function rightTransparency({ effects }: Library): void {
  const factors = Object.values(effects).flatMap(({ profile }) => {
    const { transparent, transparency } = profile?.technique?.parameters ?? {};
    return transparency?.float !== undefined && (transparent?.opaque ?? 'A_ONE') === 'A_ONE' ? transparency : [];
  });
  const has = (value: number) => factors.some(({ float }) => float === value);
  if (has(0) && !has(1)) for (const factor of factors) factor.float = 1 - factor.float!;
}

/** A position, a rotation and a scale cannot hold a shear, so a sheared node that is not animated keeps its matrix. */
function keepShear(scene: Object3D): void {
  const tracks = scene.animations.flatMap((clip) => clip.tracks);
  const animated = new Set(tracks.map(({ name }) => PropertyBinding.parseTrackName(name).nodeName));
  const [composed, identity] = [new Matrix4(), new Matrix4()];
  scene.traverse((node) => {
    const { matrix, position, quaternion, scale, uuid } = node;
    if (animated.has(uuid) || matrix.equals(identity)) return;
    const { elements } = composed.compose(position, quaternion, scale);
    const tolerance = 1e-4 * scale.length();
    node.matrixAutoUpdate = elements.every((value, at) => Math.abs(value - matrix.elements[at]!) <= tolerance);
  });
}
