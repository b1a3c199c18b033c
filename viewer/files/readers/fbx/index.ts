import { Group } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { drawablesOf, offsetVertices } from '../../drawables.js';
import { Problem } from '../../problem.js';
import type { Reader } from '../../reading.js';
import { linesOf } from '../../text.js';
import { Textures } from '../../textures.js';
import { withGlobals } from '../globals.js';
import { isBinary, readBinary, writeBinary } from './binary.js';
import { mend } from './mend.js';
import { childOf, type FbxRecord } from './records.js';
import { readText } from './text.js';

/** FBXLoader takes a camera's aspect from the window, unless the file gives one. */
const window = { innerWidth: 16, innerHeight: 9 };

/**
 * Reads binary and ASCII FBX. FBXLoader builds the scene, and turns a Z-up file to Y-up. It offers no way in between
 * its parser and its builder, so it is given a binary file that is written from the mended records.
 */
export const read: Reader = async (bytes, reading) => {
  const file = new Uint8Array(bytes);
  const children = isBinary(file)
    ? readBinary(file)
    : readText(linesOf(file), (share) => reading.report('parse', share / 2));
  const root: FbxRecord = { name: '', values: [], children };
  const version = childOf(childOf(root, 'FBXHeaderExtension'), 'FBXVersion')?.values[0];
  if (typeof version === 'number' && version < 7000) {
    throw new Problem(`it is FBX ${version / 1000}, and only FBX 7 is supported. Export it as FBX 2011 or later`);
  }
  const [objects, links] = [childOf(root, 'Objects'), childOf(root, 'Connections')?.children];
  if (!objects?.children || !links)
    throw new Problem('the file is truncated or is not FBX: it has no objects or no connections');
  const transforms = mend(objects, links, reading.warnings);
  reading.report('parse', 0.5);

  const textures = new Textures(reading);
  const scene = withGlobals({ window }, () => new FBXLoader(textures.manager).parse(writeBinary(children), ''));
  const object = new Group().add(scene);
  [object.animations, scene.animations] = [scene.animations, []];
  for (const drawable of drawablesOf(scene)) {
    const transform = 'ID' in drawable && transforms.get(drawable.ID as number);
    if (transform) offsetVertices(drawable, transform);
  }
  await textures.decode(object);
  return object;
};
